-- RunningResults: one row per Chosen seat, with what it adds to each line of the graph.
select
    Game,
    Currency,
    (PlayedAt at time zone 'UTC')::timestamp as PlayedAt,
    1::bigint as Hands,
    Net,
    ExpectedNet,
    ShowdownNet,
    NonShowdownNet,
    NetBigBlinds,
    ExpectedNetBigBlinds,
    ShowdownNet / BigBlind as ShowdownNetBigBlinds,
    NonShowdownNet / BigBlind as NonShowdownNetBigBlinds
from Chosen
order by Game, Currency, Chosen.PlayedAt, HandKey
