-- Over all holdings, each seven-card hand is counted once for each two of its cards.
with regrouped as (
    select Hand, sum(Count * Combinations) as Found
    from HoleCardOdds
    inner join HoleCards using (Class)
    group by Hand
),

sevens as (
    select Hand, Count
    from HandCounts
    where Size = 7
)

select Hand, Found, Count
from regrouped
full join sevens using (Hand)
where Found is distinct from Count * _choose(7, 2)
