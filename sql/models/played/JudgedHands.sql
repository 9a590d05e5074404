-- JudgedHands: one row per text, with its totals, and the Problem that sets it aside, if any.
with players as (
    select
        TextIndex,
        count(*) as PlayerCount,
        sum(PutIn) as PutIn,
        sum(Collected) as Collected,
        max(Ante) as Ante,
        count_if(Ante > 0) as Antes,
        max(LastStreet) as LastStreet,
        count_if(not HasFolded) as PlayersLeft,
        count_if(IsDealtFaceUp) as DealtFaceUp,
        sum(bit_count(Stakes.CardMask))::integer as CardsKnown,
        bit_or(Stakes.CardMask) as HolesMask,
        arg_min(Seat, if(Seat != Button, SmallBlindStep, null)) as SmallBlindSeat,
        arg_min(Seat, if(Seat != Button, BigBlindStep, null)) as BigBlindSeat,
        bool_or(CashedOut and not PaysCashedOutPots) as IsPotWithheld,
        bool_and(HasFolded or Hole is not null) as AreAllKnown,
        bool_and(HasFolded or bit_count(ShownMask) = HoleSize) as AreAllShown,
        max(Strength) as BestStrength,
        max(if(Collected = 0 and not CashedOut, Strength, null)) as BestUnpaid,
        bool_or(
            RepeatsCard or bit_count(Stakes.CardMask) > HoleSize or (IsDealtFaceUp and Hole is null)
        ) as HasOddHole,
        bool_or(
            Bet > Stack or if(
                HasFolded,
                LastStep > FoldStep or Collected > 0 or CashedOut,
                IsShort and not IsAllIn
            )
        ) as HasOddPlayer
    from Stakes
    inner join ParsedHands using (TextIndex)
    left join Showings using (TextIndex, Seat)
    group by TextIndex
),

actions as (
    select
        TextIndex,
        arg_min(Amount, if(Deed = 'Small Blind' and not IsAllIn, Step, null)) as SmallBlindPosted,
        max(if(Deed = 'Button Blind' and not IsAllIn, Amount, null)) as ButtonBlind,
        bool_and(IsPossible) as ArePossible,
        bool_or(IsAfterRun) as HasTwoBoards
    from Bets
    group by TextIndex
),

seats as (
    select TextIndex, count(*) as Seats
    from ParsedSeats
    group by TextIndex
),

totalled as (
    select
        * replace (
            coalesce(PutIn, 0) as PutIn, coalesce(Added, 0) as Added, coalesce(Runs, 1) as Runs
        ),
        HolesMask | coalesce(EveryRunMask, 0) as DealtMask,
        -- Fixed limit states its two sizes of bet, and the smaller is the big blind.
        coalesce(ButtonBlind, if(Betting = 'Limit', Low, High), Low) as BigBlind,
        case
            when ButtonBlind is not null or High is null then null
            when Betting = 'Limit' then coalesce(SmallBlindPosted, (Low / 2)::decimal(18, 2))
            else Low
        end as SmallBlind
    from ParsedHands
    left join players using (TextIndex)
    left join actions using (TextIndex)
    left join seats using (TextIndex)
    left join Boards using (TextIndex)
)

select
    *,
    if(PlayersLeft > 1 and AreAllKnown and LastStreet < 3, LastStreet, null) as AllInStreet,
    case
        when IsTooLong then 'too long: it is over the limit on the size of a hand'
        when Site is null then 'cut off: it has no first line'
        when IsCancelled then 'cancelled'
        when Seats is null and HasManyLines then 'another language: only English is read'
        when PlayedAt is not null and Game is null
            then 'another game: only Hold''em, short deck and Omaha are read, not stud or draw'
        when Totals is null then 'cut off: it has no total pot'
        when Totals > 1 then 'run together: it has more than one total pot'
        when PlayedAt is null or BigBlind = 0 then 'not understood: ' || left(Header, 200)
        when StrangeLine is not null then 'not understood: ' || left(StrangeLine, 200)
        when Button is null then 'not understood: no line gives the button'
        when SeatLines > Seats then 'impossible: a name or a seat is listed twice'
        when HasTwoBoards then 'another game: it is played on two boards'
        when PutIn + Added != Pot
            then concat('unbalanced: ', PutIn + Added, ' was put in, but the pot is ', Pot)
        when Collected + Fees > Pot or (Collected + Fees < Pot and not IsPotWithheld)
            then concat('unbalanced: ', Collected + Fees, ' was paid out, but the pot is ', Pot)
        -- With no balance to vouch for the fees, a line must follow them.
        when IsPotWithheld and SummaryBoard is null then 'cut off: its summary has no board'
        when not IsWellDealt or SummaryBoard != coalesce(Board, '')
            then 'impossible: the streets do not make up the board'
        when PlayersLeft > 1 and coalesce(Rivers, 0) = 0 then 'impossible: a showdown with no river'
        when
            HasOddHole
            or bit_count(DealtMask) != CardsKnown + bit_count(coalesce(EveryRunMask, 0))
            or DealtMask % (1::bigint << LowestCard) != 0
            then 'impossible: the deck could not have dealt these cards'
        when ArePossible is not true or HasOddPlayer or PlayerCount not between 2 and 11 or Pot = 0
            then 'impossible: the bets do not follow from each other'
        when PlayersLeft > 1 and AreAllShown and BestUnpaid = BestStrength
            then 'wrong winner: the best hand shown did not collect from the pot'
    end as Problem,
    Problem is null as IsSound
from totalled
