-- PlayerStats: one row per player, on a site, in a game and a currency, from all of PlayedSeats.
select
    Site,
    Player,
    Game,
    Currency,
    bool_or(IsHero) as IsHero,
    count(*) as Hands,
    sum(Net) as Net,
    sum(ExpectedNet) as ExpectedNet,
    100 * avg(Net::double / BigBlind::double) as BigBlindsPer100,
    100 * avg(ExpectedNet / BigBlind::double) as ExpectedBigBlindsPer100,
    avg(IsVoluntary::integer) as Vpip,
    avg(RaisedPreflop::integer) as Pfr,
    avg(if(CouldThreeBet, ThreeBet::integer, null)) as ThreeBet,
    avg(if(SawFlop, WentToShowdown::integer, null)) as WentToShowdown,
    avg(if(WentToShowdown, (Collected > 0)::integer, null)) as WonAtShowdown
from PlayedSeats
group by Site, Player, Game, Currency
order by Hands desc, Site asc, Player asc, Game asc, Currency asc
