-- Results: one row per group of the Chosen seats, in a game and a currency.
select
    columns(getvariable('groups')),
    count(*) as Hands,
    sum(Net)::decimal(18, 2) as Net,
    sum(ExpectedNet) as ExpectedNet,
    sum(ShowdownNet)::decimal(18, 2) as ShowdownNet,
    sum(NonShowdownNet)::decimal(18, 2) as NonShowdownNet,
    sum(Rake) as Rake,
    per_100(NetBigBlinds) as BigBlindsPer100,
    100 * stddev_samp(NetBigBlinds) / sqrt(count(*)) as StandardError,
    per_100(ExpectedNetBigBlinds) as ExpectedBigBlindsPer100,
    sum(NetBigBlinds) as NetBigBlinds
from Chosen
group by all
order by
    Game,
    Currency,
    case getvariable('grouping')
        when ['Stake'] then min(BigBlind)
        when ['Position'] then min(list_position(getvariable('in_order'), Position))
        when ['Class'] then -count(*)
    end,
    columns(getvariable('grouping'))
