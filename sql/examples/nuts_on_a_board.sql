-- What are the nuts on this board, and the next best hands?
select
    hand_description(Hole, 'Qh Jh 7h 7c 2d') as Description,
    string_agg(Hole, ' ' order by CardMask desc) as Holes,
    hand_strength(Hole, 'Qh Jh 7h 7c 2d') as Strength
from range_holdings('random', dead := 'Qh Jh 7h 7c 2d')
group by Strength, Description
order by Strength desc
limit 3;
