-- The five cards that play, chosen as `score` chooses them: for each of the hand's Ranks in turn,
-- the lowest card of that rank that is left, or else the lowest wild card.

create macro _best_fives(card_rows) as table
    with results as (
        select distinct Strength, Ranks from main.Five
    ),

    usable as (
        select
            Problem,
            string_split(Ranks, '') as Letters,
            list_sort(list_filter(
                [Card1, Card2, Card3, Card4, Card5, Card6, Card7],
                lambda f: f is not null
                and (not ends_with(Hand, 'Flush') or f % 4 = FlushSuit or _is_wild(f))
            )) as Faces
        from _best_hands(card_rows)
        left join results using (Strength)
    ),

    naturals as (
        select
            Problem,
            list_filter(Faces, lambda f: _is_wild(f)) as Wilds,
            list_transform(range(1, 6), lambda place: list_filter(
                Faces, lambda f: not _is_wild(f) and starts_with(_card_name(f), Letters[place])
            )[len(list_filter(Letters[:place], lambda letter: letter = Letters[place]))]) as Found,
            Letters is not null as IsHand
        from usable
    )

    select
        Problem,
        case
            when IsHand then _spelt(list_transform(
                range(1, 6),
                lambda place: coalesce(Found[place], Wilds[place - list_count(Found[:place])])
            ))
        end as BestFive
    from naturals;

create macro _best_five(own, rest, is_split) as (
    with _given as (
        select _texts(own, rest) as _text
        where _is_plain(_text)
    ),

    _cards as (select * from _read_hands('_given', _holdem(), is_split, false))

    select _outcome(BestFive, _bad_cards(Problem)) from _best_fives('_cards')
);

-- The five cards that play, most telling first, such as 7c 7d 7h 8c 8s.
create macro best_five(cards) as _answer(_best_five('', cards, false));
create macro best_five(hole, board) as _answer(_best_five(hole, board, true));
