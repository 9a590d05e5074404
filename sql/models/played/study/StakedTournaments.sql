-- StakedTournaments: the rows of PlayedTournaments, with what the filters of hands ask for.
select
    *,
    StartedAt as PlayedAt,
    null::varchar as Player,
    false as IsAnonymous,
    (BuyIn / Entries)::decimal(18, 2)::varchar as Stake
from PlayedTournaments
