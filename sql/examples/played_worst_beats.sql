-- Which all-ins did I lose from furthest ahead?
select
    hero.Hole,
    string_agg(other.Hole, ' ' order by other.Seat) as Against,
    Board,
    AllInStreet,
    round(hero.AllInEquity, 3) as Equity,
    hero.Net,
    hero.Currency,
    HandId
from PlayedSeats as hero
inner join PlayedHands using (HandKey)
inner join PlayedSeats as other using (HandKey)
where hero.IsHero and hero.AllInShare = 0 and other.AllInShare > 0 and not hero.CashedOut
group by all
order by Equity desc, HandId asc
limit 20;
