-- MyFlops: one row per flop that a player saw, and per label that their class could have flopped.
-- It reads an export's PlayedStreets, PlayedSeats, PlayedPlayers, FlopHands and Labels.
with class_deals as (
    select Class, Made, FlushDraw, StraightDraw, sum(FlopHandEquiv) as Deals
    from FlopHands
    group by Class, Made, FlushDraw, StraightDraw
),

label_deals as (
    select Class, Deals, 'Made' as Kind, Made as Label from class_deals
    union all
    select Class, Deals, 'FlushDraw' as Kind, FlushDraw as Label from class_deals
    union all
    select Class, Deals, 'StraightDraw' as Kind, StraightDraw as Label from class_deals
),

chances as (
    select
        Class, Kind, Label, sum(Deals) / sum(sum(Deals)) over (partition by Class, Kind) as Chance
    from label_deals
    group by Class, Kind, Label
)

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
