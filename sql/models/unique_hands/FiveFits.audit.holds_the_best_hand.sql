-- Every hand fits the category that it scores as.
select FiveCards, Hand
from Five
anti join FiveFits using (FiveIndex, Hand)
