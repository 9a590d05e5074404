-- Two players' hole cards and a board, and their equity before the flop.

-- One, Other and Shared as card ids: all null if there is a Problem, or a card is not known.
create macro _read_deals(given) as table
    with parsed as (
        select
            _text[1] || ',' || _text[2] || ',' || _text[3] as Whole,
            _faces(_text[1]) as One,
            _faces(_text[2]) as Other,
            _faces(_text[3]) as Shared
        from query_table(given)
    ),

    judged as (
        select
            *,
            case
                when Whole is not null then coalesce(
                    _one_deck_problem('equity'),
                    _cards_problem(Whole, One || Other || Shared),
                    _hole_size_problem(One, _holdem()),
                    _hole_size_problem(Other, _holdem()),
                    _board_size_problem(Shared, len(Shared) > 0)
                )
            end as Problem
        from parsed
    ),

    sifted as (
        select
            *,
            Whole is not null and Problem is null and _is_shown(One || Other)
            and len(_known(Shared)) not in (1, 2) as IsDeal
        from judged
    )

    select
        Problem,
        _if(IsDeal, One, null) as One,
        _if(IsDeal, Other, null) as Other,
        _if(IsDeal, _known(Shared), null) as Shared
    from sifted;

create macro _renamed(face, suits) as face // 4 * 4 + suits[face % 4 + 1];

create macro _holding(one, other) as 52 * greatest(one, other) + least(one, other);

-- As _matchup_keys in models/preflop.py.
create macro _matchup_key(first_hole, second_hole)
as list_min(list_transform(
    _suit_orders(),
    lambda suits: 52 * 52 * _holding(_renamed(first_hole[1], suits), _renamed(first_hole[2], suits))
    + _holding(_renamed(second_hole[1], suits), _renamed(second_hole[2], suits))
));

-- The deal, with its Preflop equity if the board is empty, and the Message to raise, if any.
create macro _matchups(given) as table
    with keyed as (
        select
            *,
            _if(len(Shared) = 0, _matchup_key(One, Other), null) as Seated,
            _if(len(Shared) = 0, _matchup_key(Other, One), null) as Swapped
        from _read_deals(given)
    )

    select
        One,
        Other,
        Shared,
        _if(Seated = MatchupKey, Equity, (Losses + Ties / 2) / (Wins + Ties + Losses)) as Preflop,
        coalesce(
            _bad_cards(Problem),
            _if(Seated is not null and MatchupKey is null, _missing('Matchups'), null)
        ) as Message
    from keyed
    left join main.Matchups on MatchupKey = greatest(Seated, Swapped);

create macro _or_unknown(cards)
as list_transform(_reading(cards), lambda _read: _if(len(_read.faces) = 0, '??', _read.text))[1];

-- As equity(a, b), but an empty text gives null.
create macro preflop_equity(a, b) as _answer((
    with _given as (
        select [_or_unknown(a), _or_unknown(b), ''] as _text
        where _is_plain(_text)
    )

    select _outcome(Preflop, Message) from _matchups('_given')
));
