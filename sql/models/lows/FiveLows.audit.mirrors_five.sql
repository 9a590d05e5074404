-- Each row of Five is here, with its weight.
select FiveCards
from Five
anti join FiveLows using (FiveIndex, FiveCards, FiveEquiv)
