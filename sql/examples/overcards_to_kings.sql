-- How often does an overcard to pocket kings come on the flop?
select sum(FlopHandEquiv) filter (where HighRank > 13) / sum(FlopHandEquiv) as Probability
from FlopHands
inner join Flops using (FlopIndex)
where Class = 'KK';
