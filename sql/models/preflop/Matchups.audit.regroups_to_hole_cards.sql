-- From either seat, a class meets every other holding, and has its equity against a random hand.
with seats as (
    select 'player' as Seat, Class, Equity as Share, MatchupEquiv from Matchups
    union all
    select 'opponent' as Seat, OpponentClass, 1 - Equity as Share, MatchupEquiv from Matchups
),

regrouped as (
    select Seat, Class, sum(MatchupEquiv) as Found, weighted_avg(Share, MatchupEquiv) as Mean
    from seats
    group by Seat, Class
)

select Seat, Class, Found, Mean, Equity
from HoleCards
cross join (values ('player'), ('opponent')) as both_seats (Seat)
left join regrouped using (Seat, Class)
where Found is distinct from Combinations * _choose(50, 2) or abs(Mean - Equity) > 1e-11
