-- Ace-to-five has one strength for each set of ranks, and deuce-to-seven one for each row.
select
    count(distinct RankKey) as RankSets,
    count(distinct AceToFiveStrength) as AceToFive,
    count(distinct [RankKey, AceToFiveStrength]) as Pairings,
    count(distinct DeuceToSevenStrength) as DeuceToSeven
from FiveLows
having AceToFive != RankSets or Pairings != RankSets or DeuceToSeven != count(*)
