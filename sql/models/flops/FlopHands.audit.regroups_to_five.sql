-- Each five-card hand is counted once for each two of its cards.
with regrouped as (
    select Hand, Strength, sum(FlopHandEquiv) as Deals
    from FlopHands
    group by Hand, Strength
)

select Strength, Deals, FiveEquiv
from regrouped
full join Five using (Hand, Strength)
where Deals is distinct from FiveEquiv * _choose(5, 2)
