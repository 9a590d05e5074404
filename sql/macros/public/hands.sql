-- Scoring text, by the two lookups.

-- The known cards; null for a bad hand, or one whose hole cards, the first two, are not known.
create macro _scorable(faces)
as case
    when list_max(faces) < 55 and list_max(faces[:2]) <= 52 and len(_known(faces)) <= 7
        then _known(faces)
end;

create macro _face_at(text, is_usual, faces, place)
as case
    when not is_usual then faces[place]
    when strlen(text) > 3 * place - 2 then instr(_card_names(), substr(text, 3 * place - 2, 2)) // 3
end;

-- Lists are slow, so the usual spelling goes straight to seven columns.
create macro _card_columns(cards) as table
    select
        _face_at(_text, _is_usual, _held, 1) as _1,
        _face_at(_text, _is_usual, _held, 2) as _2,
        _face_at(_text, _is_usual, _held, 3) as _3,
        _face_at(_text, _is_usual, _held, 4) as _4,
        _face_at(_text, _is_usual, _held, 5) as _5,
        _face_at(_text, _is_usual, _held, 6) as _6,
        _face_at(_text, _is_usual, _held, 7) as _7
    from (
        select _text, case when not _is_usual then _scorable(_parsed) end as _held, _is_usual
        from (
            select
                _text,
                regexp_full_match(_text, '[2-9TJQKA][cdhs]( [2-9TJQKA][cdhs]){4,6}') as _is_usual,
                case when not _is_usual then _faces(_text) end as _parsed
            from (
                select cards::varchar as _text
                where _is_plain(_text)
            ) as given
        ) as matched
    ) as parsed;

create macro _hand_keys(cards) as table
    select
        case
            when _count is null or _count > _most_cards() then null
            when bit_count(_bits) = _count and _bits & _foreign_bits() = 0 then _sum
            when _excess(_known([_1, _2, _3, _4, _5, _6, _7])) is null then _sum
        end as _rank_sum,
        case
            when _fifth > 0 and _rank_sum is not null
                then _key_of(_in_suit([_1, _2, _3, _4, _5, _6, _7], log2(_fifth)::integer // 4))
        end as _flush_sum
    from (
        select
            *,
            _card_key(_1) + _card_key(_2) + _card_key(_3) + _card_key(_4)
            + _card_key(_5) + _card_key(_6) + _card_key(_7) as _sum,
            -- Counting up from three in each suit sets its top bit at the fifth card.
            (
                '0x3333'::integer + _suit_tally(_1) + _suit_tally(_2) + _suit_tally(_3)
                + _suit_tally(_4) + _suit_tally(_5) + _suit_tally(_6) + _suit_tally(_7)
            ) & '0x8888'::integer as _fifth,
            _card_bit(_1) | _card_bit(_2) | _card_bit(_3) | _card_bit(_4)
            | _card_bit(_5) | _card_bit(_6) | _card_bit(_7) as _bits,
            case when _7 >= 0 then 7 when _6 >= 0 then 6 when _5 >= 0 then 5 end as _count
        from _card_columns(cards)
    ) as tallied;

create macro _best_hand(cards) as table
    select
        greatest(ranks.Strength, flush.Strength) as _strength,
        _if(flush.Strength = _strength, flush.Score, ranks.Score) as _score,
        _if(flush.Strength = _strength, flush.Hand, ranks.Hand) as _name,
        greatest(ranks.HandOrder, flush.HandOrder) as _order
    from _hand_keys(cards)
    left join RankLookup as ranks on _rank_sum = RankKey
    left join FlushLookup as flush on _flush_sum = FlushKey;

-- Like hand_strength, but null for a bad hand too; hand_problem says why.
create macro try_hand_strength(cards) as (select _strength from _best_hand(cards));

-- Strength: higher wins, and equal is a true tie. Null for under five known cards. Like the
-- other hand macros, it raises an error on a bad hand.
create macro hand_strength(cards)
as coalesce(try_hand_strength(cards), _refuse(hand_problem(cards)));

-- The DAX model's Score. It ignores kickers: compare hands by hand_strength instead.
create macro hand_score(cards)
as coalesce((select _score from _best_hand(cards)), _refuse(hand_problem(cards)));

-- The category, such as Full House.
create macro hand_name(cards)
as coalesce((select _name from _best_hand(cards)), _refuse(hand_problem(cards))::varchar);

-- The category's HandOrder, for "or better": 1 is High Card.
create macro hand_order(cards)
as coalesce((select _order from _best_hand(cards)), _refuse(hand_problem(cards)));

-- Whether the hand's category is Royal Flush.
create macro is_royal_flush(cards) as hand_name(cards) = 'Royal Flush';

-- Whether the hand's category is Straight Flush.
create macro is_straight_flush(cards) as hand_name(cards) = 'Straight Flush';

-- Whether the hand's category is Four of a Kind.
create macro is_four_of_a_kind(cards) as hand_name(cards) = 'Four of a Kind';

-- Whether the hand's category is Full House.
create macro is_full_house(cards) as hand_name(cards) = 'Full House';

-- Whether the hand's category is Flush.
create macro is_flush(cards) as hand_name(cards) = 'Flush';

-- Whether the hand's category is Straight.
create macro is_straight(cards) as hand_name(cards) = 'Straight';

-- Whether the hand's category is Three of a Kind.
create macro is_three_of_a_kind(cards) as hand_name(cards) = 'Three of a Kind';

-- Whether the hand's category is Two Pair.
create macro is_two_pair(cards) as hand_name(cards) = 'Two Pair';

-- Whether the hand's category is Pair.
create macro is_pair(cards) as hand_name(cards) = 'Pair';
