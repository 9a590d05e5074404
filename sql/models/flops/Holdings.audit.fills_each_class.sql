-- Each class has all its holdings, and each holding a mask of its own two cards.
with regrouped as (
    select Class, count(distinct CardMask) as Found
    from Holdings
    where CardMask = _card_bit(CardId1) + _card_bit(CardId2)
    group by Class
)

select Class, Found, Combinations
from HoleCards
left join regrouped using (Class)
where Found is distinct from Combinations
