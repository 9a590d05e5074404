-- FlushLookup: one row per set of five to seven cards of one suit, with its best hand.
-- Wild cards are of every suit.
with suited as ( -- noqa: ST03
    select RankKey, Strength
    from Five
    where Type = 'F'
),

results as (
    select distinct Strength, Hand, Score, Description, HandOrder
    from Five
    inner join Hands using (Hand)
)

select RankKey as FlushKey, CardCount, Hand, Strength, Score, Description, HandOrder
from grown_lookup('suited', _deck_count())
inner join results using (Strength)
order by FlushKey
