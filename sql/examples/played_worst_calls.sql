-- Which of my calls had the least equity for their price? They are heads-up, with cards to come.
-- A bet that covers me is not all mine to win, so the pot is at most the hand's.
select
    Street,
    streets.Board,
    Hole,
    round(Equity, 3) as Equity,
    round(ToCall / least(PotBefore + ToCall, hands.Pot), 3) as PotOdds,
    HandKey
from PlayedActions
inner join PlayedStreets as streets using (HandKey, Player, Street, PlayersLeft)
inner join PlayedSeats using (HandKey, Player, IsHero)
inner join PlayedHands as hands using (HandKey)
where IsHero and Action = 'Call' and PlayersLeft = 2 and Street != 'River' and Equity is not null
order by Equity - PotOdds, HandKey, Step
limit 20;
