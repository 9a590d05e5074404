-- Every set of ranks that has a high hand has a low.
select RankKey
from RankLookup
anti join LowLookup using (RankKey, CardCount)
