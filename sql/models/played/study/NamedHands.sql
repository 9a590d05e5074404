-- NamedHands: one row per hand that has this key or this number.
select HandKey
from PlayedHands
where getvariable('hand') in (HandKey, HandId)
order by HandKey
