-- RunningResults: one row per Chosen seat or per group of them, in the order of play, with what it
-- adds to each line of the graph.
with steps as (
    select
        Game,
        Currency,
        columns(getvariable('grouping')) as Step,
        max(PlayedAt) as Latest,
        count(*) as Hands,
        sum(Net)::decimal(18, 2) as Net,
        sum(ExpectedNet) as ExpectedNet,
        sum(ShowdownNet)::decimal(18, 2) as ShowdownNet,
        sum(NonShowdownNet)::decimal(18, 2) as NonShowdownNet,
        sum(NetBigBlinds) as NetBigBlinds,
        sum(ExpectedNetBigBlinds) as ExpectedNetBigBlinds,
        sum(ShowdownNet / BigBlind) as ShowdownNetBigBlinds,
        sum(NonShowdownNet / BigBlind) as NonShowdownNetBigBlinds
    from Chosen
    group by all
)

select
    Game,
    Currency,
    (Latest at time zone 'UTC')::timestamp as PlayedAt,
    * exclude (Game, Currency, Step, Latest)
from steps
order by Game, Currency, Latest, Step
