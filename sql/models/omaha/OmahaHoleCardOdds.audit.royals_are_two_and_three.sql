-- A royal flush is two of its cards in the hand and three on the board, beside any others.
select sum(Count * Combinations) as Deals
from OmahaHoleCardOdds
inner join OmahaHoleCards using (Class)
where Hand = 'Royal Flush'
having Deals is distinct from 4 * _choose(5, 2) * _choose(47, 2) * _choose(45, 2)
