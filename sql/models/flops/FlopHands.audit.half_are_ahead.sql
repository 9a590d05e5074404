-- On each flop, one random hand is as often ahead of another as behind it.
select FlopIndex, weighted_avg(Ahead, FlopHandEquiv) as Mean
from FlopHands
group by FlopIndex
having Mean is null or abs(Mean - 0.5) > 1e-11
