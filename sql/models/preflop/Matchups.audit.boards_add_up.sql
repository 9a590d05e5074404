-- Wins, ties and losses are each counted on their own, and must add up to every board.
select ExampleHole, ExampleOpponentHole, Wins, Ties, Losses
from Matchups
where Wins + Ties + Losses != _choose(48, 5) or least(Wins, Ties, Losses) < 0
