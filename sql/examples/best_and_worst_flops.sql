-- Which flops are the best and the worst for AKo, against one random hand?
select ExampleHole, ExampleFlop, Made, round(Equity, 5) as Share
from FlopHands
inner join Flops using (FlopIndex)
where Class = 'AKo'
qualify
    row_number() over (order by Equity desc, FlopHandIndex asc) <= 3
    or row_number() over (order by Equity, FlopHandIndex) <= 3
order by Equity desc, FlopHandIndex asc;
