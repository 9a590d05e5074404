-- The twin of the measure Equity Against Class, by grid cell, for the classes in picked.
select
    RowRank || ColumnRank as Cell,
    (sum(Wins) + sum(Ties) / 2) / (sum(Wins) + sum(Ties) + sum(Losses)) as Value
from MatchupClasses
inner join OpponentClasses using (OpponentClass)
where len(getvariable('picked')) = 0 or list_contains(getvariable('picked'), Class)
group by Cell
