-- Showdowns: one row per player in Pots: what their pots were worth, and how they fell.
with by_pot as (
    select
        SeatRow,
        PotNumber,
        max(if(Run = 0, Share, null)) as Equity,
        max(if(Run = 0, Variance, null)) as Variance,
        avg(if(Run > 0, Share, null)) as Fell
    from PotShares
    group by SeatRow, PotNumber
),

-- A pot that nobody contests is the player's whole.
by_seat as (
    select
        TextIndex,
        SeatRow,
        if(count(Equity) > 0, sum(Prize * coalesce(Equity, 1)), null) as Worth,
        if(count(Equity) > 0, sum(Prize * sqrt(coalesce(Variance, 0))), null) as WorthSd,
        max(if(PotNumber = 1, Equity, null)) as AllInEquity,
        max(if(PotNumber = 1, sqrt(Variance), null)) as EquitySd,
        max(if(PotNumber = 1 and Equity is not null, Fell, null)) as AllInShare,
        sum(Prize * coalesce(Fell, 1)) as Due
    from Pots
    left join by_pot using (SeatRow, PotNumber)
    where IsInPot
    group by TextIndex, SeatRow
)

-- Rounding the running total loses no hundredth.
select
    *,
    round(sum(Due) over so_far)::bigint
    - coalesce(round(sum(Due) over earlier)::bigint, 0) as Award
from by_seat
window
    so_far as (partition by TextIndex order by SeatRow),
    earlier as (so_far rows between unbounded preceding and 1 preceding)
