-- What seen cards can become, by the method in docs/odds.md.

create macro _odds_problem(seen, gone, size, has_unknown)
as case
    when _wild_count() > 0 then 'odds is not supported with wild cards'
    when size is null or size not in (5, 6, 7) then 'size must be 5, 6 or 7'
    when seen is null then 'the seen cards are null: give an empty text for none'
    when has_unknown then 'every seen or dead card must be known'
    when seen > size then seen || ' seen cards are more than a hand of ' || size
    when _deck_size() - gone < size - seen then 'too few cards are left to finish the hand'
end;

-- The class, such as AKs, that a text begins with, or ''.
create macro _leading_class(text)
as list_transform(
    [regexp_extract(text, '^\s*([^\s,|]+)', 1)],
    lambda word: _if(regexp_matches(word, _class_pattern()) and right(word, 1) != '+', word, '')
)[1];

create macro _class_holdings(name)
as list_filter(
    list_transform(range(16), lambda suits: [
        4 * instr('3456789tjqka', name[1]) + suits // 4,
        4 * instr('3456789tjqka', name[2]) + suits % 4
    ]),
    lambda hole: case
        when name[1] = name[2] then hole[1] > hole[2] and length(name) = 2
        else name[3] in ('', _if(hole[1] % 4 = hole[2] % 4, 's', 'o'))
    end
);

-- A row for each way to read what is seen: one, or one for each holding of a class.
create macro _seen_hands(given) as table
    with split as (
        select
            _asked['size'] as Size,
            _asked['dead'] as DeadText,
            _leading_class(_asked['seen']) as Class,
            regexp_replace(_asked['seen'], Class, '') as SeenText
        from query_table(given)
    ),

    parsed as (
        select
            Size,
            Class,
            _if(Class = '', 0, 2) as ClassSize,
            _checked_faces(SeenText) as Named,
            _checked_faces(concat(SeenText, ',', DeadText)) as Removed,
            not _is_shown(_faces(concat(SeenText, ',', DeadText))) as HasUnknown
        from split
    ),

    listed as (
        select
            *,
            case
                when Class = '' then [[]]
                else list_filter(
                    _class_holdings(lower(Class)), lambda live: _excess(live || Removed) is null
                )
            end as Holes
        from parsed
    ),

    judged as (
        select
            *,
            coalesce(
                _odds_problem(len(Named) + ClassSize, len(Removed) + ClassSize, Size, HasUnknown),
                _if(Class = '', null, _one_deck_problem('a class')),
                _if(len(Holes) > 0, null, 'no holding of ' || _quoted(Class) || ' can be dealt')
            ) as Problem,
            -- With no other card named, the holdings of a pair, or of AKs or AKo, all fare alike.
            len(Removed) = 0 and len(Holes) < 16 as AreAlike
        from listed
    ),

    held as (
        select
            Size,
            Named,
            Removed,
            unnest(case when _refuse(Problem) is null then _if(AreAlike, Holes[:1], Holes) end)
                as Hole
        from judged
    )

    select Hole || Named as Seen, Hole || Removed as Gone, Size - len(Seen) as ToCome
    from held;

-- Every set of up to seven ranks. Each of its Picks is 8 * rank + the earlier picks of that rank.
create macro _rank_sets() as table
    with recursive grown (SetSize, SetKey, Picks, Orders, Highest) as (
        select 0, 0::bigint, []::bigint[], 1::bigint, 0::bigint

        union all

        select
            SetSize + 1,
            SetKey + _rank_key(Rank),
            list_append(Picks, 8 * Rank + _rank_count(SetKey, Rank)),
            Orders * (_rank_count(SetKey, Rank) + 1),
            Rank
        from grown
        inner join range(_lowest_rank(), 15) as ranks (Rank) on Highest <= Rank
        where SetSize < 7 and _rank_count(SetKey, Rank) < 4 * _deck_count()
    )

    -- As in _hashed, the planner takes this for one row.
    select unnest(list(grown), max_depth := 2) from grown;

-- By rank, how many cards of these suits are not gone.
create macro _cards_left(suits, gone)
as list_transform(
    range(1, 15),
    lambda r: len(suits) * _deck_count()
    - len(list_filter(gone, lambda g: _rank_of(g) = r and list_contains(suits, g % 4)))
);

-- The ways to deal a set of ranks from the cards left.
create macro _ways(picks, orders, cards_left)
as coalesce(list_product(list_transform(picks, lambda p: cards_left[p // 8] - p % 8)), 1)::bigint
// orders;

-- The deals that end in each Strength, in several rows that add up.
create macro _outcomes(given) as table
    -- Suit is null for all deals, flushes ignored. The other rows split the deals with a flush.
    with cases as (
        select Seen, Gone, ToCome, Suit, InSuit
        from _seen_hands(given)
        cross join (values (null), (0), (1), (2), (3)) as suits (Suit)
        inner join range(8) as counts (InSuit) on ToCome >= InSuit
        where _if(Suit is null, InSuit = 0, len(_in_suit(Seen, Suit)) + InSuit >= 5)
    ),

    stocked as (
        select
            InSuit,
            ToCome - InSuit as Outside,
            _key_of(Seen) as SeenKey,
            _flush_key(Seen, Suit) as SeenFlushKey,
            _cards_left([Suit], Gone) as SuitLeft,
            _cards_left(list_filter([0, 1, 2, 3], lambda s: s is distinct from Suit), Gone)
                as OthersLeft
        from cases
    ),

    suited as (
        select
            Outside,
            OthersLeft,
            SeenKey + SetKey as HeldKey,
            SeenFlushKey + SetKey as FlushKey,
            _ways(Picks, Orders, SuitLeft) as SuitedWays
        from stocked
        inner join _rank_sets() on InSuit = SetSize
    ),

    deals as (
        select
            FlushKey,
            HeldKey + SetKey as RankKey,
            SuitedWays * _ways(Picks, Orders, OthersLeft) as Ways
        from suited
        inner join _rank_sets() on Outside = SetSize
        where SuitedWays > 0
    ),

    plain as (
        select RankKey as LookupKey, Strength from RankLookup
    ),

    flushes as (
        select FlushKey as LookupKey, Strength from FlushLookup
    )

    -- A deal with a flush is taken from where it was first counted, and added where it belongs.
    select
        unnest([greatest(ranks.Strength, flush.Strength), ranks.Strength]) as Strength,
        unnest([Ways, _if(FlushKey is null, 0, -Ways)]) as Ways
    from deals
    inner join _hashed('plain') as ranks on RankKey = ranks.LookupKey
    left join _hashed('flushes') as flush on FlushKey = flush.LookupKey;

-- One row a category: the exact chance that the seen cards end as that hand, at size 5, 6 or 7.
-- They may begin with a class, such as AKs. BestScore is the highest Score still possible.
create macro odds(cards, size := 7, dead := '') as table
    with _given as (
        select { 'seen': cards::varchar, 'dead': dead::varchar, 'size': size } as _asked
        where _is_plain(_asked)
    ),

    results as (
        select Strength, Hand, Score from RankLookup
        where CardCount = 5
        union
        select Strength, Hand, Score from FlushLookup
    ),

    possible as (
        select Hand, Score, sum(Ways) as Deals
        from _outcomes('_given')
        inner join results using (Strength)
        group by Hand, Score
        having sum(Ways) > 0
    ),

    counted as (
        select Hand, HandOrder, coalesce(sum(Deals), 0)::bigint as Count, max(Score) as BestScore
        from Hands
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
