-- For results in played hands.

-- An aggregate: big blinds per 100 hands, from NetBigBlinds or ExpectedNetBigBlinds.
create macro per_100(big_blinds) as 100 * avg(big_blinds);
