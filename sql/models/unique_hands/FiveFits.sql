-- FiveFits: one row per reduced five-card hand and way that a pay table can read it, with its
-- wild cards as any rank. A suited hand also fits Flush, and whatever its ranks alone make.
with card_rows as ( -- noqa: ST03
    select
        { 'FiveIndex': FiveIndex, 'Play': Play } as HandKey,
        coalesce(FiveExp.Rank, WildPlays.Rank) as Rank,
        Suit
    from FiveExp
    inner join Five using (FiveIndex)
    inner join WildPlays using (Wilds, Position)
),

plays as (
    select HandKey.FiveIndex, * exclude (HandKey)
    from features_of_rows('card_rows')
),

readings as (
    select
        FiveIndex,
        PlayedKey,
        MaxRank,
        score_of(MaxRank, SpanRank, SCards, SecondCard, RankPattern, MaxPair, MinPair, Max3or4)
            as Score
    from plays
    union
    select
        FiveIndex,
        PlayedKey,
        MaxRank,
        unnest([
            score_of(MaxRank, SpanRank, 0, SecondCard, RankPattern, MaxPair, MinPair, Max3or4),
            score_of(MaxRank, null, SCards, null, null, null, null, null)
        ]) as Score
    from plays
    where SCards = 5
),

ordered as (
    select
        PlayedKey,
        Score,
        hand_of(Score) as Hand,
        showdown_ranks(hand_of(Score), Score, MaxRank, ranks_by_group(PlayedKey)) as ShowdownRanks
    from (select distinct PlayedKey, MaxRank, Score from readings) as different
),

named as (
    select
        FiveIndex,
        unnest([ordered.Hand, replace(ordered.Hand, 'Royal', 'Straight')]) as Hand,
        ShowdownRanks[1] as MainRank,
        case ordered.Hand
            when 'Pair' then ShowdownRanks[3]
            when 'Three of a Kind' then ShowdownRanks[4]
            when 'Two Pair' then ShowdownRanks[5]
            when 'Full House' then ShowdownRanks[5]
            when 'Four of a Kind' then ShowdownRanks[5]
        end as Kicker
    from readings
    inner join ordered using (PlayedKey, Score)
    inner join Five using (FiveIndex)
    where ordered.Hand != 'High Card' or Five.Hand = 'High Card' or Five.Wilds > 0
)

select distinct FiveIndex, Hand, MainRank, Kicker
from named
order by FiveIndex, Hand, MainRank, Kicker
