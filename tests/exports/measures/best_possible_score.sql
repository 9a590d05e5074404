-- The twin of the measure Best Possible Score, by Player.
select Player, max(Score) as Value
from best_possible_strength as best
inner join Five on Strength = best.Value
group by Player
