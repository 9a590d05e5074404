-- The DAX model's slicer search, and looking up a preflop matchup.

create macro _suit_of(suit)
as coalesce(
    _meaning(_suit_spellings(), _suit_meanings(), lower(suit::varchar)),
    _refuse('''' || suit || ''' is not a suit: write c, d, h or s'),
    -1
);

-- A LIKE pattern for the rows of Five or Seven that hold these cards, with those of flush_suit
-- marked S. It finds the right rows, but their weights are not probabilities: use odds for those.
create macro search_pattern(cards, flush_suit := null)
as '%' || array_to_string(list_sort(list_transform(_checked_faces(cards), lambda _card: case
    when _is_wild(_card) then '**W%'
    else
        lpad((_card // 4 + 2)::varchar, 2, '.')
        || _if(_card % 4 = _suit_of(flush_suit), 'S%', 'N%')
end)), '');

create macro _renamed(face, suits) as face // 4 * 4 + suits[face % 4 + 1];

create macro _holding(one, other) as 52 * greatest(one, other) + least(one, other);

-- As matchup_keys in kernels/heads_up.py.
create macro _matchup_key(first_hole, second_hole)
as list_min(list_transform(
    _suit_orders(),
    lambda suits: 52 * 52 * _holding(_renamed(first_hole[1], suits), _renamed(first_hole[2], suits))
    + _holding(_renamed(second_hole[1], suits), _renamed(second_hole[2], suits))
));

create macro _matchup_problem(first_hole, second_hole)
as case
    when len(first_hole) not in (0, 2) or len(second_hole) not in (0, 2)
        then 'a player has exactly two hole cards'
    else _excess_problem(list_intersect(first_hole, second_hole)[1])
end;

-- The exact preflop equity of the first two cards against the second two, such as 'AhKh', 'QsQd'.
create macro preflop_equity(a, b) as (
    select _if(_key = MatchupKey, Equity, (Losses + Ties / 2) / (Wins + Ties + Losses))
    from (
        select
            coalesce(
                _refuse(_matchup_problem(_one, _other)),
                _if(len(_one) + len(_other) = 4, _matchup_key(_one, _other), null)
            ) as _key,
            _if(_key is null, null, _matchup_key(_other, _one)) as _mirrored
        from (
            select _checked_faces(_a) as _one, _checked_faces(_b) as _other
            from (
                select a as _a, b as _b
                where _is_plain(_a) and _is_plain(_b)
            ) as given
        ) as holes
    ) as keyed
    inner join Matchups on MatchupKey = greatest(_key, _mirrored)
);
