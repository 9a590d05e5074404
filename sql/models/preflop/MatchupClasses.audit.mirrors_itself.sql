-- Each class's wins are its opponent's losses, over every board of every pairing.
select one.Class, one.OpponentClass
from MatchupClasses as one
anti join MatchupClasses as other
    on
        one.Class = other.OpponentClass and one.OpponentClass = other.Class
        and one.Wins = other.Losses
        and one.Wins + one.Ties + one.Losses = other.Pairings * _choose(48, 5)
