-- FlushLookup: one row per set of five to seven cards of one suit, with its best hand.
select RankKey as FlushKey, CardCount, Hand, Strength, Score, Description, HandOrder
from grown_lookup('F', _deck_count())
order by FlushKey
