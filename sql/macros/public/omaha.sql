-- Omaha: the best of every two hole cards with every three of the board.

create macro _omaha_hands(given) as table
    with judged as (
        select
            OwnFaces,
            _known(RestFaces) as Shared,
            case
                when Whole is not null then coalesce(
                    _cards_problem(Whole, OwnFaces || RestFaces),
                    _split_size_problem(OwnFaces, RestFaces, _omaha(), false)
                )
            end as Problem,
            _if(Problem is null and _is_shown(OwnFaces), len(OwnFaces), 0) as OwnSize
        from _read_lists(given)
    ),

    picks as (
        select *
        from range(1, 7) as ones (H1)
        inner join range(1, 7) as twos (H2) on H1 < H2
        cross join range(1, 6) as threes (B1)
        inner join range(1, 6) as fours (B2) on B1 < B2
        inner join range(1, 6) as fives (B3) on B2 < B3
    ),

    omaha_fives as (
        select
            Problem,
            OwnFaces[H1] as Card1,
            OwnFaces[H2] as Card2,
            Shared[B1] as Card3,
            Shared[B2] as Card4,
            Shared[B3] as Card5,
            null::integer as Card6,
            null::integer as Card7
        from judged
        left join picks on H2 <= OwnSize and B3 <= len(Shared)
    )

    select any_value(Problem) as Fault, max(Strength) as Best, arg_max(Hand, Strength) as Category
    from _best_hands('omaha_fives');

create macro _of_omaha(wanted, hole, board) as (
    with _given as (
        select _texts(hole, board) as _text
        where _is_plain(_text)
    )

    select _outcome(columns(wanted), _bad_cards(Fault)) from _omaha_hands('_given')
);

-- The Strength of four, five or six hole cards, of which exactly two play, with three of the board.
-- Null before the flop.
create macro omaha_strength(hole, board) as _answer(_of_omaha('^Best$', hole, board));

-- The category of that Omaha hand.
create macro omaha_name(hole, board) as _answer(_of_omaha('^Category$', hole, board));
