-- MyFlops: one row per flop that a player saw, and per label that their class could have flopped.
-- It reads an export's PlayedStreets, PlayedSeats, PlayedPlayers and Labels, and FlopChances.
with chances as (select * from FlopChances)

select
    PlayedPlayers.PlayerName,
    PlayedSeats.Site,
    PlayedSeats.Game,
    PlayedSeats.Currency,
    PlayedSeats.Stake,
    PlayedSeats.PlayedAt,
    chances.Kind,
    chances.Label,
    Labels.LabelOrder,
    chances.Chance,
    chances.Label = case chances.Kind
        when 'Made' then PlayedStreets.Made
        when 'FlushDraw' then PlayedStreets.FlushDraw
        else PlayedStreets.StraightDraw
    end as Came
from PlayedStreets
inner join PlayedSeats using (SeatId)
inner join PlayedPlayers using (PlayerId)
inner join chances using (Class)
inner join Labels using (Label)
where PlayedStreets.FlopTrial = 1
