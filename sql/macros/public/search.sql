-- The DAX model's slicer search.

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
