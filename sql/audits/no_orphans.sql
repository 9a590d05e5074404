-- Values that the table referred to does not hold.
select Value
from (select distinct Value from audited) as used
anti join parent using (Value)
