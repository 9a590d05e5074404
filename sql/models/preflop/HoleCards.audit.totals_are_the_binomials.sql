-- The classes hold every holding, and each meets every other holding on every board.
select Class, Wins + Ties + Losses as Deals, sum(Combinations) over () as Holdings
from HoleCards
qualify Deals != _choose(50, 2) * _choose(48, 5) or Holdings != _choose(52, 2)
