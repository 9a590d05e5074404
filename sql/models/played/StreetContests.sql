-- StreetContests: the rows of ReplayedStreets on which all cards are known, for the kernels.
with ranked as (
    select TextIndex
    from SoundHands
    where IsRanked
),

known as (
    select ReplayedStreets.*, Game, CardMask
    from ReplayedStreets
    inner join Showings using (SeatRow)
    where PlayersLeft > 1
),

contested as (
    select TextIndex, Street, min(StreetRow) as Contest
    from known
    semi join ranked using (TextIndex)
    group by TextIndex, Street, PlayersLeft
    having count(*) = PlayersLeft
)

select
    Contest,
    StreetRow,
    StreetRow - Contest + 1 as Contender,
    true as IsInPot,
    Game,
    CardMask,
    BoardMask
from known
inner join contested using (TextIndex, Street)
