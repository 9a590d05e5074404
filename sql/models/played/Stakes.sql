-- Stakes: one row per player who was dealt in: what they put in, took out, did and showed.
with betting as (
    select
        TextIndex,
        Seat,
        sum(Amount)::decimal(18, 2) as Bet,
        sum(Live)::decimal(18, 2) as Live,
        sum(if(Deed = 'Ante', Amount, 0))::decimal(18, 2) as Ante,
        min(if(Deed = 'Small Blind', Step, null)) as SmallBlindStep,
        min(if(Deed = 'Big Blind', Step, null)) as BigBlindStep,
        min(if(Deed = 'Fold', Step, null)) as FoldStep,
        max(Step) as LastStep,
        max(Street) as LastStreet,
        bool_or(IsAllIn) as SaysAllIn,
        bool_or(Street = 0 and Deed in ('Call', 'Raise')) as IsVoluntary,
        bool_or(Street = 0 and Deed = 'Raise') as RaisedPreflop,
        bool_or(Street = 0 and RaisesBefore = 1) as CouldThreeBet,
        bool_or(Street = 0 and RaisesBefore = 1 and Deed = 'Raise') as ThreeBet
    from Bets
    group by TextIndex, Seat
),

-- Cards may be shown several times, or one at a time.
seen as (
    select
        TextIndex,
        Seat,
        bit_or(CardMask) as CardMask,
        bool_or(Seen = 'Dealt') as IsDealtFaceUp,
        bit_or(if(Seen = 'Shown', CardMask, 0)) as ShownMask,
        bool_or(bit_count(CardMask) != CardCount) as RepeatsCard
    from ParsedCards
    group by TextIndex, Seat
),

winnings as (
    select
        TextIndex,
        Seat,
        sum(if(IsCashOut, 0, Amount))::decimal(18, 2) as Collected,
        sum(Amount)::decimal(18, 2) as Won,
        bool_or(IsCashOut) as CashedOut
    from ParsedWinnings
    group by TextIndex, Seat
),

-- Nobody called what the most that was bet exceeds the next most by.
called as (
    select TextIndex, coalesce(max(Live, 2)[2], 0) as Called
    from betting
    group by TextIndex
)

select
    TextIndex,
    Seat,
    Player,
    Stack,
    coalesce(Bet, 0) as Bet,
    least(coalesce(Live, 0), Called) as Matched,
    coalesce(Bet - Live + Matched, 0)::decimal(18, 2) as PutIn,
    coalesce(Ante, 0) as Ante,
    coalesce(Collected, 0) as Collected,
    coalesce(Won, 0) as Won,
    coalesce(CashedOut, false) as CashedOut,
    coalesce(SaysAllIn or Bet = Stack, false) as IsAllIn,
    FoldStep is not null as HasFolded,
    HasFolded and LastStreet = 0 as FoldedPreflop,
    Matched < Called as IsShort,
    coalesce(CardMask, 0) as CardMask,
    coalesce(ShownMask, 0) as ShownMask,
    coalesce(IsDealtFaceUp, false) as IsDealtFaceUp,
    RepeatsCard,
    SmallBlindStep,
    BigBlindStep,
    FoldStep,
    LastStep,
    LastStreet,
    IsVoluntary,
    RaisedPreflop,
    CouldThreeBet,
    ThreeBet
from ParsedSeats
left join betting using (TextIndex, Seat)
left join seen using (TextIndex, Seat)
left join winnings using (TextIndex, Seat)
left join called using (TextIndex)
where Bet is not null or CardMask is not null or Won is not null
