-- The twin of the measure Best Possible Hand, by Player.
select Player, max(Hand) as Value
from best_possible_strength as best
inner join Five on Strength = best.Value
group by Player
