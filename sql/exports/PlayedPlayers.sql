-- PlayedPlayers: one row per screen name on a site, from PlayedSeats. A name that the site made
-- up lasts a session at most, so it is left out.
-- They are numbered as they first played, so that later hands change nobody's number or name.
with players as (
    select
        Site,
        Player,
        min(PlayedAt) as FirstPlayed,
        bool_or(IsHero) as IsHero,
        bool_and(Hole is not null) as IsAlwaysKnown
    from PlayedSeats
    group by Site, Player
    having bool_or(IsHero or not IsAnonymous)
),

-- Power BI takes names that differ only in case for one value.
numbered as (
    select
        *,
        row_number() over (order by FirstPlayed, Site, Player) as PlayerId,
        row_number() over (
            partition by Site, lower(nfc_normalize(Player)) order by FirstPlayed, Player
        ) as Namesake
    from players
)

select
    PlayerId,
    Player || ' (' || Site || if(Namesake > 1, ', ' || Namesake, '') || ')' as PlayerName,
    Site,
    Player,
    IsHero,
    IsAlwaysKnown
from numbered
order by PlayerId
