-- ScoredPicks: one row per different five-card pick, scored from its card columns.
-- The same five cards recur in many hands, so SevenM repeats these rows by PickKey.
with ranked as (
    select
        *,
        reduced_rank(Card1) as R1,
        reduced_rank(Card2) as R2,
        reduced_rank(Card3) as R3,
        reduced_rank(Card4) as R4,
        reduced_rank(Card5) as R5
    from DistinctPicks
),

features as (
    select
        *,
        R5 as MaxRank,
        R5 - R1 as SpanRank,
        suffix(Card1, 'S')::integer + suffix(Card2, 'S')::integer + suffix(Card3, 'S')::integer
        + suffix(Card4, 'S')::integer + suffix(Card5, 'S')::integer as SCards,
        R4 as SecondCard,
        rank_pattern_of(R1, R2, R3, R4, R5) as RankPattern,
        first_pair_of(R5, R4, R3, R2, R1) as MaxPair,
        first_pair_of(R1, R2, R3, R4, R5) as MinPair,
        case when R1 = R3 or R2 = R4 or R3 = R5 then R3 end as Max3or4,
        _rank_key(R1) + _rank_key(R2) + _rank_key(R3) + _rank_key(R4) + _rank_key(R5) as RankKey
    from ranked
),

scored as (
    select
        *,
        score_of(
            MaxRank, SpanRank, SCards, SecondCard, RankPattern, MaxPair, MinPair, Max3or4
        ) as Score,
        SCards = 5 as Suited
    from features
),

strengths as (
    select RankKey, Type = 'F' as Suited, FiveIndex, Strength
    from Five
)

select
    PickKey,
    Card1,
    Card2,
    Card3,
    Card4,
    Card5,
    MaxRank,
    SpanRank,
    SCards,
    SecondCard,
    RankPattern,
    MaxPair,
    MinPair,
    Max3or4,
    hand_of(Score) as Hand,
    Strength,
    Score::bigint as Score,
    FiveIndex
from scored
inner join strengths using (RankKey, Suited)
