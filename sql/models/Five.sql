-- Five: one row per reduced five-card hand, scored by aggregating its FiveExp rows.
with plays as (
    select *, hand_of(Score) as Hand
    from scored_plays()
),

top_scoring as (
    select *, showdown_ranks(Hand, Score, MaxRank, ranks_by_group(PlayedKey)) as ShowdownRanks
    from plays
    inner join Hands using (Hand)
    qualify Score = max(Score) over (partition by FiveIndex)
),

best as (
    select *
    from top_scoring
    qualify row_number() over (partition by FiveIndex order by ShowdownRanks desc) = 1
)

select
    FiveIndex,
    Cards as FiveCards,
    Type,
    Equiv as FiveEquiv,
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
from best
inner join reduced_five on FiveIndex = Index
order by FiveIndex
