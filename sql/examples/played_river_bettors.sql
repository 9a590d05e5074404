-- What did river bettors show in Hold'em, by their line from the flop on and the size of the bet?
with lines as (
    select
        HandKey,
        Player,
        string_agg(Line, ', ' order by length(Board)) as Line,
        arg_max(Made, length(Board)) as Made
    from PlayedStreets
    group by HandKey, Player
)

select
    Line,
    case when PotFraction < 0.5 then 'Small' when PotFraction <= 1 then 'Large' else 'Overbet' end
        as Size,
    Made,
    count(*) as Shown
from PlayedActions
inner join PlayedSeats using (HandKey, Player)
inner join lines using (HandKey, Player)
where Street = 'River' and Action = 'Bet' and Showed and Game = 'holdem'
group by all
order by Shown desc, Line asc, Size asc, Made asc;
