-- What seen cards can become. kernels/outcomes.py explains the method.

create macro _odds_problem(seen, gone, size, has_unknown)
as case
    when _wild_count() > 0 then 'odds is not supported with wild cards'
    when size is null or size not in (5, 6, 7) then 'size must be 5, 6 or 7'
    when seen is null then 'the seen cards are null: give an empty text for none'
    when has_unknown then 'every seen or dead card must be known'
    when len(seen) > size then len(seen) || ' seen cards are more than a hand of ' || size
    when _deck_size() - len(gone) < size - len(seen)
        then 'too few cards are left to finish the hand'
end;

-- One row a category: the exact chance that the seen cards end as that hand, at size 5, 6 or 7.
-- BestScore ignores kickers: compare hands by Strength.
create macro odds(cards, size := 7, dead := '') as table
    with _given as (
        select { 'seen': cards::varchar, 'dead': dead::varchar, 'size': size } as _asked
        where _is_plain(_asked)
    ),

    parsed as (
        select
            _checked_faces(_asked['seen']) as _seen,
            _checked_faces(concat(_asked['seen'], ',', _asked['dead'])) as _gone,
            not _is_shown(_faces(concat(_asked['seen'], ',', _asked['dead']))) as _vague,
            _asked['size'] as _size
        from _given
    ),

    given as (
        select
            _seen,
            _gone,
            coalesce(_refuse(_odds_problem(_seen, _gone, _size, _vague)), _size) as _size
        from parsed
    ),

    stock as (
        select
            _face // 4 + 2 as _rank,
            _face % 4 as _suit,
            len(list_filter(_seen, lambda f: f = _face)) as _held,
            _copies(_face) - len(list_filter(_gone, lambda f: f = _face)) as _left
        from given
        cross join range(52) as faces (_face)
    ),

    rank_stock as (
        select _rank, sum(_held)::bigint as _all_held, sum(_left)::bigint as _all_left
        from stock
        group by _rank
    ),

    without_flushes as (
        select
            RankKey, product(_choose(_all_left, _rank_count(RankKey, _rank) - _all_held)) as _ways
        from RankLookup
        inner join given on CardCount = _size
        cross join rank_stock
        group by RankKey
    ),

    suited as (
        select
            _suit,
            FlushKey,
            CardCount,
            product(_choose(_left, _rank_count(FlushKey, _rank) - _held)) as _ways
        from FlushLookup
        inner join given on CardCount <= _size
        cross join stock
        group by _suit, FlushKey, CardCount
        having _ways > 0
    ),

    -- Up to two cards stand outside the flush suit. Rank 1 is no card.
    rests as (
        select
            _if(_low > 1, _rank_key(greatest(_low, 2)), 0)
            + _if(_high > 1, _rank_key(greatest(_high, 2)), 0) as _rest,
            (_low > 1)::integer + (_high > 1)::integer as _rest_count
        from range(1, 15) as lows (_low)
        inner join range(1, 15) as highs (_high) on _low <= _high
    ),

    unsuited as (
        select
            _suit,
            _rest,
            _rest_count,
            product(_choose(_all_left - _left, _rank_count(_rest, _rank) - _all_held + _held))
                as _ways
        from rests
        cross join stock
        inner join rank_stock using (_rank)
        group by _suit, _rest, _rest_count
    ),

    flushes as (
        select FlushKey, FlushKey + _rest as RankKey, suited._ways * unsuited._ways as _ways
        from suited
        cross join given
        inner join unsuited on suited._suit = unsuited._suit and _rest_count = _size - CardCount
    ),

    terms as (
        select Strength, _ways
        from without_flushes
        inner join RankLookup using (RankKey)
        union all
        select
            unnest([ranks.Strength, greatest(ranks.Strength, flush.Strength)]) as Strength,
            unnest([-_ways, _ways]) as _ways
        from flushes
        inner join RankLookup as ranks using (RankKey)
        inner join FlushLookup as flush using (FlushKey)
    ),

    results as (
        select Strength, Hand, Score from RankLookup
        union
        select Strength, Hand, Score from FlushLookup
    ),

    possible as (
        select Hand, Score, sum(_ways::bigint) as _ways
        from terms
        inner join results using (Strength)
        group by Hand, Score
        having sum(terms._ways::bigint) > 0
    ),

    counted as (
        select Hand, HandOrder, coalesce(sum(_ways), 0)::bigint as Count, max(Score) as BestScore
        from main.Hands
        left join possible using (Hand)
        group by Hand, HandOrder
    )

    select
        Hand,
        Count,
        Count / sum(Count) over () as Probability,
        sum(Count) over (order by HandOrder desc) / sum(Count) over () as AtLeast,
        BestScore
    from counted
    order by HandOrder desc;
