-- From real cards to the rows of Flops and FlopHands, which keep one deal for all its namings of
-- the suits. The indexes are computed and not looked up: DuckDB runs an inner join as a cross
-- product if its condition holds a subquery.

create macro _flop_number(one, two, three)
as 52 * 52 * greatest(one, two, three) + least(one, two, three)
+ 52 * (one + two + three - greatest(one, two, three) - least(one, two, three));

create macro _renamed_flop(flop, suits)
as _flop_number(_renamed(flop[1], suits), _renamed(flop[2], suits), _renamed(flop[3], suits));

-- Flops rise by their high, middle and low rank, here counted from 0. Three distinct ranks have
-- five rows, a pair has two, and trips one.
create macro _flops_below(high, middle, low)
as 5 * _choose(high, 3) + 2 * high * (high - 1) + high
+ 5 * _choose(middle, 2) + 2 * middle
+ _if(middle < high, 5, 2) * low;

-- The place of a flop among the rows of its ranks. Its cards are highest first.
create macro _suiting(high, middle, low)
as case
    when high % 4 != middle % 4 and high % 4 != low % 4 and middle % 4 != low % 4 then 1
    when high // 4 = middle // 4 or middle // 4 = low // 4 or high % 4 not in (middle % 4, low % 4)
        then 2
    when high % 4 != middle % 4 then 3
    when high % 4 != low % 4 then 4
    else 5
end;

create macro _flop_index(flop)
as list_transform(
    [list_reverse_sort(flop)],
    lambda f: _flops_below(f[1] // 4, f[2] // 4, f[3] // 4) + _suiting(f[1], f[2], f[3])
)[1]::integer;

-- The highest number that the flop and then the hole cards make in base 52, under any naming.
-- models/flops.py gives each row this number.
create macro _kept_flop_hand(hole, flop)
as list_max(list_transform(
    _suit_orders(),
    lambda suits: 52 * 52 * _renamed_flop(flop, suits) + _renamed_hole(hole, suits)
))::integer;

create macro _flop_problem(text, faces, flop)
as coalesce(
    _if(_is_standard_deck(), null, 'the flop tables need the standard deck'),
    _cards_problem(text, faces),
    _flop_size_problem(flop)
);

create macro _flop_hand_problem(text, hole, flop)
as coalesce(_flop_problem(text, hole || flop, flop), _hole_size_problem(hole, _holdem()));

-- The FlopIndex of three real cards, to join Flops or FlopHands.
create macro flop_index(flop)
as list_transform(_reading(flop), lambda _read: case
    when _refuse(_flop_problem(_read.text, _read.faces, _read.faces)) is not null then null
    when len(_known(_read.faces)) = 3 then _flop_index(_known(_read.faces))
end)[1];

-- The FlopHandIndex of two real hole cards on a real flop, to join FlopHands.
create macro flop_hand_index(hole, flop)
as list_transform(_split_reading(hole, flop), lambda _read: case
    when _refuse(_flop_hand_problem(_read.text, _read.own, _read.rest)) is not null then null
    when _is_flop_hand(_read.own, _read.rest) then _kept_flop_hand(_read.own, _known(_read.rest))
end)[1];

create macro _is_flop_hand(hole, flop) as _is_shown(hole) and len(_known(flop)) = 3;

create macro _flop_equities(given) as table
    with judged as (
        select
            *,
            _if(Whole is null, null, _flop_hand_problem(Whole, OwnFaces, RestFaces)) as Problem,
            _known(RestFaces) as Shared
        from _read_lists(given)
    ),

    keyed as (
        select
            Problem,
            case
                when Problem is null and _is_flop_hand(OwnFaces, Shared)
                    then _kept_flop_hand(OwnFaces, Shared)
            end as Wanted
        from judged
    )

    select
        Equity as Found,
        coalesce(
            _bad_cards(Problem),
            _if(Wanted is not null and Found is null, _missing('FlopHands'), null)
        ) as Message
    from keyed
    left join FlopHands on Wanted = FlopHandIndex;

-- The exact equity of two hole cards on a flop against one random hand, from FlopHands.
create macro equity_vs_random(hole, flop) as _answer((
    with _given as (
        select _texts(hole, flop) as _text
        where _is_plain(_text)
    )

    select _outcome(Found, Message) from _flop_equities('_given')
));
