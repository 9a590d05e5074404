-- Values: one row per value of the column `asked` among the Chosen, the commonest first.
-- A name that a site made up is not worth offering.
select
    columns(getvariable('asked'))::varchar as Value,
    count(*) as Count,
    getvariable('asked') != ['Player'] or not bool_and(IsAnonymous) as IsOffered
from Chosen
where columns(getvariable('asked')) is not null
group by all
order by Count desc, Value asc
