-- The twin of the measure Best Possible Hand of Five Cards.
select max(Hand) as Value
from best_possible_strength_of_five_cards as best
inner join Five on Strength = best.Value
