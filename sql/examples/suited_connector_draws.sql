-- How often does each suited connector flop a draw?
select
    Class,
    round(weighted_avg((FlushDraw = 'Flush Draw')::integer, FlopHandEquiv), 4) as Flush,
    round(weighted_avg((StraightDraw = 'Open-Ended')::integer, FlopHandEquiv), 4) as OpenEnded,
    round(weighted_avg((StraightDraw = 'Gutshot')::integer, FlopHandEquiv), 4) as Gutshot
from FlopHands
semi join range_holdings('54s-AKs') using (Class)
group by Class
order by OpenEnded desc, Class desc;
