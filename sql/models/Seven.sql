-- Seven: one row per reduced seven-card hand, with the best of its 21 picks.
-- With several decks two picks can tie, so FiveIndex settles which is named.
with best_picks as (
    select SevenIndex, arg_max(FiveIndex, Strength * 1000000 - FiveIndex) as FiveIndex
    from SevenM
    group by SevenIndex
)

select
    SevenIndex,
    reduced_seven.Cards as SevenCards,
    reduced_seven.Type,
    reduced_seven.Equiv as SevenEquiv,
    Hand,
    Strength,
    Score,
    FiveIndex,
    Description
from best_picks
inner join reduced_seven on SevenIndex = Index
inner join Five using (FiveIndex)
order by SevenIndex
