-- The twin of the measure Best Possible Score of Five Cards.
select max(Score) as Value
from best_possible_strength_of_five_cards as best
inner join Five on Strength = best.Value
