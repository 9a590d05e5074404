-- A hand's actions add up to its pot, and to at most one player's uncalled bet besides.
with bet as (
    select HandKey, Player, sum(Amount) as Bet
    from PlayedActions
    group by HandKey, Player
)

select HandKey
from PlayedSeats
full join bet using (HandKey, Player)
where coalesce(Bet, 0) is distinct from PutIn
group by HandKey
having count(*) > 1 or bool_or(PutIn is null or coalesce(Bet, 0) < PutIn)
