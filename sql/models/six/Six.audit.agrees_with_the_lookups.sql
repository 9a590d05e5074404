-- The best pick is the hand that the two lookups give.
with cards as (
    select SixCards, Strength, unnest(string_split(SixCards, '|')) as Card
    from Six
),

keyed as (
    select
        SixCards,
        Strength,
        sum(_rank_key(reduced_rank(Card))) as RankKey,
        sum(_rank_key(reduced_rank(Card))) filter (where suffix(Card, 'S')) as FlushKey
    from cards
    group by SixCards, Strength
)

select SixCards, keyed.Strength
from keyed
left join RankLookup as ranks using (RankKey)
left join FlushLookup as flush using (FlushKey)
where keyed.Strength is distinct from greatest(ranks.Strength, flush.Strength)
