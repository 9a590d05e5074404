-- The twin of the measure Share of Seven Card Hands, by Hand.
select Hand, sum(SevenEquiv) / sum(sum(SevenEquiv)) over () as Value
from Seven
group by Hand
