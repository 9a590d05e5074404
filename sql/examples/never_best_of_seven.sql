-- Which five-card hands can never be the best five of seven cards?
select Hand, count(*) as NeverBest
from Five
anti join Seven using (FiveIndex)
group by Hand
order by NeverBest desc;
