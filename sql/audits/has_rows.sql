-- An empty table would pass every other audit.
select count(*) as RowCount
from audited
having count(*) = 0
