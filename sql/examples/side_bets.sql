-- What is the house edge on two side bets? Each pays to 1, from a royal flush down to trips.
with bets (Bet, Size, Pays) as (
    values
    ('Trips', 7, [50, 40, 30, 8, 7, 4, 3]),
    ('Six-card bonus', 6, [1000, 200, 50, 25, 20, 10, 5])
)

select Bet, round(-100 * sum(Probability * coalesce(Pays[11 - HandOrder], -1)), 4) as EdgePercent
from bets
cross join odds('', Size)
inner join Hands using (Hand)
group by Bet
order by EdgePercent;
