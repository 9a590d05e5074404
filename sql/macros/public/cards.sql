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

create macro _faces(cards)
as list_transform(
    regexp_extract_all(lower(cards::varchar), _token_pattern()),
    lambda token: coalesce(
        (nullif(instr(' ' || lower(_card_names()) || ' ', ' ' || token || ' '), 0) // 3)::integer,
        _face_of(token)
    )
);

-- The text beside its faces. It keeps a user's argument out of lambdas, which take no subquery.
create macro _reading(cards)
as list_transform([cards::varchar], lambda _text: { 'text': _text, 'faces': _faces(_text) });

create macro _known(faces) as list_filter(faces, lambda face: face <= 52);

create macro _mask_of(faces)
as coalesce(list_bit_or(list_transform(faces, lambda m: _card_bit(m))), 0);

create macro _spelt(faces)
as array_to_string(list_transform(faces, lambda n: _card_name(n)), ' ');

create macro _card_name(face) as substr(_card_names(), 3 * face + 1, 2);

-- Two cards as the tables spell them: AhKd.
create macro _hole_name(faces) as _card_name(list_max(faces)) || _card_name(list_min(faces));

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

create macro _class_of(high, low)
as left(_card_name(high), 1) || left(_card_name(low), 1)
|| case when high // 4 = low // 4 then '' when high % 4 = low % 4 then 's' else 'o' end;

-- The ranks of each suit as a list that sorts: how many there are, then each, highest first.
create macro _suit_groups(faces)
as list_transform(
    list_transform([0, 1, 2, 3], lambda suit: list_filter(faces, lambda f: f % 4 = suit)),
    lambda suited: [len(suited)] || list_reverse_sort(list_transform(suited, lambda f: f // 4 + 2))
);

create macro _omaha_class_of(faces)
as array_to_string(
    list_transform(list_reverse_sort(_suit_groups(faces)), lambda grouped: format(
        _if(grouped[1] > 1, '({})', '{}'), coalesce(rank_letters(grouped[2:]), '')
    )),
    ''
);

create macro _class_problem(text, faces)
as coalesce(
    _cards_problem(text, faces),
    _hole_size_problem(faces, { 'hole_sizes': [2, 4], 'hole_words': 'two, or four in Omaha' }),
    _if(list_contains(faces, 52), 'a joker belongs to no class', null)
);

-- The Class of two hole cards, such as AKs, T9o or 77, or of four Omaha cards, such as (AK)(A5).
create macro hole_class(hole)
as list_transform(_reading(hole), lambda _read: case
    when _refuse(_class_problem(_read.text, _read.faces)) is not null then null
    when _read.text is null or not _is_shown(_read.faces) then null
    when len(_read.faces) = 2 then _class_of(list_max(_read.faces), list_min(_read.faces))
    else _omaha_class_of(_read.faces)
end)[1];
