-- How do I do in each position? In big blinds, stakes can be added up, but not cash and chips.
select
    Currency,
    Position,
    count(*) as Hands,
    round(100 * avg(Net / BigBlind), 1) as BigBlindsPer100,
    round(100 * avg(ExpectedNet / BigBlind), 1) as ExpectedBigBlindsPer100
from PlayedSeats
where IsHero
group by Currency, Position
order by Currency, list_position(['EP', 'LJ', 'HJ', 'CO', 'BTN', 'SB', 'BB'], Position);
