-- Two players' hole cards and a board, and their equity before the flop.

create macro _matchup_problem(text, one, other, shared)
as coalesce(
    _one_deck_problem('equity'),
    _cards_problem(text, one || other || shared),
    _hole_size_problem(one, _holdem()),
    _hole_size_problem(other, _holdem()),
    _board_size_problem(shared, len(shared) > 0)
);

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
            _if(Whole is null, null, _matchup_problem(Whole, One, Other, Shared)) as Problem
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

create macro _renamed_hole(hole, suits)
as _holding(_renamed(hole[1], suits), _renamed(hole[2], suits));

-- As _matchup_keys in models/preflop.py.
create macro _matchup_key(first_hole, second_hole)
as list_min(list_transform(
    _suit_orders(),
    lambda suits: 52 * 52 * _renamed_hole(first_hole, suits) + _renamed_hole(second_hole, suits)
));

-- The MatchupKey of real hole cards a against b, to join Matchups.
create macro matchup_key(a, b)
as list_transform(_split_reading(a, b), lambda _read: case
    when _refuse(_matchup_problem(_read.text, _read.own, _read.rest, _faces(''))) is not null
        then null
    when _is_shown(_read.own || _read.rest) then _matchup_key(_read.own, _read.rest)::integer
end)[1];

-- The deal, with its Preflop equity if the board is empty, and the Message to raise, if any.
create macro _matchups(given) as table
    with keyed as (
        select *, _if(len(Shared) = 0, _matchup_key(One, Other), null) as Seated
        from _read_deals(given)
    )

    select
        One,
        Other,
        Shared,
        Equity as Preflop,
        coalesce(
            _bad_cards(Problem),
            _if(Seated is not null and MatchupKey is null, _missing('Matchups'), null)
        ) as Message
    from keyed
    left join main.Matchups on Seated = MatchupKey;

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
