-- How do my Hold'em starting hands do, beside their exact equity against a random hand?
select
    Currency,
    Class,
    round(Equity, 3) as Equity,
    count(*) as Hands,
    round(avg(Vpip), 2) as Vpip,
    round(avg(NetBigBlinds), 2) as BigBlindsEach
from PlayedSeats
inner join HoleCards using (Class)
where IsHero and Game = 'holdem'
group by Currency, Class, HoleCards.Equity
order by Currency asc, HoleCards.Equity desc;
