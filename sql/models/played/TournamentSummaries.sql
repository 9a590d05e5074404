-- TournamentSummaries: one row per summary that has no problem.
with sound as (
    select TextIndex, HandKey, PlayedAt as StartedAt
    from JudgedHands
    inner join KeptTexts using (TextIndex)
    where IsSound and IsSummary
)

select
    * replace (
        _money(EntryCost) as EntryCost,
        _money(BuyIn) as BuyIn,
        _money(Fees) as Fees,
        _money(Prize) as Prize,
        _money(Bounties) as Bounties,
        _money(TicketWon) as TicketWon
    )
from ReadSummaries
inner join sound using (TextIndex)
