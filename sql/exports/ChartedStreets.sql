-- ChartedStreets: PlayedStreets, with each one's row of the export's PlayedSeats.
with seats as (
    select PlayedSeats.HandKey, PlayedSeats.Player, PlayedSeats.SeatId, PlayedPlayers.IsAlwaysKnown
    from PlayedSeats
    left join PlayedPlayers using (PlayerId)
    where PlayedSeats.SawFlop
)

select
    *,
    list_position(['Flop', 'Turn', 'River'], Street) as StreetOrder,
    if(Street = 'Flop' and Made is not null and (IsHero or IsAlwaysKnown), 1, null) as FlopTrial
from PlayedStreets
inner join seats using (HandKey, Player)
