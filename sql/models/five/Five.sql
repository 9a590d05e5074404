-- Five: one row per reduced five-card hand, scored from its five rows of FiveExp.
-- It is scored once for each play: each choice of ranks for its wild cards. Most hands have one.
with card_rows as ( -- noqa: ST03
    select
        { 'FiveIndex': FiveIndex, 'Play': Play } as HandKey,
        coalesce(FiveExp.Rank, WildPlays.Rank) as Rank,
        Suit
    from FiveExp
    inner join ReducedFive using (FiveIndex)
    inner join WildPlays using (Wilds, Position)
),

features as (
    select HandKey.FiveIndex, * exclude (HandKey)
    from features_of_rows('card_rows')
),

-- The two CASEs, score_of and hand_of, are in sql/macros/rules.sql.
scored as (
    select
        *,
        score_of(MaxRank, SpanRank, SCards, SecondCard, RankPattern, MaxPair, MinPair, Max3or4)
            as Score,
        hand_of(Score) as Hand
    from features
),

top_scoring as (
    select *, showdown_ranks(Hand, Score, MaxRank, ranks_by_group(PlayedKey)) as ShowdownRanks
    from scored
    qualify Score = max(Score) over (partition by FiveIndex)
),

best_plays as (
    select *
    from top_scoring
    qualify row_number() over (partition by FiveIndex order by ShowdownRanks desc) = 1
)

-- ReducedFive brings the counts: FiveEquiv real hands a row.
select
    FiveIndex,
    FiveCards,
    Type,
    FiveEquiv,
    MaxRank,
    SpanRank,
    SCards,
    SecondCard,
    RankPattern,
    MaxPair,
    MinPair,
    Max3or4,
    Hand,
    dense_rank() over (order by HandOrder, ShowdownRanks) as Strength,
    Score::bigint as Score,
    description_of(Hand, ShowdownRanks) as Description,
    rank_letters(ShowdownRanks) as Ranks,
    Wilds,
    RankKey
from best_plays
inner join Hands using (Hand)
inner join ReducedFive using (FiveIndex)
order by FiveIndex
