-- The best pick is the hand that the two lookups give.
select SixCards, Six.Strength
from Six
inner join ReducedSix using (SixIndex, SixCards)
left join RankLookup as ranks using (RankKey)
left join FlushLookup as flush using (FlushKey)
where Six.Strength is distinct from greatest(ranks.Strength, flush.Strength)
