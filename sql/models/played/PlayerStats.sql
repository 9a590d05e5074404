-- PlayerStats: one row per player, on a site, in a game and a currency, from all of PlayedSeats.
-- A name that is only a seat's, as at Ignition, is nobody's.
select
    Site,
    Player,
    Game,
    Currency,
    bool_or(IsHero) as IsHero,
    bool_and(IsAnonymous) as IsAnonymous,
    count(*) as Hands,
    sum(Net) as Net,
    sum(ExpectedNet) as ExpectedNet,
    per_100(NetBigBlinds) as BigBlindsPer100,
    per_100(ExpectedNetBigBlinds) as ExpectedBigBlindsPer100,
    avg(columns(getvariable('hand_statistics'))),
    avg(Wtsd) as WentToShowdown
from PlayedSeats
where not (IsAnonymous and Player like 'Seat %')
group by Site, Player, Game, Currency
order by Hands desc, Site asc, Player asc, Game asc, Currency asc
