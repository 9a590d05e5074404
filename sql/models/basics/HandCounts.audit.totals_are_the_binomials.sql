-- At each hand size the counts add up to every deal.
select Size, sum(Count) as Deals
from HandCounts
group by Size
having Deals is distinct from _choose(_deck_size(), Size)
