-- Scoring text, by the two lookups. Each macro takes a hand, or two hole cards and a board.

-- The outcome of the column of _best_hands that the pattern `wanted` matches.
create macro _of_hand(wanted, own, rest, is_split) as (
    with _given as (
        select _texts(own, rest) as _text
        where _is_plain(_text)
    ),

    _cards as (select * from _read_hands('_given', _holdem(), is_split, false))

    select _outcome(columns(wanted), _bad_cards(Problem)) from _best_hands('_cards')
);

-- Strength: higher wins, and equal is a true tie. Null for under five known cards. Like the
-- other hand macros, it raises an error on a bad hand.
create macro hand_strength(cards) as _answer(_of_hand('^Strength$', '', cards, false));
create macro hand_strength(hole, board) as _answer(_of_hand('^Strength$', hole, board, true));

-- Like hand_strength, but null for a bad hand too; hand_problem says why.
create macro try_hand_strength(cards) as _of_hand('^Strength$', '', cards, false)['answer'];
create macro try_hand_strength(hole, board) as _of_hand('^Strength$', hole, board, true)['answer'];

-- The DAX model's Score. To compare hands, use hand_strength.
create macro hand_score(cards) as _answer(_of_hand('^Score$', '', cards, false));
create macro hand_score(hole, board) as _answer(_of_hand('^Score$', hole, board, true));

-- The category, such as Full House.
create macro hand_name(cards) as _answer(_of_hand('^Hand$', '', cards, false));
create macro hand_name(hole, board) as _answer(_of_hand('^Hand$', hole, board, true));

-- The category's HandOrder, for "or better": 1 is High Card.
create macro hand_order(cards) as _answer(_of_hand('^HandOrder$', '', cards, false));
create macro hand_order(hole, board) as _answer(_of_hand('^HandOrder$', hole, board, true));

-- The hand as a dealer says it, such as Full House, sevens over eights.
create macro hand_description(cards) as _answer(_of_hand('^Description$', '', cards, false));
create macro hand_description(hole, board) as _answer(_of_hand('^Description$', hole, board, true));
