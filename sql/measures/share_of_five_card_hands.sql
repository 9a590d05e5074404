-- The twin of the measure Share of Five Card Hands, by Hand.
select Hand, sum(FiveEquiv) / (select sum(FiveEquiv) from Five) as Value
from Five
group by Hand
