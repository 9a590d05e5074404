-- NamedHands: one row per hand that has this key or this number, which GGPoker puts letters before.
select HandKey
from PlayedHands
where
    if(
        ends_with(HandId, getvariable('hand')), -- Trimming every number would be slow.
        getvariable('hand') in (HandKey, HandId, ltrim(HandId, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')),
        getvariable('hand') = HandKey
    )
order by HandKey
