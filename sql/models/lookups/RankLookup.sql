-- RankLookup: one row per set of five to seven ranks, with its best hand when suits are ignored.
select RankKey, CardCount, Hand, Strength, Score, Description, HandOrder
from grown_lookup('N', 4 * _deck_count())
order by RankKey
