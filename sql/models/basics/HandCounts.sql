-- HandCounts: one row per category and hand size, best category first.
with dealt as (
    select 5 as Size, Hand, FiveEquiv as Equiv from Five
    union all
    select 7 as Size, Hand, SevenEquiv as Equiv from Seven
),

counted as (
    select Size, Hand, sum(Equiv)::bigint as Count
    from dealt
    group by Size, Hand
),

totalled as (
    select *, sum(Count) over (partition by Size)::bigint as Deals
    from counted
)

select Size, Hand, Count, Count / Deals as Probability, (Deals - Count) / Count as OddsAgainst
from totalled
inner join Hands using (Hand)
order by Size asc, HandOrder desc
