-- Every label has its row in Labels, as one of its kind.
select Made, FlushDraw, StraightDraw
from (select distinct Made, FlushDraw, StraightDraw from FlopHands) as used
left join Labels as hands on Made = hands.Label and hands.IsMade
left join Labels as flushes on FlushDraw = flushes.Label and flushes.IsFlushDraw
left join Labels as straights on StraightDraw = straights.Label and straights.IsStraightDraw
where hands.Label is null or flushes.Label is null or straights.Label is null
