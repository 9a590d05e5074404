-- Which part of my range has top pair or a flush draw? The answer is a range, for the turn.
select range_text(Hole, Weight) as Continuing
from range_on_board('77+,AJs+,KQs,AQo+', 'Kh 7h 2c')
where Made = 'Top Pair' or FlushDraw = 'Flush Draw';
