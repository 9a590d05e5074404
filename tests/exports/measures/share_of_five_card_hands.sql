-- The twin of the measure Share of Five Card Hands, by Hand.
select Hand, sum(FiveEquiv) / sum(sum(FiveEquiv)) over () as Value
from Five
group by Hand
