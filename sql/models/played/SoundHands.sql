-- SoundHands: one row per hand whose best text has no problem.
select
    *,
    case when TournamentId is null then
        case Betting when 'No Limit' then 'NL ' when 'Pot Limit' then 'PL ' else 'FL ' end
        || concat_ws('/', _money(SmallBlind), _money(BigBlind))
    end as Stake
from JudgedHands
inner join KeptTexts using (TextIndex)
where IsSound and not IsSummary
