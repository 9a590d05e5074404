-- SoundHands: one row per hand whose best text has no problem.
select
    *,
    case Betting when 'No Limit' then 'NL' when 'Pot Limit' then 'PL' else 'FL' end as Limits,
    concat_ws('/', _money(SmallBlind), _money(BigBlind)) as Blinds,
    if(TournamentId is null, Limits || ' ' || Blinds, null) as Stake
from JudgedHands
inner join KeptTexts using (TextIndex)
where IsSound and not IsSummary
