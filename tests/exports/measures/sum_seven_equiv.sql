-- The twin of the measure Sum Seven Equiv, by Hand.
select Hand, sum(SevenEquiv) as Value
from Seven
group by Hand
