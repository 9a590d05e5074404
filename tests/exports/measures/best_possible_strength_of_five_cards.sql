-- The twin of the measure Best Possible Strength of Five Cards.
select max(Strength) as Value
from search_patterns
inner join Five on FiveCards like Pattern
where Player is null and (select Value from five_card_message) = ''
