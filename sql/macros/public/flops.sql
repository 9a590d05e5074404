-- Real cards, looked up in the tables that keep one flop for all its namings of the suits.

-- Each row of Flops under each Naming, which lists a real suit for each of the row's suits.
create macro _real_flops() as table
    select FlopIndex, Naming, _mask_of(list_transform(Faces, lambda f: _renamed(f, Naming))) as Mask
    from (select FlopIndex, _faces(kept.Flop) as Faces from main.Flops as kept) as parsed
    cross join unnest(_suit_orders()) as namings (Naming);

-- Own cards as ids, and the FlopMask, which is null if there is a Problem or a card is not known.
create macro _read_flops(given, has_hole) as table
    with judged as (
        select
            *,
            case
                when Whole is not null then coalesce(
                    _cards_problem(Whole, OwnFaces || RestFaces),
                    _if(has_hole, _hole_size_problem(OwnFaces, _holdem()), null),
                    _flop_size_problem(RestFaces)
                )
            end as Problem
        from _read_lists(given)
    )

    select
        Problem,
        OwnFaces,
        case
            when Whole is not null and Problem is null and _is_shown(OwnFaces)
                then _mask_of(_known(RestFaces))
        end as FlopMask
    from judged;

create macro _flop_hands(given) as table
    with renamed as (
        select
            Problem,
            FlopIndex,
            list_transform(OwnFaces, lambda f: f // 4 * 4 + list_position(Naming, f % 4) - 1)
                as Faces
        from _read_flops(given, true)
        left join _real_flops() on FlopMask = Mask
    )

    -- Of the namings that give this flop, at least one gives the holding that the table keeps.
    select
        any_value(Equity) as Found,
        coalesce(
            _bad_cards(any_value(Problem)),
            _if(count(renamed.FlopIndex) > 0 and Found is null, _missing('FlopHands'), null)
        ) as Message
    from renamed
    left join main.FlopHands as kept
        on renamed.FlopIndex = kept.FlopIndex and _hole_name(Faces) = kept.Hole;

create macro _flop_indexes(given) as table
    select any_value(FlopIndex) as Found, _bad_cards(any_value(Problem)) as Message
    from _read_flops(given, false)
    left join _real_flops() on FlopMask = Mask;

-- The FlopIndex of three real cards, to join Flops or FlopHands.
create macro flop_index(flop) as _answer((
    with _given as (
        select _texts('', flop) as _text
        where _is_plain(_text)
    )

    select _outcome(Found, Message) from _flop_indexes('_given')
));

-- The exact equity of two hole cards on a flop against one random hand, from FlopHands.
create macro equity_vs_random(hole, flop) as _answer((
    with _given as (
        select _texts(hole, flop) as _text
        where _is_plain(_text)
    )

    select _outcome(Found, Message) from _flop_hands('_given')
));
