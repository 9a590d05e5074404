-- Values that are no row of a table whose key numbers its rows. This spares a large join.
select Value
from audited
where Value is null or Value < 1 or Value > (select count(*) from parent)
