-- Keys that are repeated.
select *, count(*) as Copies
from audited
group by all
having count(*) > 1
