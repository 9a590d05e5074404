-- The twin of the measure Chance With Picked Cards, by Hand, for the cards in the variable picked.
with holding_all as (
    select FiveFullIndex
    from FiveExp_Full
    where list_contains(getvariable('picked'), Card)
    group by FiveFullIndex
    having count(distinct Card) = len(getvariable('picked'))
)

select Hand, count(*) / sum(count(*)) over () as Value
from Five_Full
where len(getvariable('picked')) = 0 or FiveFullIndex in (select FiveFullIndex from holding_all)
group by Hand
