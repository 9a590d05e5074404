-- Hands: one row per category, weakest first in this deck's order.
with categories (Hand, UsualOrder, ShortDeckOrder) as (
    values
    ('High Card', 1, 1),
    ('Pair', 2, 2),
    ('Two Pair', 3, 3),
    ('Three of a Kind', 4, 4),
    ('Straight', 5, 5),
    ('Flush', 6, 7),
    ('Full House', 7, 6),
    ('Four of a Kind', 8, 8),
    ('Straight Flush', 9, 9),
    ('Royal Flush', 10, 10),
    ('Five of a Kind', 11, 11)
)

select Hand, if(_lowest_rank() = 6, ShortDeckOrder, UsualOrder) as HandOrder
from categories
where Hand != 'Five of a Kind' or _deck_count() > 1 or _wild_count() > 0
order by HandOrder
