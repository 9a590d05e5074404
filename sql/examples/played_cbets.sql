-- How often do I c-bet the flop in Hold'em, by its texture and by what I made?
select Suits, Pairing, Made, count(*) as Chances, round(avg(CBet), 2) as CBet
from PlayedStreets
inner join PlayedHands using (HandKey)
inner join Flops using (FlopIndex)
where IsHero and Street = 'Flop' and CBet is not null and Game = 'holdem'
group by Suits, Pairing, Made
order by Chances desc, Suits asc, Pairing asc, Made asc;
