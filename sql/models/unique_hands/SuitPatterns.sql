-- SuitPatterns: one row per core type and suit pattern. Where a deck has two kinds of wild card,
-- a pattern has a row for each weight that they give it.
select
    CoreType,
    SuitPattern,
    UniqueHands.Deals as Weight,
    count(*) as RankCombinations,
    sum(UniqueHands.Deals)::bigint as Deals
from UniqueHands
group by CoreType, SuitPattern, UniqueHands.Deals
order by min(UniqueIndex)
