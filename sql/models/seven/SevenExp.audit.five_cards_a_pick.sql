-- SevenExp has 5 rows for each row of SevenM.
select count(*) as Found, 5 * (select count(*) from SevenM) as Expected
from SevenExp
having Found != Expected
