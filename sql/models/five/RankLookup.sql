-- RankLookup: one row per set of five to seven ranks, with its best hand when suits are ignored.
-- With four wild cards a hand is always of Type F, and its suit makes no difference.
with unsuited as ( -- noqa: ST03
    select RankKey, Strength
    from Five
    where Type = 'N' or Wilds >= 4
),

results as (
    select distinct Strength, Hand, Score, Description, HandOrder
    from Five
    inner join Hands using (Hand)
)

select RankKey, CardCount, Hand, Strength, Score, Description, HandOrder
from grown_lookup('unsuited', 4 * _deck_count())
inner join results using (Strength)
order by RankKey
