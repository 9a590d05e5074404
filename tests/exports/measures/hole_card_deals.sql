-- The twin of the measure Hole Card Deals, by Hand, for the classes in the variable picked.
select Hand, sum(Count * Combinations) as Value
from HoleCardOdds
inner join HoleCards using (Class)
where len(getvariable('picked')) = 0 or list_contains(getvariable('picked'), Class)
group by Hand
