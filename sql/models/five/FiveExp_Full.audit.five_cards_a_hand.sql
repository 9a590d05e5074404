-- FiveExp_Full has 5 rows for each row of Five_Full.
select count(*) as Found, 5 * (select count(*) from Five_Full) as Expected
from FiveExp_Full
having Found != Expected
