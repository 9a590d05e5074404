-- The twin of the measure Share of Seven Card Hands, by Hand.
select Hand, sum(SevenEquiv) / (select sum(SevenEquiv) from Seven) as Value
from Seven
group by Hand
