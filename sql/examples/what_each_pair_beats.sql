-- What share of five-card deals does each pair beat, whatever its kickers?
with running as (
    select
        Hand,
        MaxPair,
        Description,
        (sum(FiveEquiv) over (order by Strength) - FiveEquiv) / sum(FiveEquiv) over () as Beaten
    from Five
)

select Description, min(Beaten) as Beats
from running
where Hand = 'Pair'
group by MaxPair, Description
order by MaxPair desc;
