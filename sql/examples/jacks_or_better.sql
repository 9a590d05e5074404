-- How often is a five-card deal good enough to open: a pair of jacks or better?
with openers as (
    select min(Strength) as Weakest
    from Five
    where Hand = 'Pair' and MaxPair = 11
)

select
    sum(FiveEquiv) filter (where Strength >= Weakest)::bigint as Count,
    Count / sum(FiveEquiv) as Probability
from Five
cross join openers;
