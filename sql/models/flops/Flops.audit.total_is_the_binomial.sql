-- The rows stand for every flop, and each for at least one.
select sum(FlopEquiv) as Deals, min(FlopEquiv) as Fewest
from Flops
having Deals is distinct from _choose(_deck_size(), 3) or Fewest < 1
