-- AllIns: one row per player in an all-in: what their pots were worth, and how the main one fell.
with equities as (
    select *
    from PotShares
    where Run = 0
),

-- A pot that nobody contests is the player's whole.
worths as (
    select
        TextIndex,
        Seat,
        sum(Prize * coalesce(Share, 1)) as Worth,
        sum(Prize * sqrt(coalesce(Variance, 0))) as WorthSd,
        max(if(PotNumber = 1, Share, null)) as AllInEquity,
        max(if(PotNumber = 1, sqrt(Variance), null)) as EquitySd
    from Pots
    left join equities using (TextIndex, PotNumber, Seat)
    where Pots.IsInPot
    group by TextIndex, Seat
),

outcomes as (
    select TextIndex, Seat, avg(Share) as AllInShare
    from PotShares
    where Run > 0
    group by TextIndex, Seat
)

select *
from worths
inner join outcomes using (TextIndex, Seat)
