-- PlayedStreets: one row per player on a flop, turn or river that they saw.
select
    * replace (
        _street(Street) as Street,
        left(Board, 3 * Street + 5) as Board,
        _money(Pot) as Pot
    ),
    _stack(EffectiveStack)::double * 100 / nullif(ReplayedStreets.Pot, 0) as Spr
from ReplayedStreets
inner join (select TextIndex, HandKey, Board from SoundHands) as hands using (TextIndex)
inner join (select SeatRow, Player, IsHero, Position from ReplayedSeats) as seats using (SeatRow)
left join (select StreetRow, Share as Equity from StreetShares) as shares using (StreetRow)
left join StreetLabels using (StreetRow)
left join StreetStatistics using (StreetRow)
