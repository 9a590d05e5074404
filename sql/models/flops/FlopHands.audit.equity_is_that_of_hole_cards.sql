-- Over all flops, a class's mean equity is its equity before the flop.
select Class, weighted_avg(FlopHands.Equity, FlopHandEquiv) as Mean, HoleCards.Equity as Preflop
from HoleCards
left join FlopHands using (Class)
group by Class, Preflop
having Mean is null or abs(Mean - Preflop) > 1e-11
