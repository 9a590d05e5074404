-- The twin of the measure Equity Against Random, with the classes in $picked chosen.
select sum(Equity * Combinations) / sum(Combinations) as Value
from HoleCards
where len($picked::varchar[]) = 0 or list_contains($picked, Class)
