-- MatchupClasses: one row per class and opposing class, summed over their real matchups.
with summed as (
    select
        Class,
        OpponentClass,
        sum(MatchupEquiv)::bigint as Pairings,
        sum(Wins * MatchupEquiv)::bigint as Wins,
        sum(Ties * MatchupEquiv)::bigint as Ties,
        sum(Losses * MatchupEquiv)::bigint as Losses
    from Matchups
    group by Class, OpponentClass
)

select
    Class,
    OpponentClass,
    Pairings,
    Wins,
    Ties,
    Losses,
    (Wins + Ties / 2) / (Wins + Ties + Losses) as Equity
from summed
order by Class, OpponentClass
