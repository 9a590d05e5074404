-- The real hands of each reduced hand number its SevenEquiv, and share its results.
with regrouped as (
    select SevenIndex, Hand, Strength, Score, count(*) as Deals
    from Seven_Full
    group by SevenIndex, Hand, Strength, Score
)

select SevenIndex, Deals, SevenEquiv
from regrouped
full join Seven using (SevenIndex, Hand, Strength, Score)
where Deals is distinct from SevenEquiv
