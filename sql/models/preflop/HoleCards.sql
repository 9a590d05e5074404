-- HoleCards: one row per class, with the record of any one of its holdings against a random hand.
with records as (
    select
        Class,
        (sum(Wins) // any_value(Combinations))::bigint as Wins,
        (sum(Ties) // any_value(Combinations))::bigint as Ties,
        (sum(Losses) // any_value(Combinations))::bigint as Losses
    from MatchupClasses
    inner join HoleClasses using (Class)
    group by Class
)

select
    Class,
    Combinations,
    GridRow,
    GridColumn,
    Wins,
    Ties,
    Losses,
    (Wins + Ties / 2) / (Wins + Ties + Losses) as Equity
from HoleClasses
inner join records using (Class)
order by GridRow, GridColumn
