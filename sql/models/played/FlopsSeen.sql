-- FlopsSeen: one row per Hold'em player whose cards are known and who saw the flop, labelled by the
-- CASEs in sql/macros/boards.sql.
with spots as ( -- noqa: ST03
    select
        TextIndex,
        Seat,
        CardId1 as Hole1,
        CardId2 as Hole2,
        Board1,
        Board2,
        Board3,
        null::integer as Board4,
        null::integer as Board5
    from Stakes
    inner join Holdings using (CardMask)
    inner join SoundHands using (TextIndex)
    inner join RealFlops using (FlopMask)
    where Game = 'holdem' and not FoldedPreflop
)

select TextIndex, Seat, Made, FlushDraw, StraightDraw
from labelled('spots')
