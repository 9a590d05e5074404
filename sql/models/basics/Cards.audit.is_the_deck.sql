-- The cards add up to the deck.
select sum(Copies) as Found
from Cards
having Found is distinct from _deck_size()
