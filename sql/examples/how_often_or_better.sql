-- How often does a seven-card hand reach each category or a better one?
select
    Hand,
    Probability,
    sum(Count) over (order by HandOrder desc) / sum(Count) over () as AtLeast
from HandCounts
inner join Hands using (Hand)
where Size = 7
order by HandOrder desc;
