-- LowLookup: one row per set of five to seven ranks, with its best ace-to-five low.
with lows as (
    select
        RankKey,
        AceToFiveStrength as Strength,
        AceToFiveDescription as Description,
        IsEightOrBetter
    from FiveLows
    where Type = 'N'
)

select grown.RankKey, CardCount, Strength, Description, IsEightOrBetter
from grown_lookup('lows', 4) as grown
inner join lows using (Strength)
order by grown.RankKey
