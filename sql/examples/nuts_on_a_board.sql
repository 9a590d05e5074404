-- What are the nuts on this board, and the next best hands?
select Description, range_text(Hole, Weight) as Holes, Strength
from range_on_board('random', 'Qh Jh 7h 7c 2d')
group by Strength, Description
order by Strength desc
limit 3;
