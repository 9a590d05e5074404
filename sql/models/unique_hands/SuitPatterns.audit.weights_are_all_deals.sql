-- Each pattern's weight, once for each of its rank combinations, makes every deal.
select sum(Weight * RankCombinations) as Found
from SuitPatterns
having Found is distinct from _choose(_deck_size(), 5)
