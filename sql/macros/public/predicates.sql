-- A test for each category.

-- Whether the hand's category is Royal Flush.
create macro is_royal_flush(cards) as hand_name(cards) = 'Royal Flush';
create macro is_royal_flush(hole, board) as hand_name(hole, board) = 'Royal Flush';

-- Whether the hand's category is Straight Flush.
create macro is_straight_flush(cards) as hand_name(cards) = 'Straight Flush';
create macro is_straight_flush(hole, board) as hand_name(hole, board) = 'Straight Flush';

-- Whether the hand's category is Four of a Kind.
create macro is_four_of_a_kind(cards) as hand_name(cards) = 'Four of a Kind';
create macro is_four_of_a_kind(hole, board) as hand_name(hole, board) = 'Four of a Kind';

-- Whether the hand's category is Full House.
create macro is_full_house(cards) as hand_name(cards) = 'Full House';
create macro is_full_house(hole, board) as hand_name(hole, board) = 'Full House';

-- Whether the hand's category is Flush.
create macro is_flush(cards) as hand_name(cards) = 'Flush';
create macro is_flush(hole, board) as hand_name(hole, board) = 'Flush';

-- Whether the hand's category is Straight.
create macro is_straight(cards) as hand_name(cards) = 'Straight';
create macro is_straight(hole, board) as hand_name(hole, board) = 'Straight';

-- Whether the hand's category is Three of a Kind.
create macro is_three_of_a_kind(cards) as hand_name(cards) = 'Three of a Kind';
create macro is_three_of_a_kind(hole, board) as hand_name(hole, board) = 'Three of a Kind';

-- Whether the hand's category is Two Pair.
create macro is_two_pair(cards) as hand_name(cards) = 'Two Pair';
create macro is_two_pair(hole, board) as hand_name(hole, board) = 'Two Pair';

-- Whether the hand's category is Pair.
create macro is_pair(cards) as hand_name(cards) = 'Pair';
create macro is_pair(hole, board) as hand_name(hole, board) = 'Pair';
