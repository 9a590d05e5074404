-- A hand's actions follow on from each other, and add up to its pot and any uncalled bet.
with totals as (
    select HandKey, sum(Amount) as Bet, max(PotBefore + Amount) as LastPot
    from PlayedActions
    group by HandKey
)

select HandKey, Pot, Bet, LastPot
from totals
full join PlayedHands using (HandKey)
where (Added + Bet = LastPot and LastPot >= Pot) is not true
