-- PlayedSeats: one row per player who was dealt in to a hand that balances.
with omaha_holes as (
    select distinct Hole
    from Showings
    where HoleSize = 4
),

omaha_classes as (
    select Hole, _omaha_class_of(_faces(Hole)) as Class
    from omaha_holes
),

known as (
    select
        SeatRow,
        Showings.Hole,
        Hand,
        Strength,
        if(Game = 'holdem', Holdings.Class, omaha_classes.Class) as Class
    from Showings
    left join Holdings using (CardMask)
    left join omaha_classes on Showings.Hole = omaha_classes.Hole
),

seats as (
    select
        * exclude (Collected, Showdowns.TextIndex),
        case
            when Checked != 'Cards' then Collected
            when PlayersLeft = 1 and not HasFolded then Pot
            else coalesce(Award, 0)
        end as Taken,
        Taken + Outside - PutIn as Gain,
        if(CashedOut or Worth is null, Gain, Worth + Outside - PutIn) as ExpectedGain,
        PlayersLeft > 1 and not HasFolded as WentToShowdown,
        (Taken > 0 or (CashedOut and coalesce(Award, 0) > 0))::integer as Wins
    from ReplayedSeats
    inner join SoundHands using (TextIndex)
    left join known using (SeatRow)
    left join Showdowns using (SeatRow)
    left join SeatStatistics using (SeatRow)
)

select
    * replace (
        IsAnonymous and Player != 'Hero' as IsAnonymous,
        _money(BigBlind) as BigBlind,
        _stack(Stack) as Stack,
        _money(PutIn) as PutIn,
        _money(nullif(Bounty, 0)) as Bounty
    ),
    _money(Taken) as Collected,
    _money(Taken + Outside) as Won,
    _money(Gain) as Net,
    _money(Gain * WentToShowdown::integer) as ShowdownNet,
    _money(Gain * (not WentToShowdown)::integer) as NonShowdownNet,
    ExpectedGain / 100 as ExpectedNet,
    Gain / seats.BigBlind as NetBigBlinds,
    ExpectedGain / seats.BigBlind as ExpectedNetBigBlinds,
    Fees * (seats.PutIn / greatest(Pot - Added, 1)) / 100 as Rake,
    EquitySd / sqrt(Runs) as AllInShareSd,
    if(CashedOut, null, WorthSd / 100 / sqrt(Runs)) as NetSd,
    WentToShowdown and Hole is not null and ShownMask = CardMask as Showed,
    if(SawFlop, WentToShowdown::integer, null) as Wtsd,
    if(WentToShowdown, Wins, null) as WonAtShowdown,
    if(SawFlop, Wins, null) as WonWhenSawFlop
from seats
