-- TournamentResults: one row per group of the Chosen tournaments, in a game and a currency.
-- One whose summary gives no result counts in BuyIn, but in no figure that needs its prize.
select
    columns(getvariable('groups')),
    count(*) as Tournaments,
    count(*) - count(Net) as WithoutResult,
    sum(BuyIn)::decimal(18, 2) as BuyIn,
    sum(Net)::decimal(18, 2) as Net,
    sum(Net) / sum(SettledBuyIn) as Roi,
    avg(InTheMoney) as InTheMoney,
    sum(TicketWon)::decimal(18, 2) as TicketWon
from Chosen
group by all
order by
    Game,
    Currency,
    if(getvariable('grouping') = ['Stake'], min(Stake::double), null),
    columns(getvariable('grouping'))
