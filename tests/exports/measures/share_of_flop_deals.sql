-- The twin of the measure Share of Flop Deals, by each kind's labels.
select Kind, Label, Value / sum(Value) over (partition by Kind) as Value
from flop_deals
