-- Seven: one row per reduced seven-card hand, with the results of the best of its picks.
-- SevenM holds each hand's 21 picks of five cards. ScoredPicks.sql gave each pick its features,
-- and its Score by the same CASE as Five.
with picks as (
    select SevenIndex, FiveIndex, Strength
    from SevenM
),

-- With several decks two picks can tie, so FiveIndex settles which is named.
best_picks as (
    select SevenIndex, arg_max(FiveIndex, Strength * 1000000 - FiveIndex) as FiveIndex
    from picks
    group by SevenIndex
)

-- ReducedSeven brings the counts: SevenEquiv real hands a row.
select
    SevenIndex,
    SevenCards,
    ReducedSeven.Type,
    SevenEquiv,
    Hand,
    Strength,
    Score,
    FiveIndex,
    Description
from best_picks
inner join ReducedSeven using (SevenIndex)
inner join Five using (FiveIndex)
order by SevenIndex
