-- SevenM has 21 rows for each row of Seven.
select count(*) as Found, 21 * (select count(*) from Seven) as Expected
from SevenM
having Found != Expected
