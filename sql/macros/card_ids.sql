-- From card ids to the two lookups. An id is 4 * (rank - 2) + suit; 52 is a joker, null no card.

create macro _rank_of(face) as face // 4 + 2;

create macro _is_wild(face) as _wild_count() > 0 and (face = 52 or _rank_of(face) = _wild_rank());

-- A card's share of a rank key, of a CardMask, and of a count with four bits a suit.
create macro _card_key(face) as coalesce(_rank_key(_if(_is_wild(face), 15, _rank_of(face))), 0);

create macro _card_bit(face) as coalesce(1::bigint << face, 0);

create macro _suit_tally(face)
as coalesce(_if(_is_wild(face), '0x1111'::integer, 1 << 4 * (face % 4)), 0);

create macro _in_tally(tally, suit) as (tally >> 4 * suit) & 15;

-- The first of these suits to have five cards or more, or null.
create macro _flush_suit(tally, s1, s2, s3, s4)
as case
    when _in_tally(tally, s1) > 4 then s1
    when _in_tally(tally, s2) > 4 then s2
    when _in_tally(tally, s3) > 4 then s3
    when _in_tally(tally, s4) > 4 then s4
end;

create macro _key_of(faces)
as coalesce(list_sum(list_transform(faces, lambda f: _card_key(f))), 0)::bigint;

create macro _in_suit(faces, suit) as list_filter(faces, lambda g: g % 4 = suit or _is_wild(g));

create macro _flush_key(faces, suit) as _if(suit is null, null, _key_of(_in_suit(faces, suit)));

-- The rows of the table or CTE named `card_rows`, which has card ids in Card1 to Card7, with their
-- best hand added. It is null for under five cards.
create macro _best_hands(card_rows) as table
    with tallied as (
        select
            *,
            _card_key(Card1) + _card_key(Card2) + _card_key(Card3) + _card_key(Card4)
            + _card_key(Card5) + _card_key(Card6) + _card_key(Card7) as AllKey,
            _suit_tally(Card1) + _suit_tally(Card2) + _suit_tally(Card3) + _suit_tally(Card4)
            + _suit_tally(Card5) + _suit_tally(Card6) + _suit_tally(Card7) as SuitTally
        from query_table(card_rows)
    ),

    -- Three wild cards can fill two suits. Four make five of a kind, so no third suit matters.
    suited as (
        select
            *,
            _flush_suit(SuitTally, 0, 1, 2, 3) as OneSuit,
            _if(_wild_count() > 2, _flush_suit(SuitTally, 3, 2, 1, 0), null) as OtherSuit
        from tallied
    ),

    keyed as (
        select
            *,
            _flush_key([Card1, Card2, Card3, Card4, Card5, Card6, Card7], OneSuit) as OneKey,
            _flush_key([Card1, Card2, Card3, Card4, Card5, Card6, Card7], OtherSuit) as OtherKey
        from suited
    )

    select
        keyed.*,
        ranks.CardCount,
        greatest(ranks.Strength, one.Strength, other.Strength) as Best,
        Best as Strength,
        greatest(ranks.HandOrder, one.HandOrder, other.HandOrder) as HandOrder,
        case Best
            when one.Strength then one.Hand
            when other.Strength then other.Hand
            else ranks.Hand
        end as Hand,
        case Best
            when one.Strength then one.Score
            when other.Strength then other.Score
            else ranks.Score
        end as Score,
        case Best
            when one.Strength then one.Description
            when other.Strength then other.Description
            else ranks.Description
        end as Description,
        case Best when one.Strength then OneSuit when other.Strength then OtherSuit end as FlushSuit
    from keyed
    left join RankLookup as ranks on AllKey = RankKey
    left join FlushLookup as one on OneKey = one.FlushKey
    left join FlushLookup as other on _wild_count() > 2 and OtherKey = other.FlushKey;
