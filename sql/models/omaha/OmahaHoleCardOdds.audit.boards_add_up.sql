-- Each class's counts add up to every board.
select Class, sum(Count) as Boards, min(Count) as Fewest
from OmahaHoleCards
left join OmahaHoleCardOdds using (Class)
group by Class
having Boards is distinct from _choose(48, 5) or Fewest < 0
