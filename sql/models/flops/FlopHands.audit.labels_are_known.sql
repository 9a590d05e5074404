-- Every label has its place in the order of its kind.
with used as (
    select distinct
        unnest(['Made', 'FlushDraw', 'StraightDraw']) as Kind,
        unnest([Made, FlushDraw, StraightDraw]) as Label
    from (select distinct Made, FlushDraw, StraightDraw from FlopHands) as different
)

select Kind, Label
from used
anti join ordered_labels() using (Kind, Label)
