-- Rows whose key is not their place in the file. None means unique keys, in order, with no gap.
select Place, RowNumber
from audited
where Place is distinct from RowNumber
