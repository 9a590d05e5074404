-- Flops: one row per flop that differs by more than suit names, with its texture.
with features as (
    select
        *,
        _rank_of(Board1) as HighRank,
        _rank_of(Board2) as MiddleRank,
        _rank_of(Board3) as LowRank,
        list_unique([Board1 % 4, Board2 % 4, Board3 % 4]) as SuitCount,
        list_unique([HighRank, MiddleRank, LowRank]) as RankCount
    from DistinctFlops
)

select
    FlopIndex,
    ExampleFlop,
    FlopEquiv,
    case SuitCount when 3 then 'Rainbow' when 2 then 'Two-Tone' else 'Monotone' end as Suits,
    case RankCount when 3 then 'Unpaired' when 2 then 'Paired' else 'Trips' end as Pairing,
    HighRank,
    MiddleRank,
    LowRank,
    RankCount = 3 and (HighRank - LowRank <= 4 or (HighRank = 14 and MiddleRank <= 5))
        as StraightPossible
from features
order by FlopIndex
