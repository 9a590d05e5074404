-- Why compare by Strength? These values of Score each cover the most hands that do not tie.
select Score, Hand, count(distinct Strength) as DifferentHands
from Five
group by Score, Hand
order by DifferentHands desc, Score desc
limit 10;
