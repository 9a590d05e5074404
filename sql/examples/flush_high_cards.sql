-- When seven cards make a flush, how high is it?
select
    Description,
    sum(SevenEquiv)::bigint as Count,
    Count / sum(sum(SevenEquiv)) over () as Probability
from Seven
where Hand = 'Flush'
group by Description
order by Count desc;
