-- The twin of the measure Chance With Picked Cards, by Hand, with the cards in $picked chosen.
with holding_all as (
    select FiveFullIndex
    from FiveExp_Full
    where list_contains($picked::varchar[], Card)
    group by FiveFullIndex
    having count(distinct Card) = len($picked)
)

select Hand, count(*) / sum(count(*)) over () as Value
from Five_Full
where len($picked) = 0 or FiveFullIndex in (select FiveFullIndex from holding_all)
group by Hand
