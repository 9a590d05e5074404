-- FiveLows: one row per row of Five, ranked as a low by the rules in sql/macros/lows.sql.
with readings as (
    select
        *,
        ace_to_five_hand_of(MaxRank, RankPattern, MaxPair, MinPair, Max3or4) as AceToFiveHand,
        ace_to_five_ranks(RankKey) as AceLowRanks,
        deuce_to_seven_hand_of(MaxRank, SpanRank, SCards, RankPattern, MaxPair, MinPair, Max3or4)
            as DeuceToSevenHand,
        ranks_by_group(RankKey) as AceHighRanks
    from Five
)

select
    FiveIndex,
    FiveCards,
    Type,
    FiveEquiv,
    AceToFiveHand,
    dense_rank() over (order by ace_low.HandOrder desc, AceLowRanks desc) as AceToFiveStrength,
    low_description_of(AceToFiveHand, AceLowRanks) as AceToFiveDescription,
    rank_letters(AceLowRanks) as AceToFiveRanks,
    is_eight_or_better(RankPattern, AceLowRanks) as IsEightOrBetter,
    DeuceToSevenHand,
    dense_rank() over (order by ace_high.HandOrder desc, AceHighRanks desc) as DeuceToSevenStrength,
    low_description_of(DeuceToSevenHand, AceHighRanks) as DeuceToSevenDescription,
    rank_letters(AceHighRanks) as DeuceToSevenRanks,
    RankKey
from readings
inner join Hands as ace_low on AceToFiveHand = ace_low.Hand
inner join Hands as ace_high on DeuceToSevenHand = ace_high.Hand
order by FiveIndex
