-- The twin of the measure Best Possible Strength, by Player.
select Player, max(Strength) as Value
from search_patterns
inner join Seven on SevenCards like Pattern
where Player is not null and (select Value from slicer_message) = ''
group by Player
