-- The twin of the measure Slicer Message, for the cards in the variables named as the slicers.
with picks as (
    select
        getvariable('YourHole') as Yours,
        getvariable('Opponent1Hole') as Firsts,
        getvariable('Opponent2Hole') as Seconds,
        getvariable('BoardCards') as Board,
        Yours || Firsts || Seconds || Board as Picked
)

select
    case
        when len(Yours) > 2 then 'Pick at most 2 hole cards (You)'
        when len(Firsts) > 2 then 'Pick at most 2 hole cards (Opponent 1)'
        when len(Seconds) > 2 then 'Pick at most 2 hole cards (Opponent 2)'
        when len(Board) > 5 then 'Pick at most 5 board cards'
        when len(Picked) > len(list_distinct(Picked)) then 'A card is picked twice'
        else ''
    end as Value
from picks
