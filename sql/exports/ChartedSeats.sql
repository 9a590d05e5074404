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

-- A running total needs no more points than a chart can show.
timed as (
    select HandKey, PlayedOn, max(PlayedAt) over (partition by PlayedOn, Slice) as ChartTime
    from sliced
)

select
    PlayedSeats.*,
    PlayedPlayers.PlayerId,
    timed.PlayedOn,
    timed.ChartTime,
    HoleCards.Class as HoldemClass,
    HoleCards.GridRow,
    HoleCards.GridColumn,
    row_number() over () as SeatId,
    substr('AKQJT98765432', HoleCards.GridRow, 1) as RowRank,
    substr('AKQJT98765432', HoleCards.GridColumn, 1) as ColumnRank,
    list_position(['EP', 'LJ', 'HJ', 'CO', 'BTN', 'SB', 'BB'], PlayedSeats.Position)
        as PositionOrder
from PlayedSeats
inner join timed using (HandKey)
left join PlayedPlayers using (Site, Player)
left join HoleCards using (Class)
