-- PlayedSeats: one row per player who was dealt in to a hand that balances.
with seats as (
    select
        Stakes.*,
        HandKey,
        Site,
        PlayedAt,
        Game,
        Currency,
        BigBlind,
        Runs,
        FlopMask,
        IsDealtFaceUp and DealtFaceUp = 1 as IsHero,
        Board is not null and not (HasFolded and Stakes.LastStreet = 0) as SawFlop,
        PlayersLeft > 1 and not HasFolded as WentToShowdown,
        WentToShowdown and bit_count(ShownMask) = HoleSize as Showed,
        case Seat
            when Button then 'BTN'
            when SmallBlindSeat then 'SB'
            when BigBlindSeat then 'BB'
        end as Duty,
        (Button - Seat + 100) % 100 as SeatsBack
    from Stakes
    inner join SoundHands using (TextIndex)
),

-- The three players with no duty who sit nearest before the button.
late_seats as (
    select TextIndex, min(SeatsBack, 3) as LateSeats
    from seats
    where Duty is null
    group by TextIndex
),

spots as ( -- noqa: ST03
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
    from seats
    inner join Holdings using (CardMask)
    inner join RealFlops using (FlopMask)
    where SawFlop and Game = 'holdem'
),

flop_labels as (
    select TextIndex, Seat, Made, FlushDraw, StraightDraw
    from labelled('spots')
),

equities as (
    select *
    from PotShares
    where Run = 0
),

-- A pot that nobody contests is the player's whole.
all_ins as (
    select
        Pots.TextIndex,
        Pots.Seat,
        sum(Prize * coalesce(Share, 1)) as Worth,
        sum(Prize * sqrt(coalesce(Variance, 0))) as WorthSd,
        max(if(Pots.PotNumber = 1, Share, null)) as AllInEquity,
        max(if(Pots.PotNumber = 1, sqrt(Variance), null)) as EquitySd
    from Pots
    left join equities using (TextIndex, PotNumber, Seat)
    where Pots.IsInPot
    group by all
),

outcomes as (
    select TextIndex, Seat, avg(Share) as AllInShare
    from PotShares
    where Run > 0
    group by TextIndex, Seat
)

select
    HandKey,
    Player,
    Seat,
    coalesce(Duty, ['CO', 'HJ', 'LJ'][list_position(LateSeats, SeatsBack)], 'EP') as Position,
    IsHero,
    Site,
    PlayedAt,
    seats.Game,
    Currency,
    BigBlind,
    Stack,
    Showings.Hole,
    if(Showings.Hole is null, null, Class) as Class,
    PutIn,
    Collected,
    Won,
    Won - PutIn as Net,
    if(CashedOut or Worth is null, Net::double, Worth - PutIn::double) as ExpectedNet,
    CashedOut,
    AllInEquity,
    AllInShare,
    EquitySd / sqrt(Runs) as AllInShareSd,
    if(CashedOut, null, WorthSd / sqrt(Runs)) as NetSd,
    coalesce(IsVoluntary, false) as IsVoluntary,
    coalesce(RaisedPreflop, false) as RaisedPreflop,
    coalesce(CouldThreeBet, false) as CouldThreeBet,
    coalesce(ThreeBet, false) as ThreeBet,
    SawFlop,
    WentToShowdown,
    Showed,
    Made,
    FlushDraw,
    StraightDraw,
    Hand,
    Strength
from seats
left join late_seats using (TextIndex)
left join Holdings using (CardMask)
left join Showings using (TextIndex, Seat)
left join flop_labels using (TextIndex, Seat)
left join all_ins using (TextIndex, Seat)
left join outcomes using (TextIndex, Seat)
