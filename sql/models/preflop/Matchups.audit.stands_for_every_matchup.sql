-- The rows stand for every two holdings that share no card.
select sum(MatchupEquiv) as Found
from Matchups
having Found is distinct from _choose(52, 2) * _choose(50, 2) // 2
