-- Heads-up equity: looked up in Matchups before the flop, and counted over the runouts after it.

create macro _suit_keys(faces)
as list_transform([0, 1, 2, 3], lambda suit: _key_of(_in_suit(faces, suit)));

create macro _tally_of(faces)
as coalesce(list_sum(list_transform(faces, lambda t: _suit_tally(t))), 0)::integer;

-- Every way to add no card, one card or two to a board.
create macro _runouts() as table
    with faces as (
        select Face from range(4 * (_lowest_rank() - 2), 52) as deck (Face)
    ),

    added (Faces) as (
        select []::bigint[]
        union all
        select [Face] from faces
        union all
        select [one.Face, other.Face]
        from faces as one
        inner join faces as other on one.Face < other.Face
    )

    select
        len(Faces) as RunoutSize,
        _mask_of(Faces) as RunoutMask,
        _key_of(Faces) as RunoutKey,
        _tally_of(Faces) as RunoutTally,
        _suit_keys(Faces) as RunoutSuitKeys
    from added;

-- A lookup that the planner takes for one row. It then always hashes the lookup, and streams the
-- far more numerous runouts past it, however few deals it expects.
create macro _hashed(strengths) as table
    select unnest(list(LookupKey)) as LookupKey, unnest(list(Strength)) as Strength
    from query_table(strengths);

create macro _equities(given) as table
    with keyed as (
        select
            Message,
            Preflop,
            _if(len(Shared) > 0, 5 - len(Shared), 0) as ToCome,
            _mask_of(One || Other || Shared) as Gone,
            _tally_of(Shared) as BoardTally,
            _key_of(One || Shared) as OneKey,
            _key_of(Other || Shared) as OtherKey,
            _suit_keys(One || Shared) as OneSuitKeys,
            _suit_keys(Other || Shared) as OtherSuitKeys
        from _matchups(given)
    ),

    -- Only a suit with three cards on the board can make a flush: with two more, it reaches five.
    boards as (
        select
            *, _flush_suit(BoardTally + RunoutTally + '0x2222'::integer, 0, 1, 2, 3) + 1 as Suit
        from keyed
        inner join _runouts() on ToCome = RunoutSize and Gone & RunoutMask = 0
    ),

    plain as (
        select RankKey as LookupKey, Strength from RankLookup
        where CardCount = 7
    ),

    flushes as (
        select FlushKey as LookupKey, Strength from FlushLookup
    ),

    showdowns as (
        select
            Message,
            Preflop,
            greatest(one.Strength, one_flush.Strength)
            - greatest(other.Strength, other_flush.Strength) as Lead
        from boards
        left join _hashed('plain') as one on OneKey + RunoutKey = one.LookupKey
        left join _hashed('plain') as other on OtherKey + RunoutKey = other.LookupKey
        left join _hashed('flushes') as one_flush
            on OneSuitKeys[Suit] + RunoutSuitKeys[Suit] = one_flush.LookupKey
        left join _hashed('flushes') as other_flush
            on OtherSuitKeys[Suit] + RunoutSuitKeys[Suit] = other_flush.LookupKey
    )

    select
        coalesce(any_value(Preflop), avg(sign(Lead) + 1) / 2) as Share,
        any_value(Message) as Fault
    from showdowns;

create macro _equity(a, b, board) as _answer((
    with _given as (
        select [a::varchar, b::varchar, board::varchar] as _text
        where _is_plain(_text)
    )

    select _outcome(Share, Fault) from _equities('_given')
));

-- The exact share of the pot that hole cards a expect against b, on a board of none or three to
-- five cards. Before the flop it reads Matchups.
create macro equity(a, b) as _equity(a, b, '');
create macro equity(a, b, board) as _equity(a, b, board);
