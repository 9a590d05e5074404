-- ChartedSeats: PlayedSeats, with what the reports filter and chart by.
-- It reads PlayedHands, PlayedPlayers and HoleCards too.
with sliced as (
    select
        HandKey,
        PlayedAt,
        date_trunc('day', PlayedAt) as PlayedOn,
        ntile(1000) over (order by PlayedAt, HandKey) as Slice
    from PlayedHands
),

flops as (
    select HandKey, Player, Made, FlushDraw, StraightDraw
    from PlayedStreets
    where Street = 'Flop'
),

-- A running total needs no more points than a chart can show.
timed as (
    select HandKey, PlayedOn, max(PlayedAt) over (partition by PlayedOn, Slice) as ChartTime
    from sliced
)

select
    PlayedSeats.* replace (coalesce(PlayedSeats.Stake, 'Tournament') as Stake),
    PlayedPlayers.PlayerId,
    flops.Made,
    flops.FlushDraw,
    flops.StraightDraw,
    timed.PlayedOn,
    timed.ChartTime,
    HoleCards.GridRow,
    HoleCards.GridColumn,
    substr('AKQJT98765432', HoleCards.GridRow, 1) as RowRank,
    substr('AKQJT98765432', HoleCards.GridColumn, 1) as ColumnRank,
    list_position(['EP', 'LJ', 'HJ', 'CO', 'BTN', 'SB', 'BB'], PlayedSeats.Position)
        as PositionOrder,
    PlayedSeats.Net::double / PlayedSeats.BigBlind::double as BigBlindsWon,
    PlayedSeats.ExpectedNet / PlayedSeats.BigBlind::double as ExpectedBigBlindsWon,
    flops.Made is not null and (PlayedSeats.IsHero or PlayedPlayers.IsAlwaysKnown)
        as IsFlopTrial
from PlayedSeats
inner join timed using (HandKey)
inner join PlayedPlayers using (Site, Player)
left join flops using (HandKey, Player)
left join HoleCards using (Class)
order by PlayedSeats.PlayedAt, PlayedSeats.HandKey, PlayedSeats.Seat
