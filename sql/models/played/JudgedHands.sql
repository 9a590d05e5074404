-- JudgedHands: one row per text, with what vouches for it, and the Problem that sets it aside, if
-- any. It reads ReplayedHands and Showings. Money is in hundredths until the published tables.
with muckers as (
    select TextIndex, SeatRow, Matched
    from ReplayedSeats
    where HasMucked and not HasFolded
),

contenders as (
    select
        *,
        SeatRow in (select SeatRow from muckers) as HasMucked,
        Strength = max(Strength) over (partition by TextIndex order by Matched desc) as WinsPot
    from Showings
    where not HasFolded
),

known as (
    select
        TextIndex,
        count(*) as KnownLeft,
        count_if(ShownMask = CardMask) as ShownLeft,
        bool_or(WinsPot and Collected = 0 and not CashedOut) as IsWinnerUnpaid,
        bool_or(WinsPot and HasMucked) as HasWinnerMucked,
        max(Matched) as MostMatchedByKnown
    from contenders
    group by TextIndex
),

-- Whoever mucks unseen gives the pot up.
unseen as (
    select TextIndex, count(*) as MuckedUnseen, max(Matched) as MostMatchedByMucker
    from muckers
    anti join Showings using (SeatRow)
    group by TextIndex
),

totalled as (
    select
        ReplayedHands.* exclude (Problem, Pot, Fees, SmallBlind, BigBlind),
        KnownLeft,
        ShownLeft,
        IsWinnerUnpaid,
        Problem as FormatsProblem,
        Pot - if(HoldsUncalled, Uncalled, 0) as StatedPot,
        PutIn + Added as WholePot,
        HasCashOut and WithholdsCashOut as IsPotWithheld,
        case
            when Collected = 0 and MayOmitWinnings and not HasCashOut then 'Cards'
            when Pot is null then 'Winnings'
            else 'Pot'
        end as Checked,
        if(Checked = 'Cards', 0, coalesce(Fees, WholePot - Collected)) as Taken,
        WholePot - Collected - Taken as Unpaid,
        coalesce(nullif(ButtonBlind, 0), BigBlind, nullif(BigBlindPosted, 0)) as Big,
        case
            when ButtonBlind > 0 then null
            when SmallBlind is not null then SmallBlind
            when SmallBlindPosted > 0 then SmallBlindPosted
            when Betting = 'Limit' then (Big + 1) // 2
        end as Small,
        Fees is not null
        or Taken between 0 and if(TournamentId is null, WholePot // 7, 0) as AreFeesBelievable,
        PlayersLeft = 1 or (
            IsRanked and not HasWinnerMucked
            and KnownLeft + coalesce(MuckedUnseen, 0) = PlayersLeft
            and MostMatchedByKnown >= coalesce(MostMatchedByMucker, 0)
        ) as DoCardsSettleIt
    from ReplayedHands
    left join known using (TextIndex)
    left join unseen using (TextIndex)
)

select
    TextIndex,
    IsSummary,
    Site,
    HandId,
    PlayedAt,
    Game,
    Betting,
    TournamentId,
    if(TournamentId is null, Currency, 'Tournament Chips') as Currency,
    TableName,
    MaxSeats,
    IsFast,
    IsAnonymous,
    IsRanked,
    Checked,
    Small as SmallBlind,
    Big as BigBlind,
    Ante,
    Antes,
    WholePot as Pot,
    Added,
    Taken as Fees,
    IsPotWithheld,
    PlayerCount,
    PlayersLeft,
    IsEntered,
    PreflopRaises,
    Board,
    greatest(Runs, 1) as Runs,
    FlopMask,
    TurnMask,
    BoardMask,
    SecondMask,
    ThirdMask,
    if(PlayersLeft > 1 and KnownLeft = PlayersLeft and LastStreet < 3, LastStreet, null)
        as AllInStreet,
    case
        when FormatsProblem is not null or IsSummary then FormatsProblem
        -- A name may look like an action, so a stated pot may vouch for a line about a stranger.
        when Unread >= 0 or (Stranger >= 0 and (WholePot != StatedPot or Checked != 'Pot'))
            then 'not understood: ' || coalesce(left(UnreadLine, 200), 'an action, or its player')
        when Game is null or Betting is null or Site is null or coalesce(Big, 0) = 0
            then 'not understood: its game or its stakes'
        when Button is null then 'not understood: no line gives the button'
        when ListsTwice then 'impossible: a name or a seat is listed twice'
        when HasTwoBoards and PlayersLeft > 1
            then 'another game: it is played on two boards'
        when WholePot != StatedPot
            then printf(
                'unbalanced: %.2f was put in, but the pot is %.2f', WholePot / 100, StatedPot / 100
            )
        when Checked != 'Pot' and Returned not in (0, Uncalled)
            then printf(
                'unbalanced: %.2f was returned, but %.2f was uncalled',
                Returned / 100, Uncalled / 100
            )
        when
            Checked != 'Cards' and Collected = 0 and not IsPotWithheld
            and WholePot > if(Checked = 'Pot', Taken, 0)
            then if(Checked = 'Pot', 'not understood', 'cut off') || ': nobody collects the pot'
        when Checked != 'Cards' and not AreFeesBelievable
            then printf(
                'unbalanced: %.2f was won, but the pot is %.2f', Collected / 100, WholePot / 100
            )
        when Checked != 'Cards' and (Unpaid < 0 or (Unpaid > 0 and not IsPotWithheld))
            then printf(
                'unbalanced: %.2f was paid out, but the pot is %.2f',
                (Collected + Taken) / 100, WholePot / 100
            )
        -- With no balance to vouch for the fees, a line must follow them.
        when IsPotWithheld and StatedMask = 0 then 'cut off: its summary has no board'
        when HasOddBoard then 'impossible: the streets do not make up the board'
        when PlayersLeft > 1 and bit_count(BoardMask) < 5
            then 'impossible: a showdown with no river'
        when HasOddCards then 'impossible: the deck could not have dealt these cards'
        when HasOddBets or PlayerCount not between 2 and 11 or PlayersLeft = 0 or Bet = 0
            then 'impossible: the bets do not follow from each other'
        when Checked = 'Cards' and DoCardsSettleIt is not true
            then 'no winner: no winnings are stated, and the cards shown do not settle it'
        when
            Checked != 'Cards' and PlayersLeft > 1
            and ShownLeft = PlayersLeft and IsWinnerUnpaid
            then 'wrong winner: the best hand shown did not collect from the pot'
    end as Problem,
    Problem is null as IsSound
from totalled
