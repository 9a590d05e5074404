-- Contests: the rows of Pots, each on a board, for the kernels to share out.
-- Run 0 is the board at the all-in. The others are the boards that came, for the main pot alone.
with boards_met as (
    select TextIndex, 0 as Run, [0, FlopMask, TurnMask][AllInStreet + 1] as BoardMask
    from SoundHands
    where AllInStreet is not null
    union all
    select TextIndex, Run, CardMask as BoardMask
    from ParsedStreets
    where Street = 3
)

select
    dense_rank() over (order by TextIndex, PotNumber, Run) as Contest,
    TextIndex,
    PotNumber,
    Run,
    Seat,
    Contender,
    IsInPot,
    Game,
    CardMask,
    boards_met.BoardMask
from Pots
inner join boards_met using (TextIndex)
inner join SoundHands using (TextIndex)
where IsContested and (Run = 0 or PotNumber = 1)
