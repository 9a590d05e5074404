-- FiveExp has 5 rows for each row of Five.
select count(*) as Found, 5 * (select count(*) from Five) as Expected
from FiveExp
having Found != Expected
