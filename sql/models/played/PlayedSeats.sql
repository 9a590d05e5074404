-- PlayedSeats: one row per player who was dealt in to a hand that balances.
-- Positions go back from the button, so first come the three nearest to it who post no blind.
with late_seats as (
    select TextIndex, min_by(Seat, (Button - Seat + 100) % 100, 3) as LateSeats
    from Stakes
    inner join SoundHands using (TextIndex)
    where Seat not in (Button, coalesce(SmallBlindSeat, 0), coalesce(BigBlindSeat, 0))
    group by TextIndex
)

select
    HandKey,
    Player,
    Seat,
    case Seat
        when Button then 'BTN'
        when SmallBlindSeat then 'SB'
        when BigBlindSeat then 'BB'
        when LateSeats[1] then 'CO'
        when LateSeats[2] then 'HJ'
        when LateSeats[3] then 'LJ'
        else 'EP'
    end as Position,
    IsDealtFaceUp and DealtFaceUp = 1 as IsHero,
    Site,
    PlayedAt,
    SoundHands.Game,
    Currency,
    BigBlind,
    Stack,
    Showings.Hole,
    if(Showings.Hole is null, null, Class) as Class,
    Stakes.PutIn,
    Stakes.Collected,
    Won,
    Won - Stakes.PutIn as Net,
    if(CashedOut or Worth is null, Net::double, Worth - Stakes.PutIn::double) as ExpectedNet,
    CashedOut,
    AllInEquity,
    AllInShare,
    EquitySd / sqrt(Runs) as AllInShareSd,
    if(CashedOut, null, WorthSd / sqrt(Runs)) as NetSd,
    coalesce(IsVoluntary, false) as IsVoluntary,
    coalesce(RaisedPreflop, false) as RaisedPreflop,
    coalesce(CouldThreeBet, false) as CouldThreeBet,
    coalesce(ThreeBet, false) as ThreeBet,
    Board is not null and not FoldedPreflop as SawFlop,
    PlayersLeft > 1 and not HasFolded as WentToShowdown,
    WentToShowdown and bit_count(ShownMask) = HoleSize as Showed,
    Made,
    FlushDraw,
    StraightDraw,
    Hand,
    Strength
from Stakes
inner join SoundHands using (TextIndex)
left join late_seats using (TextIndex)
left join Holdings using (CardMask)
left join Showings using (TextIndex, Seat)
left join FlopsSeen using (TextIndex, Seat)
left join AllIns using (TextIndex, Seat)
