-- Statistics: one row per statistic that the player had a chance at, on a street and in a group.
-- Beside it stand the others at the table. A position, as a filter or a group, is each one's own.
with own as materialized (
    select
        HandKey,
        Player as OwnName,
        columns(lambda c: c in getvariable('groups') and c != 'Position')
    from InAnyPosition
),

of_hands as (
    select
        columns(getvariable('groups')),
        Player = OwnName as IsOwn,
        {
            'Chances': count(columns(getvariable('hand_statistics'))),
            'Taken': sum(columns(getvariable('hand_statistics')))
        }
    from (select * exclude (Game, Currency, Stake) from PlayedSeats) as seats
    inner join own using (HandKey)
    where getvariable('position') is null or Position = getvariable('position')
    group by all
),

of_streets as (
    select
        columns(getvariable('groups')),
        Street,
        Player = OwnName as IsOwn,
        {
            'Chances': count(columns(getvariable('street_statistics'))),
            'Taken': sum(columns(getvariable('street_statistics')))
        }
    from PlayedStreets
    inner join own using (HandKey)
    where getvariable('position') is null or Position = getvariable('position')
    group by all
),

counted as (
    unpivot of_hands on columns(getvariable('hand_statistics')) into name Statistic value Counts
    union all by name
    unpivot of_streets on columns(getvariable('street_statistics')) into name Statistic value Counts
),

declared as (select unnest(getvariable('statistics'), recursive := true)),

shares as (
    select
        columns(getvariable('groups')),
        coalesce(Street, ListedUnder) as Street,
        Statistic,
        sum(Counts.Chances) filter (IsOwn)::bigint as Chances,
        sum(Counts.Taken) filter (IsOwn)::bigint as Taken,
        sum(Counts.Taken) filter (not IsOwn) / sum(Counts.Chances) filter (not IsOwn) as OthersShare
    from counted
    inner join declared using (Statistic)
    group by all
),

-- Wilson's 95% interval, which holds for few chances and for shares near 0 or 1.
scored as (
    select
        *,
        1.959964 ** 2 as ZSquared,
        Taken + ZSquared / 2 as Middle,
        sqrt(ZSquared * (Taken * (Chances - Taken) / Chances + ZSquared / 4)) as Reach
    from shares
    where Chances > 0
)

select
    columns(getvariable('groups')),
    Street,
    Statistic,
    Chances,
    Taken,
    Taken / Chances as Share,
    if(Taken = 0, 0, (Middle - Reach) / (Chances + ZSquared)) as Low,
    if(Taken = Chances, 1, (Middle + Reach) / (Chances + ZSquared)) as High,
    OthersShare,
    Title,
    Meaning
from scored
inner join declared using (Statistic)
-- Nobody acted before the flop knowing its texture.
where not (Street = 'Preflop' and getvariable('grouping') = ['Texture'])
order by
    Game,
    Currency,
    list_position(['Preflop', 'Flop', 'Turn', 'River', 'Showdown'], Street),
    Place,
    list_position(getvariable('in_order'), columns(getvariable('grouping'))),
    try_cast(regexp_extract(columns(getvariable('grouping')), '[0-9.]+$') as double),
    columns(getvariable('grouping'))
