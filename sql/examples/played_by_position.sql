-- How do I do in each position? Stakes add up in big blinds, but not games or currencies.
select
    Game,
    Currency,
    Position,
    count(*) as Hands,
    round(per_100(NetBigBlinds), 1) as BigBlindsPer100,
    round(per_100(ExpectedNetBigBlinds), 1) as ExpectedBigBlindsPer100
from PlayedSeats
where IsHero
group by Game, Currency, Position
order by Game, Currency, list_position(['EP', 'LJ', 'HJ', 'CO', 'BTN', 'SB', 'BB'], Position);
