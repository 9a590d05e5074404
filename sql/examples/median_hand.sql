-- What is the middle hand: the one that half of all five-card deals fail to beat?
with running as (
    select
        Strength,
        Description,
        Ranks,
        sum(FiveEquiv) over (order by Strength) / sum(FiveEquiv) over () as ShareNoBetter
    from Five
)

select Description, Ranks, ShareNoBetter
from running
where ShareNoBetter >= 0.5
order by Strength
limit 1;
