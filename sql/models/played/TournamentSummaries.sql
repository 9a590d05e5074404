-- TournamentSummaries: one row per summary that has no problem.
select
    * replace (
        _money(BuyIn) as BuyIn,
        _money(Fees) as Fees,
        _money(Prize) as Prize,
        _money(Bounties) as Bounties,
        _money(TicketWon) as TicketWon
    )
from ReadSummaries
inner join (select TextIndex, PlayedAt as StartedAt from JudgedHands where IsSound) as sound
    using (TextIndex)
inner join (select TextIndex, HandKey from KeptTexts) as kept using (TextIndex)
