-- The best hand in every set of five, six or seven ranks, grown from Five's rows of one Type.
-- The best five of n + 1 cards are the best five of some n of them.
create macro grown_lookup(FiveType, Copies) as table
    with recursive grown (RankKey, CardCount, Strength) as (
        select RankKey, 5, Strength
        from Five
        where Type = FiveType

        union all

        select RankKey + _rank_key(Rank), CardCount + 1, max(Strength)
        from grown
        cross join range(_lowest_rank(), 15) as ranks (Rank)
        where CardCount < _most_cards() and _rank_count(RankKey, Rank) < Copies
        group by RankKey + _rank_key(Rank), CardCount
    ),

    results as (
        select distinct Strength, Hand, Score, Description, HandOrder
        from Five
        inner join Hands using (Hand)
    )

    select RankKey, CardCount, Hand, Strength, Score, Description, HandOrder
    from grown
    inner join results using (Strength);
