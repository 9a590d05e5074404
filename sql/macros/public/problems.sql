-- What can be wrong with cards. The `_says_` constants are the templates of cards/problems.py.
-- Each `_problem` macro gives the words, or null if all is well.

create macro _copies(face)
as case
    when face > 52 then 1000
    when face = 52 then _joker_count()
    when face // 4 + 2 < _lowest_rank() then 0
    else _deck_count()
end;

create macro _are_distinct(mask, count) as bit_count(mask) = count and mask & _foreign_bits() = 0;

-- The first card that appears more often than the deck holds it.
create macro _excess(faces)
as case
    when not _are_distinct(_mask_of(faces), len(faces))
        then list_filter(
            list_sort(list_distinct(faces)),
            lambda held: len(list_filter(faces, lambda other: other = held)) > _copies(held)
        )[1]
end;

create macro _quoted(word) as '''' || left(word, 40) || _if(length(word) > 40, '…', '') || '''';

create macro _word_problem(word)
as format(
    case
        when regexp_full_match(word, '[0-9]+') then _says_bare_number()
        when regexp_matches(word, _class_pattern()) then _says_class()
        else _says_not_a_card()
    end,
    _quoted(word)
);

create macro _excess_problem(face)
as format(
    case
        when _copies(face) = 0 and face = 52 then _says_no_joker()
        when _copies(face) = 0 then _says_too_low()
        when _copies(face) = 1 then _says_repeated()
        else _says_too_often()
    end,
    _card_name(face),
    _copies(face)
);

-- Why the text, which parses to these faces, is not cards that can be dealt together.
create macro _cards_problem(text, faces)
as case
    when list_contains(faces, 55)
        then list_transform(
            list_filter(
                regexp_extract_all(text, _word_pattern()),
                lambda word: list_contains(_faces(word), 55)
            ),
            lambda word: _word_problem(word)
        )[1]
    else list_transform([_excess(faces)], lambda culprit: _excess_problem(culprit))[1]
end;

-- A word such as `folded` or `??` makes too few cards an unknown hand, and not a mistake.
create macro _is_shown(faces) as not list_contains(faces, 54);

create macro _is_not_of(faces, sizes)
as len(_known(faces)) > list_max(sizes)
or (_is_shown(faces) and not list_contains(sizes, len(faces)));

-- `game` is one of the constants made from cards/games/, such as _holdem().
create macro _hole_size_problem(faces, game)
as case
    when _is_not_of(faces, game['hole_sizes'])
        then format(_says_hole_size(), len(_known(faces)), game['hole_words'])
end;

create macro _board_size_problem(faces, needs_flop)
as case
    when len(_known(faces)) > 5 then format(_says_board_size(), len(_known(faces)))
    when needs_flop and _is_shown(faces) and len(faces) < 3 then format(_says_no_flop(), len(faces))
end;

create macro _flop_size_problem(faces)
as _if(_is_not_of(faces, [3]), format(_says_flop_size(), len(_known(faces))), null);

create macro _hand_size_problem(faces, game)
as case
    when len(_known(faces)) > game['most_cards']
        then format(_says_too_many(), len(_known(faces)), game['most_words'])
end;

-- Unless it `needs_flop`, a hand that ended early, or was never dealt, is no mistake.
create macro _split_size_problem(hole, board, game, needs_flop)
as coalesce(
    _if(needs_flop or len(hole) > 0, _hole_size_problem(hole, game), null),
    _board_size_problem(board, needs_flop)
);

create macro _one_deck_problem(what)
as _if(_deck_count() > 1 or _wild_count() > 0, format(_says_one_deck(), what, 'this deck'), null);

create macro _split_reading(hole, board)
as list_transform(
    list_filter([[hole::varchar, board::varchar]], lambda _texts: list_count(_texts) = 2),
    lambda _texts: {
        'text': _texts[1] || ',' || _texts[2], 'own': _faces(_texts[1]), 'rest': _faces(_texts[2])
    }
);

-- Why the hand is bad, or null if it is not. Fewer than five known cards are no problem.
create macro hand_problem(cards)
as list_transform(_reading(cards), lambda _read: coalesce(
    _cards_problem(_read.text, _read.faces), _hand_size_problem(_read.faces, _holdem())
))[1];

create macro hand_problem(hole, board)
as list_transform(_split_reading(hole, board), lambda _read: coalesce(
    _cards_problem(_read.text, _read.own || _read.rest),
    _split_size_problem(_read.own, _read.rest, _holdem(), false)
))[1];
