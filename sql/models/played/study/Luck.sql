-- Luck: one row per thing that chance decided for the player whose seats are Chosen.
-- Each trial has its own chance and variance. They are independent, so both add up.
with all_ins as (
    select *
    from Chosen
    where AllInEquity is not null and not CashedOut
),

-- Shown cards are the good ones, so a player whose cards are ever unknown has none counted.
knowledge as (
    select bool_and(Hole is not null) as IsAlwaysKnown
    from OwnSeats
),

flops as (
    select HandKey, Player, Made, FlushDraw, StraightDraw
    from PlayedStreets
    where Street = 'Flop'
),

dealt as (
    select Class, Made, FlushDraw, StraightDraw, count(*) as Trials
    from Chosen
    cross join knowledge
    left join flops using (HandKey, Player)
    where Game = 'holdem' and IsAlwaysKnown
    group by all
),

holes as (
    select
        Class,
        unnest([1, 2, 3, 4, 5, 6]) as Place,
        unnest(['Pocket Pair', 'Suited', 'AA', 'KK', 'QQ', 'AK']) as Label,
        unnest([
            length(Class) = 2, Class like '%s',
            Class = 'AA', Class = 'KK', Class = 'QQ', Class like 'AK_'
        ])::integer as Holds
    from Holdings
),

hole_chances as (
    select Place, Label, Class, max(Holds) as Holds, sum(sum(Holds)) over labelled / 1326 as Chance
    from holes
    group by Place, Label, Class
    window labelled as (partition by Label)
),

flop_chances as materialized (select * from FlopChances),

possible as (select distinct Kind, Label from flop_chances),

flops_seen as (
    select Class, Kind, Label as Came, Trials
    from (unpivot dealt on Made, FlushDraw, StraightDraw into name Kind value Label) as labels
),

sums (Kind, Place, Label, Trials, Observed, Expected, Variance, Successes) as (
    select
        'All-In', 1, 'Main Pots Won',
        count(*), sum(AllInShare), sum(AllInEquity), sum(AllInShareSd ** 2), sum(AllInEquity)
    from all_ins
    union all
    select
        'All-In',
        2,
        'Big Blinds Won, ' || case Currency
            when 'Tournament Chips' then 'Tournaments'
            when 'Play Money' then 'Play Money'
            else 'Cash'
        end,
        count(*),
        sum(NetBigBlinds),
        sum(ExpectedNetBigBlinds),
        sum((NetSd / BigBlind::double) ** 2),
        sum(AllInEquity)
    from all_ins
    group by all
    union all
    select
        'Hole Cards', Place, Label,
        sum(Trials), sum(Trials * Holds), sum(Trials * Chance),
        sum(Trials * Chance * (1 - Chance)), sum(Trials * Chance)
    from dealt
    inner join hole_chances using (Class)
    group by Place, Label
    union all
    select
        Kind, -LabelOrder, Label,
        sum(Trials), sum(if(Came = Label, Trials, 0)), coalesce(sum(Trials * Chance), 0),
        sum(Trials * Chance * (1 - Chance)), sum(Trials * Chance)
    from flops_seen
    inner join possible using (Kind)
    inner join Labels using (Label)
    left join flop_chances using (Class, Kind, Label)
    group by Kind, LabelOrder, Label
)

select
    Kind,
    Label,
    Trials::bigint as Trials,
    coalesce(Observed, 0)::double as Observed,
    coalesce(Expected, 0)::double as Expected,
    if(Successes >= 5 and Variance > 0, (Observed - Expected) / sqrt(Variance), null) as Z
from sums
where exists (from Chosen)
order by
    list_position(['All-In', 'Hole Cards', 'Made', 'FlushDraw', 'StraightDraw'], Kind), Place, Label
