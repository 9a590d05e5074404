-- Hands: one row per category, weakest first in this deck's order.
select unnest(categories()) as Hand, generate_subscripts(categories(), 1)::integer as HandOrder
order by HandOrder
