-- Scoring with no subquery, since DuckDB runs a join as a cross product if its condition holds one.
-- A hand becomes a CardMask, and that a slot in a constant made from RankLookup and FlushLookup.
-- A mask cannot hold a repeated or a wild card, so this is for the standard and the short deck.
--
-- Each step is a lambda over a list of one, which computes its fields once. The constants at the
-- end are stored by their values. Keep them out of lambdas, where reading one scans all of it.

create macro _usual_mask(packed)
as list_transform(
    list_transform(
        list_transform([packed], lambda p: {
            'size': strlen(p) // 2,
            'head': _bytes_of(left(p, 8)),
            'tail': _bytes_of(substr(p, 9, 6))
        }),
        lambda p: {
            'size': p['size'],
            'mask': _bit_in(p['head'], 3) | _bit_in(p['head'], 2) | _bit_in(p['head'], 1)
            | _bit_in(p['head'], 0) | _bit_in(p['tail'], 2) | _bit_in(p['tail'], 1)
            | _bit_in(p['tail'], 0)
        }
    ),
    lambda p: _if(_are_distinct(p['mask'], p['size']), p['mask'], null)
)[1];

create macro _bit_in(bytes, from_end) as _card_bit(_face_in(bytes, _letter_worths(), from_end));

create macro _any_mask(own, rest, is_split, is_strict)
as list_transform(
    list_transform(_split_reading(own, rest), lambda r: {
        'held': _held(r['own'], r['rest'], is_split),
        'problem': _reading_problem(r['text'], r['own'], r['rest'], _holdem(), is_split, false)
    }),
    lambda r: case
        when r['problem'] is not null then _if(is_strict, _refuse(r['problem']), null)
        when len(r['held']) > 4 then _mask_of(r['held'])
    end
)[1];

-- A mask has four bits a rank. These are the ranks of one suit, each as its lowest bit.
create macro _suit_in(mask, suit) as (mask >> suit) & '0x1111111111111'::bigint;

-- A ladder counts, in four bits a rank, the cards of that rank or higher. Its nth highest card has
-- as high a rank as there are counts of n or more: those that carry into their fourth bit here.
create macro _nth(ladder, n)
as bit_count((ladder + (8 - n) * '0x1111111111111'::bigint) & '0x8888888888888'::bigint)::bigint;

-- The place of seven ranks, lowest first, among all such sets: the combinatorial number system.
-- A two is 1, and no card is 0.
create macro _place(a, b, c, d, e, f, g)
as a
+ b * (b + 1) // 2
+ c * (c + 1) * (c + 2) // 6
+ d * (d + 1) * (d + 2) * (d + 3) // 24
+ e * (e + 1) * (e + 2) * (e + 3) * (e + 4) // 120
+ f * (f + 1) * (f + 2) * (f + 3) * (f + 4) * (f + 5) // 720
+ g * (g + 1) * (g + 2) * (g + 3) * (g + 4) * (g + 5) * (g + 6) // 5040;

-- Both take how many cards there are of each rank, in four bits a rank. The flushes come first:
-- their 13 bits stay distinct modulo 2 ** 13 - 1.
create macro _flush_slot(counts) as counts % 8191;

create macro _rank_slot(counts)
as list_transform(
    list_transform(
        list_transform([counts], lambda c: (16 * c - c % 15) // 15),
        lambda l: {
            'a': _nth(l, 7), 'b': _nth(l, 6), 'c': _nth(l, 5), 'd': _nth(l, 4),
            'e': _nth(l, 3), 'f': _nth(l, 2), 'g': _nth(l, 1)
        }
    ),
    lambda r: 8191 + _place(r['a'], r['b'], r['c'], r['d'], r['e'], r['f'], r['g'])
)[1];

-- Seven cards that hold a flush have no better hand outside its suit.
create macro _slot_of(mask)
as case
    when bit_count(_suit_in(mask, 0)) > 4 then _flush_slot(_suit_in(mask, 0))
    when bit_count(_suit_in(mask, 1)) > 4 then _flush_slot(_suit_in(mask, 1))
    when bit_count(_suit_in(mask, 2)) > 4 then _flush_slot(_suit_in(mask, 2))
    when bit_count(_suit_in(mask, 3)) > 4 then _flush_slot(_suit_in(mask, 3))
    else _rank_slot(_suit_in(mask, 0) + _suit_in(mask, 1) + _suit_in(mask, 2) + _suit_in(mask, 3))
end;

-- Where DuckDB cannot tell that the text is ASCII, as in a user's lambda, substr is far slower.
create macro _strength_by_slot(own, rest, is_split, is_strict)
as substring_grapheme(
    _slot_strengths(),
    list_transform(
        list_transform([_texts(own, rest)], lambda _given: coalesce(
            _usual_mask(_packed(_given['own'], _given['rest'], is_split)),
            _any_mask(_given['own'], _given['rest'], is_split, is_strict)
        )),
        lambda _mask: 4 * _slot_of(_mask) + 1
    )[1],
    4
)::bigint;

create macro _counts_in(RankKey)
as list_sum(list_transform(range(13), lambda r: _rank_count(RankKey, r + 2) << 4 * r))::bigint;

-- Each slot's Strength, in four characters.
create macro _slot_strengths() as (
    with slotted as (
        select _rank_slot(_counts_in(RankKey)) as Slot, Strength from RankLookup
        union all
        select _flush_slot(_counts_in(FlushKey)) as Slot, Strength from FlushLookup
    ),

    slots as (select unnest(generate_series(0, max(Slot))) as Slot from slotted)

    select string_agg(format('{:4}', coalesce(Strength, 0)), '' order by Slot)
    from slots
    left join slotted using (Slot)
);

-- The column that the pattern `wanted` matches, as a list by Strength, for any deck.
create macro _by_strength(wanted) as table
    with results as (
        select Strength, Hand, HandOrder, Score, Description from RankLookup
        union
        select Strength, Hand, HandOrder, Score, Description from FlushLookup
    ),

    strengths as (select unnest(generate_series(1, max(Strength))) as Strength from results)

    select list(columns(wanted) order by Strength)
    from strengths
    left join results using (Strength);

create macro _scores() as (select * from _by_strength('^Score$'));
create macro _hand_names() as (select * from _by_strength('^Hand$'));
create macro _hand_orders() as (select * from _by_strength('^HandOrder$'));
create macro _descriptions() as (select * from _by_strength('^Description$'));
