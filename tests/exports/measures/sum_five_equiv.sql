-- The twin of the measure Sum Five Equiv, by Hand.
select Hand, sum(FiveEquiv) as Value
from Five
group by Hand
