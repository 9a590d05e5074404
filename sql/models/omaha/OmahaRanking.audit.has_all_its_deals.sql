-- Each class meets every board, and on it every other holding.
select Class, Deals, Wins, Ties
from OmahaHoleCards
left join OmahaRanking using (Class)
where
    Deals is distinct from _choose(48, 5) * _choose(43, 4)
    or least(Wins, Ties, Deals - Wins - Ties) < 0
