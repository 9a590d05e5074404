-- What was put in and added is the pot, and so is what was collected with the fees. Only a
-- cash-out can leave some of it uncollected.
select HandKey, Pot, sum(PutIn) as AllPutIn, sum(Collected) as AllCollected
from PlayedHands
left join PlayedSeats using (HandKey)
group by HandKey, Pot, Added, Fees
having
    AllPutIn + Added is distinct from Pot
    or AllCollected + Fees > Pot
    or (AllCollected + Fees < Pot and not bool_or(CashedOut))
