-- ListedHands: one row per Chosen seat: the latest first, or the biggest pots that the player
-- played for. Pots in several currencies are compared in big blinds.
with latest as (
    select
        HandKey, PlayedAt, Game, Currency, Stake, BigBlind, Seat, Position, Hole, Net,
        AllInEquity, CashedOut
    from Chosen
    where getvariable('biggest') is null or Vpip = 1 or SawFlop
    order by
        if(getvariable('biggest') is null, PlayedAt, null) desc,
        if(getvariable('biggest') is null, HandKey, null) desc
    limit if(getvariable('biggest') is null, getvariable('most'), null)
),

currencies as (select min(Currency) = max(Currency) as IsOneCurrency from latest),

listed as (
    select *
    from (select HandKey, Board, Pot from PlayedHands) as played
    inner join latest using (HandKey)
    cross join currencies
    order by
        case
            when getvariable('biggest') is null then null
            when IsOneCurrency then Pot::double
            else Pot / BigBlind
        end desc,
        PlayedAt desc,
        HandKey desc,
        Seat asc
    limit least(getvariable('biggest'), getvariable('most'))
)

select
    (PlayedAt at time zone 'UTC')::timestamp as PlayedAt,
    Game,
    Currency,
    Stake,
    Position,
    Hole,
    Board,
    Pot,
    Net,
    AllInEquity,
    CashedOut,
    HandKey
from listed
