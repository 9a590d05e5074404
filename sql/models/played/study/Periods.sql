-- Periods: one row per quarter of an hour in which the player began a hand, with its day, month and
-- session on this computer's clock. No midnight in any zone, and no idle spell, fits within one.
-- Sessions are made of all the player's hands, so that no filter cuts one in two.
with quarters as (
    select QuarterHour, min(PlayedAt) as Earliest, max(PlayedAt) as Latest
    from OwnSeats
    where QuarterHour is not null
    group by QuarterHour
),

marked as (
    select
        *,
        Earliest - lag(Latest) over (order by QuarterHour) > interval 30 minute as IsAfterBreak
    from quarters
),

numbered as (
    select
        QuarterHour,
        (Earliest at time zone 'UTC')::timestamp as EarliestHere,
        (Latest at time zone 'UTC')::timestamp as LatestHere,
        count(*) filter (IsAfterBreak) over (order by QuarterHour) as Breaks
    from marked
)

select
    QuarterHour,
    EarliestHere::date as Day,
    strftime(EarliestHere, '%Y-%m') as Month,
    arg_min(EarliestHere, QuarterHour) over (partition by Breaks) as Session,
    arg_max(LatestHere, QuarterHour) over (partition by Breaks) as LastHandAt
from numbered
