-- Labels: one row per label that sql/macros/boards.sql gives, with its place for display.
-- No Draw is one row for both kinds of draw, so that a join on Label alone repeats nothing.
with kinds (KindOrder, Kind, WeakestFirst) as (
    select
        1,
        'Made',
        ['No Pair', 'On the Board', 'Underpair', 'Low Pair', 'Second Pair', 'Pocket Below Top']
        || ['Top Pair', 'Overpair', 'Two Pair', 'Trips', 'Set']
        || list(better.Hand order by better.HandOrder)
    from Hands as straight
    inner join Hands as better on straight.HandOrder <= better.HandOrder
    where straight.Hand = 'Straight'
    union all
    select 2, 'FlushDraw', ['No Draw', 'Backdoor', 'Flush Draw']
    union all
    select 3, 'StraightDraw', ['No Draw', 'Gutshot', 'Double Gutshot', 'Open-Ended']
),

listed as (
    select
        KindOrder,
        Kind,
        unnest(WeakestFirst) as Label,
        generate_subscripts(WeakestFirst, 1)::integer as LabelOrder
    from kinds
)

select
    Label,
    LabelOrder,
    bool_or(Kind = 'Made') as IsMade,
    bool_or(Kind = 'FlushDraw') as IsFlushDraw,
    bool_or(Kind = 'StraightDraw') as IsStraightDraw
from listed
group by Label, LabelOrder
order by max(KindOrder) asc, LabelOrder desc
