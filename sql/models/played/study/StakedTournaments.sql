-- StakedTournaments: the rows of PlayedTournaments, with what the filters of hands ask for,
-- and what ROI and the share in the money add up.
select
    *,
    StartedAt as PlayedAt,
    null::varchar as Player,
    false as IsAnonymous,
    EntryCost::varchar as Stake,
    if(Net is not null and BuyIn > 0, BuyIn, null) as SettledBuyIn,
    (Prize > 0)::integer as InTheMoney
from PlayedTournaments
