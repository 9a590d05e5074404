-- RealFlops: one row per real flop, with its cards' ids and its row of Flops.
select
    _card_bit(Board1) | _card_bit(Board2) | _card_bit(Board3) as FlopMask,
    _flop_index([Board1, Board2, Board3]) as FlopIndex,
    Board1::integer as Board1,
    Board2::integer as Board2,
    Board3::integer as Board3
from range(52) as highs (Board1)
inner join range(52) as middles (Board2) on Board1 > Board2
inner join range(52) as lows (Board3) on Board2 > Board3
