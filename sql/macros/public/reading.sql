-- From a hand's text to a column a card. Lists are slow, so the usual spellings avoid them.

create macro _is_usual(text, how_many)
as regexp_full_match(text, '([2-9TJQKA][cdhs] ?)' || how_many);

-- Up to eight letters as one number, the last in its lowest byte: quicker to cut up than text.
create macro _bytes_of(text) as encode(text)::bit::bigint;

-- A card id is the sum of its two letters' worths, which are listed by character code.
create macro _letter_worths() as _letter_worths_text()::integer[];

create macro _face_in(bytes, worths, from_end)
as worths[(bytes >> 16 * from_end + 8) & 255] + worths[(bytes >> 16 * from_end) & 255];

create macro _reading_problem(text, own, rest, game, is_split, needs_flop)
as coalesce(
    _cards_problem(text, own || rest),
    _if(is_split, _split_size_problem(own, rest, game, needs_flop), _hand_size_problem(rest, game))
);

-- The known cards of a good hand, or null if its hole cards are not. In a hand that is not split,
-- the first two cards stand for the hole cards.
create macro _held(own, rest, is_split)
as case
    when is_split and len(own) = 0 then null
    when _is_shown(_if(is_split, own, rest[:2])) then _known(own || rest)
end;

-- The cards with no spaces, if their spelling is usual.
create macro _packed(own, rest, is_split)
as case
    when not is_split then _if(_is_usual(rest, '{5,7}'), replace(rest, ' ', ''), null)
    when _is_usual(own, '{2}') and _is_usual(rest, '{3,5}') then replace(own || rest, ' ', '')
end;

-- The CTE named `given` has _text: the hole cards and the board if `is_split`, else '' and a hand.
-- It gives Card1 to Card7, hole cards first: all null if there is a Problem or one is not known.
create macro _read_hands(given, game, is_split, needs_flop) as table
    with packed as (
        select
            _text.own as OwnText,
            _text.rest as RestText,
            _packed(OwnText, RestText, is_split) as Packed
        from query_table(given)
    ),

    halved as (
        select
            OwnText,
            RestText,
            strlen(Packed) // 2 as Size,
            _bytes_of(substr(Packed, 1, 8)) as Head,
            _bytes_of(substr(Packed, 9, 6)) as Tail,
            _letter_worths() as Worths
        from packed
    ),

    quickly_read as (
        select
            OwnText,
            RestText,
            Size,
            _face_in(Head, Worths, 3) as Quick1,
            _face_in(Head, Worths, 2) as Quick2,
            _face_in(Head, Worths, 1) as Quick3,
            _face_in(Head, Worths, 0) as Quick4,
            _face_in(Tail, Worths, 0) as Quick5,
            _face_in(Tail, Worths, 1) as Quick6,
            _face_in(Tail, Worths, 2) as Quick7
        from halved
    ),

    checked as (
        select
            *,
            case
                when OwnText is null or RestText is null then true
                when Size is null or Size > game['most_cards'] then false
                when _deck_count() > 1
                    then
                        _excess([Quick1, Quick2, Quick3, Quick4, Quick5, Quick6, Quick7][:Size])
                        is null
                else _are_distinct(
                    _card_bit(Quick1) | _card_bit(Quick2) | _card_bit(Quick3) | _card_bit(Quick4)
                    | _card_bit(Quick5) | _card_bit(Quick6) | _card_bit(Quick7),
                    Size
                )
            end as IsRead
        from quickly_read
    ),

    parsed as (
        select
            *,
            case when IsRead then null when is_split then _faces(OwnText) else [] end as OwnFaces,
            _if(IsRead, null, _faces(RestText)) as RestFaces
        from checked
    ),

    judged as (
        select
            *,
            case
                when not IsRead then _reading_problem(
                    OwnText || ',' || RestText, OwnFaces, RestFaces, game, is_split, needs_flop
                )
            end as Problem
        from parsed
    ),

    held as (
        select
            *,
            _if(IsRead or Problem is not null, null, _held(OwnFaces, RestFaces, is_split)) as Held
        from judged
    )

    select
        Problem,
        _if(IsRead, Quick1, Held[1]) as Card1,
        _if(IsRead, Quick2, Held[2]) as Card2,
        _if(IsRead, Quick3, Held[3]) as Card3,
        _if(IsRead, Quick4, Held[4]) as Card4,
        _if(IsRead, Quick5, Held[5]) as Card5,
        _if(IsRead, Quick6, Held[6]) as Card6,
        _if(IsRead, Quick7, Held[7]) as Card7
    from held;

create macro _texts(own, rest) as { 'own': own::varchar, 'rest': rest::varchar };

-- For macros whose own work outweighs the reading: both texts as lists. Whole is null if either is.
create macro _read_lists(given) as table
    select
        _text.own || ',' || _text.rest as Whole,
        _faces(_text.own) as OwnFaces,
        _faces(_text.rest) as RestFaces
    from query_table(given);
