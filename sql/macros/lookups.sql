-- The best Strength in every set of five, six or seven ranks, grown from the table or CTE named
-- `fives`, which has RankKey and Strength. The best five of n + 1 cards are the best five of some
-- n of them. A set holds up to `Copies` of a natural rank.
create macro grown_lookup(fives, Copies) as table
    with recursive stock (Rank, Most) as (
        select range, Copies
        from range(_lowest_rank(), 15)
        where range != _wild_rank()
        union all
        select 15, _wild_count()
    ),

    grown (RankKey, CardCount, Strength) as (
        select RankKey, 5, Strength
        from query_table(fives)

        union all

        select RankKey + _rank_key(Rank), CardCount + 1, max(Strength)
        from grown
        cross join stock
        where CardCount < 7 and _rank_count(RankKey, Rank) < Most
        group by RankKey + _rank_key(Rank), CardCount
    )

    select * from grown;
