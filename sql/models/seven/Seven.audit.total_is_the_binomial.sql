-- The reduced hands stand for every deal, and each for at least one.
select sum(SevenEquiv) as Deals, min(SevenEquiv) as Fewest
from Seven
having Deals is distinct from _choose(_deck_size(), 7) or Fewest < 1
