-- FlopSpots: one row per SpotKey, labelled from one of its deals by sql/macros/boards.sql.
with one_each as (
    select distinct on (SpotKey) SpotKey, FlopIndex, Hole1, Hole2
    from FlopDeals
),

spots as ( -- noqa: ST03
    select one_each.*, Board1, Board2, Board3, null::integer as Board4, null::integer as Board5
    from one_each
    inner join DistinctFlops using (FlopIndex)
)

select
    SpotKey,
    Hand,
    Strength,
    Made,
    FlushDraw,
    StraightDraw,
    Overcards,
    BetterKickers,
    BetterFlushDraws,
    HoleCardsUsed
from labelled('spots')
