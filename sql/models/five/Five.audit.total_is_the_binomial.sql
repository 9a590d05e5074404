-- The reduced hands stand for every deal, and each for at least one.
select sum(FiveEquiv) as Deals, min(FiveEquiv) as Fewest
from Five
having Deals is distinct from _choose(_deck_size(), 5) or Fewest < 1
