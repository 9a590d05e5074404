-- Each class has all its holdings, and each holding a mask of its own two cards.
select Class, count(distinct CardMask) filter (where IsOwnMask) as Found
from (
    select *, CardMask = _card_bit(CardId1) + _card_bit(CardId2) as IsOwnMask from Holdings
) as masked
group by rollup (Class)
having Found != case right(Class, 1)
    when 's' then 4
    when 'o' then 12
    else _if(Class is null, _choose(52, 2), 6)
end
