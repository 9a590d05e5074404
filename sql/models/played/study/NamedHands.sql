-- NamedHands: one row per hand that has this key or this number, which GGPoker puts letters before.
select HandKey
from PlayedHands
where getvariable('hand') in (HandKey, HandId, ltrim(HandId, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'))
order by HandKey
