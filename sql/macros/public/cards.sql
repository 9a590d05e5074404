-- Cards as text. The spellings and patterns come from cards/spellings.py, as constant macros.
-- A card is 4 * (rank - 2) + suit; 52 is a joker, 54 a card not known, and 55 no card at all.
-- `list_transform([x], lambda name: …)[1]` gives x a name, so that it is computed once.

create macro _meaning(spellings, meanings, spelt) as meanings[list_position(spellings, spelt)];

create macro _face_of(token)
as coalesce(
    4 * (_meaning(
        _rank_spellings(),
        _rank_meanings(),
        regexp_extract(token, _rank_first_pattern(), 1)
        || regexp_extract(token, _suit_first_pattern(), 2)
    ) - 2) + _meaning(
        _suit_spellings(),
        _suit_meanings(),
        regexp_extract(token, _rank_first_pattern(), 2)
        || regexp_extract(token, _suit_first_pattern(), 1)
    ),
    _meaning(_word_spellings(), _word_meanings(), token),
    55
);

create macro _tokens(cards) as regexp_extract_all(cards::varchar, _token_pattern());

create macro _faces(cards)
as list_transform(
    _tokens(lower(cards::varchar)),
    lambda token: coalesce(
        (nullif(instr(' ' || lower(_card_names()) || ' ', ' ' || token || ' '), 0) // 3)::integer,
        _face_of(token)
    )
);

-- The text beside its faces. It keeps a user's argument out of lambdas, which take no subquery.
create macro _reading(cards)
as list_transform([cards::varchar], lambda _text: { 'text': _text, 'faces': _faces(_text) });

create macro _known(faces) as list_filter(faces, lambda face: face <= 52);

create macro _card_name(face) as substr(_card_names(), 3 * face + 1, 2);

create macro _copies(face)
as case
    when face > 52 then 1000
    when face = 52 then _joker_count()
    when face // 4 + 2 < _lowest_rank() then 0
    else _deck_count()
end;

-- The first card that appears more often than the deck holds it.
create macro _excess(faces)
as list_filter(
    list_sort(list_distinct(faces)),
    lambda held: len(list_filter(faces, lambda other: other = held)) > _copies(held)
)[1];

create macro _token_problem(token)
as '''' || left(token, 40) || '''' || case
    when regexp_full_match(token, '[0-9]+')
        then ' is not a card: a rank needs its suit, and a number needs --notation'
    when regexp_matches(token, _class_pattern())
        then ' is a class of hands, not cards: give the suits'
    else ' is not a card: write a rank and a suit, such as Ah or 10♠'
end;

create macro _excess_problem(face)
as _card_name(face) || case
    when _copies(face) = 0 and face = 52 then ' is a joker, and this deck has none'
    when _copies(face) = 0 then ' is not in the short deck, which runs from six to ace'
    when _copies(face) = 1 then ' is repeated: the deck holds it once'
    else ' is repeated too often: the deck holds ' || _copies(face) || ' of it'
end;

-- Why the text, which parses to these faces, is not cards that can be dealt together; else null.
create macro _cards_problem(cards, faces)
as case
    when list_contains(faces, 55) then _token_problem(_tokens(cards)[list_position(faces, 55)])
    else list_transform([_excess(faces)], lambda culprit: _excess_problem(culprit))[1]
end;

create macro _size_problem(size)
as size || case
    when size > 5 and _wild_count() > 0
        then ' cards: a hand of more than five is not supported with wild cards'
    when size > 7
        then ' cards: a hand has at most seven'
end;

-- In a macro's subquery, a window function would run over one row and random() only once: both
-- silently wrong. DuckDB refuses them where a `where`, which this always passes, uses their alias.
create macro _is_plain(argument) as typeof(argument) is not null;

-- A failing cast raises only on the rows that reach it, which error() in a subquery does not.
create macro _refuse(problem) as ('bad cards: ' || problem)::integer;

create macro _checked_faces(cards)
as list_transform(
    _reading(cards),
    lambda _read: case
        when _refuse(_cards_problem(_read.text, _read.faces)) is null then _known(_read.faces)
    end
)[1];

-- The rank of each card in the order given: 2 to 14, or null for a joker.
create macro card_ranks(cards)
as list_transform(_checked_faces(cards), lambda card: nullif(card // 4 + 2, 15));

-- The suit of each card in the order given: c, d, h or s, or null for a joker.
create macro card_suits(cards)
as list_transform(_checked_faces(cards), lambda card: _if(card < 52, 'cdhs'[card % 4 + 1], null));

-- Why the hand is bad, or null if it is not. Fewer than five known cards are no problem.
create macro hand_problem(cards)
as list_transform(_reading(cards), lambda _read: coalesce(
    _cards_problem(_read.text, _read.faces),
    _size_problem(len(_known(_read.faces)))
))[1];
