-- Six: one row per reduced six-card hand, with the results of the best of its six picks of five.
with left_out as (
    select *, unnest(string_split(SixCards, '|')) as Card
    from ReducedSix
),

picks as (
    select
        SixIndex,
        RankKey - _rank_key(reduced_rank(Card)) as RankKey,
        len(string_split(SixCards, 'S')) - 1 - suffix(Card, 'S')::integer as SuitedCards,
        if(SuitedCards = 5, 'F', 'N') as Type
    from left_out
),

-- With several decks two picks can tie, so FiveIndex settles which is named.
best_picks as (
    select SixIndex, arg_max(FiveIndex, Strength * 1000000 - FiveIndex) as FiveIndex
    from picks
    inner join Five using (RankKey, Type)
    group by SixIndex
)

select SixIndex, SixCards, ReducedSix.Type, SixEquiv, Hand, Strength, Score, FiveIndex, Description
from best_picks
inner join ReducedSix using (SixIndex)
inner join Five using (FiveIndex)
order by SixIndex
