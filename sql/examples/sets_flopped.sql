-- How often does a pocket pair flop a set?
select Made, sum(FlopHandEquiv) / sum(sum(FlopHandEquiv)) over () as Probability
from FlopHands
where Class = '77'
group by Made
order by Probability desc;
