-- Contests: the rows of Pots, each on a board, for the kernels to share out.
-- Run 0 is the board at the all-in. The others are the boards that came.
with boards_met as (
    select
        TextIndex,
        unnest([0, 1, 2, 3]) as Run,
        unnest([
            [0, FlopMask, TurnMask][AllInStreet + 1],
            BoardMask, nullif(SecondMask, 0), nullif(ThirdMask, 0)
        ]) as BoardMask
    from SoundHands
    semi join Pots using (TextIndex)
)

select
    dense_rank() over (order by TextIndex, PotNumber, Run) as Contest,
    PotNumber,
    Run,
    SeatRow,
    Contender,
    IsInPot,
    Game,
    CardMask,
    BoardMask
from Pots
inner join boards_met using (TextIndex)
where IsContested and BoardMask is not null
