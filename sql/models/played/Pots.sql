-- Pots: one row per pot of an all-in, main or side, and player who has not folded.
-- A player can win from each other player as much as they staked themselves. An ante that all pay
-- is part of that; any other dead money, and what the site added, joins the main pot.
with staked as (
    select Stakes.*, Pot, Fees, Matched + if(Antes > 1, Stakes.Ante, 0) as Staked
    from Stakes
    inner join SoundHands using (TextIndex)
    where AllInStreet is not null and IsRanked
),

heights as (
    select distinct TextIndex, Staked
    from staked
    where not HasFolded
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
    Seat,
    CardMask,
    Staked >= Level as IsInPot,
    row_number() over (partition by TextIndex, PotNumber order by Seat) as Contender,
    count_if(IsInPot) over (partition by TextIndex, PotNumber) > 1 as IsContested
from sized
inner join staked using (TextIndex)
where not HasFolded
