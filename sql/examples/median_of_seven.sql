-- What is the middle hand of seven cards: the one that half of all deals fail to beat?
select Five.Description, Ranks
from Seven
inner join Five using (FiveIndex)
qualify sum(SevenEquiv) over (order by Five.Strength) >= sum(SevenEquiv) over () / 2
order by Five.Strength
limit 1;
