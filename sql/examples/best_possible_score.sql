-- I have seen 7c 8d 9c Kc 2h. What is the best that seven cards can still be?
-- As the DAX model's slicer does, search once with no flush suit, and once for each suit.
with patterns as (
    select search_pattern('7c 8d 9c Kc 2h', Suit) as Pattern
    from (values (null), ('c'), ('d'), ('h'), ('s')) as suits (Suit)
)

select max(Score) as BestScore, arg_max(Description, Strength) as BestHand
from Seven
inner join patterns on SevenCards like Pattern;
