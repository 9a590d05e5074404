-- FlopHands: one row per hole cards on a flop, labelled by the CASEs in sql/macros/boards.sql.
-- FlopDeals brings the counts, and the Ahead and Equity that the kernel found.
with spots as ( -- noqa: ST03
    select FlopDeals.*, Board1, Board2, Board3, null::integer as Board4, null::integer as Board5
    from FlopDeals
    inner join DistinctFlops using (FlopIndex)
)

select
    (52 * 52 * _flop_number(Board1, Board2, Board3) + _holding(Hole1, Hole2))::integer
        as FlopHandIndex,
    FlopIndex,
    Hole as ExampleHole,
    Class,
    FlopHandEquiv,
    Hand,
    Strength,
    Made,
    FlushDraw,
    StraightDraw,
    Overcards,
    BetterKickers,
    BetterFlushDraws,
    HoleCardsUsed,
    Ahead,
    Equity
from labelled('spots')
inner join Holdings on Hole1 = CardId1 and Hole2 = CardId2
order by FlopIndex, FlopHandIndex
