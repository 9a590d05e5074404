-- The real hands of each reduced hand number its FiveEquiv, and share its results.
with regrouped as (
    select FiveIndex, Hand, Strength, Score, count(*) as Deals
    from Five_Full
    group by FiveIndex, Hand, Strength, Score
)

select FiveIndex, Deals, FiveEquiv
from regrouped
full join Five using (FiveIndex, Hand, Strength, Score)
where Deals is distinct from FiveEquiv
