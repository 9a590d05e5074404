-- On each flop the rows stand for every holding.
select FlopIndex, sum(FlopHandEquiv) as Deals
from Flops
left join FlopHands using (FlopIndex)
group by FlopIndex, FlopEquiv
having Deals is distinct from FlopEquiv * _choose(49, 2)
