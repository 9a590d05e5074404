-- The reduced hands stand for every deal, and each for at least one.
select sum(SixEquiv) as Deals, min(SixEquiv) as Fewest
from Six
having Deals is distinct from _choose(_deck_size(), 6) or Fewest < 1
