-- From card ids to the two lookups. An id is 4 * (rank - 2) + suit; 52 is a joker, null no card.

create macro _rank_of(face) as face // 4 + 2;

create macro _is_wild(face) as _wild_count() > 0 and (face = 52 or _rank_of(face) = _wild_rank());

-- A card's share of a rank key, of a CardMask, and of a count with four bits a suit.
create macro _card_key(face) as coalesce(_rank_key(_if(_is_wild(face), 15, _rank_of(face))), 0);

create macro _card_bit(face) as coalesce(1::bigint << face, 0);

create macro _suit_tally(face)
as coalesce(_if(_is_wild(face), '0x1111'::integer, 1 << 4 * (face % 4)), 0);

create macro _in_tally(tally, suit) as (tally >> 4 * suit) & 15;

-- A bit for each suit of five cards or more: counting up from three sets its top bit at the fifth.
create macro _fifths(tally) as (tally + '0x3333'::integer) & '0x8888'::integer;

create macro _key_of(faces)
as coalesce(list_sum(list_transform(faces, lambda f: _card_key(f))), 0)::bigint;

create macro _in_suit(faces, suit) as list_filter(faces, lambda g: g % 4 = suit or _is_wild(g));

-- The FlushKey of the last suit among these fifths, or null if there is none.
create macro _flush_key(faces, fifths)
as case when fifths > 0 then _key_of(_in_suit(faces, floor(log2(fifths))::integer // 4)) end;
