-- Scoring text, by the two lookups. Each macro takes a hand, or two hole cards and a board.

-- _strength is _strength_by_slot where the deck allows it, and else this: see warehouse/macros.py.
create macro _strength_by_join(own, rest, is_split, is_strict) as _answer((
    with _given as (
        select _texts(own, rest) as _text
        where _is_plain(_text)
    ),

    _cards as (select * from _read_hands('_given', _holdem(), is_split, false))

    select _outcome(Strength, _if(is_strict, _bad_cards(Problem), null)) from _best_hands('_cards')
));

-- Strength: higher wins, and equal is a true tie. Null for under five known cards. Like the
-- other hand macros, it raises an error on a bad hand.
create macro hand_strength(cards) as _strength('', cards, false, true);
create macro hand_strength(hole, board) as _strength(hole, board, true, true);

-- Like hand_strength, but null for a bad hand too; hand_problem says why.
create macro try_hand_strength(cards) as _strength('', cards, false, false);
create macro try_hand_strength(hole, board) as _strength(hole, board, true, false);

-- The DAX model's Score. To compare hands, use hand_strength.
create macro hand_score(cards) as _scores()[hand_strength(cards)];
create macro hand_score(hole, board) as _scores()[hand_strength(hole, board)];

-- The category, such as Full House.
create macro hand_name(cards) as _hand_names()[hand_strength(cards)];
create macro hand_name(hole, board) as _hand_names()[hand_strength(hole, board)];

-- The category's HandOrder, for "or better": 1 is High Card.
create macro hand_order(cards) as _hand_orders()[hand_strength(cards)];
create macro hand_order(hole, board) as _hand_orders()[hand_strength(hole, board)];

-- The hand as a dealer says it, such as Full House, sevens over eights.
create macro hand_description(cards) as _descriptions()[hand_strength(cards)];
create macro hand_description(hole, board) as _descriptions()[hand_strength(hole, board)];
