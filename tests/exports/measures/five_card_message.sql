-- The twin of the measure Five Card Message, for the cards in picked.
select if(count(*) > 5, 'Pick at most 5 cards', '') as Value
from Cards
where list_contains(getvariable('picked'), Card)
