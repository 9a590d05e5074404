-- Pots: one row per pot, main or side, and player whose cards contest it, where we share pots out:
-- in an all-in, after a cash-out, and where the cards alone say who won.
-- A player can win from each other player as much as they staked themselves. An ante that all pay
-- is part of that; any other dead money, and what the site added, joins the main pot.
with shared_out as (
    select TextIndex, Pot, Fees, Antes
    from SoundHands
    where
        IsRanked and PlayersLeft > 1
        and (AllInStreet is not null or IsPotWithheld or Checked = 'Cards')
),

staked as (
    select
        TextIndex,
        SeatRow,
        Game,
        Showings.CardMask,
        Pot,
        Fees,
        ReplayedSeats.Matched + if(Antes > 1, Ante, 0) as Staked,
        ReplayedSeats.HasFolded or Hole is null as IsOut
    from ReplayedSeats
    inner join shared_out using (TextIndex)
    left join Showings using (TextIndex, SeatRow)
),

heights as (
    select distinct TextIndex, Staked
    from staked
    where not IsOut
),

levels as (
    select
        TextIndex,
        Staked as Level,
        row_number() over rising as PotNumber,
        lag(Staked, 1, 0) over rising as LevelBelow,
        lead(Staked) over rising is null as IsTop
    from heights
    window rising as (partition by TextIndex order by Staked)
),

sized as (
    select
        TextIndex,
        PotNumber,
        Level,
        sum(greatest(if(IsTop, Staked, least(Staked, Level)) - LevelBelow, 0))
        + if(PotNumber = 1, Pot - sum(Staked), 0) as Size,
        Size::double * (Pot - Fees)::double / Pot::double as Prize
    from levels
    inner join staked using (TextIndex)
    group by TextIndex, PotNumber, Level, Pot, Fees
)

select
    TextIndex,
    PotNumber,
    Prize,
    SeatRow,
    Game,
    CardMask,
    Staked >= Level as IsInPot,
    row_number() over (partition by TextIndex, PotNumber order by SeatRow) as Contender,
    count_if(IsInPot) over (partition by TextIndex, PotNumber) > 1 as IsContested
from sized
inner join staked using (TextIndex)
where not IsOut
