-- PlayedTournaments: one row per tournament of a hero's, from its fullest summary.
-- Where a summary gives no bounties, they are those that the hero's hands show.
with whole as (
    select
        Site,
        TournamentId,
        min(HandKey) as HandKey,
        any_value(columns(['Name', 'StartedAt', 'Game', 'Currency', 'EntryCost'])),
        sum(columns(['Entries', 'BuyIn', 'Fees', 'Prize', 'Bounties', 'TicketWon'])),
        max(Entrants) as Entrants,
        -- The field grows, so the last entry met the largest.
        arg_max(Place, coalesce(TournamentSummaries.Entrants, 0)) as Place
    from TournamentSummaries
    group by Site, TournamentId, if(IsOneEntry, Player, TournamentSummaries.HandKey)
),

fullest as (
    select *
    from whole
    qualify row_number() over (
        partition by Site, TournamentId order by Entries desc, Place asc nulls last, HandKey asc
    ) = 1
),

knock_outs as (
    select HandKey, Bounty
    from PlayedSeats
    where Bounty is not null and IsHero
),

from_hands as (
    select Site, TournamentId, sum(Bounty) as Shown
    from PlayedHands
    inner join knock_outs using (HandKey)
    group by Site, TournamentId
)

select
    * replace (coalesce(Bounties, Shown) as Bounties),
    Prize + coalesce(fullest.Bounties, Shown, 0) - BuyIn as Net
from fullest
left join from_hands using (Site, TournamentId)
order by StartedAt, Site, TournamentId
