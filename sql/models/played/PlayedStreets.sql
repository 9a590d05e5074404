-- PlayedStreets: one row per player on a flop, turn or river that they saw.
with hands as (select TextIndex, HandKey, Board from SoundHands),

seats as (select SeatRow, Player, IsHero, Position from ReplayedSeats),

shares as (select StreetRow, Share as Equity from StreetShares)

select
    * replace (
        _street(Street) as Street,
        left(Board, 3 * Street + 5) as Board,
        _money(Pot) as Pot
    ),
    _stack(EffectiveStack)::double * 100 / nullif(ReplayedStreets.Pot, 0) as Spr
from ReplayedStreets
inner join hands using (TextIndex)
inner join seats using (SeatRow)
left join shares using (StreetRow)
left join StreetLabels using (StreetRow)
left join StreetStatistics using (StreetRow)
