-- Which Omaha hands of each suit shape are the best and the worst, against one random hand?
select
    Suits,
    arg_max(Class, Equity) as Best,
    round(max(Equity), 4) as BestEquity,
    arg_min(Class, Equity) as Worst,
    round(min(Equity), 4) as WorstEquity,
    round(weighted_avg(Equity, Combinations), 4) as MeanEquity
from OmahaRanking
inner join OmahaHoleCards using (Class, Combinations)
group by Suits
order by BestEquity desc;
