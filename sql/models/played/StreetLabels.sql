-- StreetLabels: one row per Hold'em player whose cards are known, on each street that they saw,
-- labelled by the CASEs in sql/macros/boards.sql.
with spots as ( -- noqa: ST03
    select
        StreetRow,
        CardId1 as Hole1,
        CardId2 as Hole2,
        Board1,
        Board2,
        Board3,
        if(Street > 1, bit_count(TurnMask - FlopMask - 1), null)::integer as Board4,
        if(Street > 2, bit_count(SoundHands.BoardMask - TurnMask - 1), null)::integer as Board5
    from ReplayedStreets
    inner join Showings using (SeatRow)
    inner join Holdings using (CardMask)
    inner join SoundHands on ReplayedStreets.TextIndex = SoundHands.TextIndex
    inner join RealFlops using (FlopMask)
    where SoundHands.Game = 'holdem'
)

select StreetRow, Made, FlushDraw, StraightDraw
from labelled('spots')
