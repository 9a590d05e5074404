-- The classes stand for every holding, and each for at least one.
select sum(Combinations) as Holdings, min(Combinations) as Fewest
from OmahaHoleCards
having Holdings is distinct from _choose(_deck_size(), 4) or Fewest < 1
