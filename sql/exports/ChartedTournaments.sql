-- ChartedTournaments: StakedTournaments, with what the reports filter and chart by.
with sliced as (
    select
        *,
        date_trunc('day', StartedAt) as PlayedOn,
        ntile(1000) over (order by StartedAt, Site, TournamentId) as Slice
    from StakedTournaments
)

-- A report needs one game and one currency picked, and a blank cannot be.
select
    * replace (coalesce(Game, 'Unknown') as Game, coalesce(Currency, 'Unknown') as Currency),
    max(StartedAt) over (partition by PlayedOn, Slice) as ChartTime
from sliced
order by StartedAt, Site, TournamentId
