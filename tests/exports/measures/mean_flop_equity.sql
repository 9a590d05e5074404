-- The twin of the measure Mean Flop Equity, for the classes in picked.
select sum(Equity * FlopHandEquiv) / sum(FlopHandEquiv) as Value
from FlopHands
where len(getvariable('picked')) = 0 or list_contains(getvariable('picked'), Class)
