-- The twin of the measure Chance by the River, by Hand, with the classes in $picked chosen.
select Hand, sum(Count * Combinations) / sum(sum(Count * Combinations)) over () as Value
from HoleCardOdds
inner join HoleCards using (Class)
where len($picked::varchar[]) = 0 or list_contains($picked, Class)
group by Hand
