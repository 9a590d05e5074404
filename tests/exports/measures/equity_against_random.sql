-- The twin of the measure Equity Against Random, for the classes in the variable picked.
select sum(Equity * Combinations) / sum(Combinations) as Value
from HoleCards
where len(getvariable('picked')) = 0 or list_contains(getvariable('picked'), Class)
