-- How does my range hit this flop?
select made_hand(Hole, 'Kh 7h 2c') as Made, sum(Weight) as Combinations
from range_holdings('77+,AJs+,KQs,AQo+', dead := 'Kh 7h 2c')
group by Made
order by Combinations desc, Made asc;
