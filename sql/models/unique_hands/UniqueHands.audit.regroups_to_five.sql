-- The weights add up to FiveEquiv for each reduced hand, and so to all deals.
with regrouped as (
    select FiveIndex, sum(Deals) as Deals
    from UniqueHands
    group by FiveIndex
)

select FiveIndex, Deals, FiveEquiv
from regrouped
full join Five using (FiveIndex)
where Deals is distinct from FiveEquiv
