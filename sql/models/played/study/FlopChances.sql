-- FlopChances: one row per class, and per label that it can flop, with its exact chance.
with class_deals as (
    select Class, Made, FlushDraw, StraightDraw, sum(FlopHandEquiv) as Deals
    from FlopHands
    group by Class, Made, FlushDraw, StraightDraw
),

label_deals as (
    select Class, Deals, 'Made' as Kind, Made as Label from class_deals
    union all
    select Class, Deals, 'FlushDraw' as Kind, FlushDraw as Label from class_deals
    union all
    select Class, Deals, 'StraightDraw' as Kind, StraightDraw as Label from class_deals
)

select Class, Kind, Label, sum(Deals) / sum(sum(Deals)) over (partition by Class, Kind) as Chance
from label_deals
group by Class, Kind, Label
