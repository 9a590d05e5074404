-- The twin of the measure Flop Deals, by each kind's labels, for the classes in picked and the
-- flops whose Suits are in suits.
with chosen as (
    select Made, FlushDraw, StraightDraw, FlopHandEquiv
    from FlopHands
    inner join Flops using (FlopIndex)
    where
        (len(getvariable('picked')) = 0 or list_contains(getvariable('picked'), Class))
        and (len(getvariable('suits')) = 0 or list_contains(getvariable('suits'), Suits))
),

labelled as (
    select 'Made' as Kind, Label, FlopHandEquiv
    from chosen
    inner join MadeLabels on Made = Label
    union all
    select 'FlushDraw' as Kind, Label, FlopHandEquiv
    from chosen
    inner join FlushDrawLabels on FlushDraw = Label
    union all
    select 'StraightDraw' as Kind, Label, FlopHandEquiv
    from chosen
    inner join StraightDrawLabels on StraightDraw = Label
)

select Kind, Label, sum(FlopHandEquiv) as Value
from labelled
group by Kind, Label
