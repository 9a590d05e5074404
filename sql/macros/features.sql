-- The features of five cards, by the DAX model's two routes.

-- First route: aggregate a table with a row a card (HandKey, Rank, Suit).
create macro features_of_rows(card_rows) as table
    with rank_groups as (
        select
            HandKey,
            Rank,
            count(*) as Copies,
            count(*) filter (where Suit = 'S') as Suited,
            count(*) filter (where Suit = 'W') as Wilds
        from query_table(card_rows)
        group by HandKey, Rank
    )

    select
        HandKey,
        max(Rank) as MaxRank,
        max(Rank) - min(Rank) as SpanRank,
        suited_cards(sum(Suited), sum(Wilds), count(*))::integer as SCards,
        if(arg_max(Copies, Rank) > 1, max(Rank), max(Rank, 2)[2]) as SecondCard,
        sum(10 ** Copies)::integer as RankPattern,
        max(Rank) filter (where Copies = 2) as MaxPair,
        min(Rank) filter (where Copies = 2) as MinPair,
        max(Rank) filter (where Copies > 2) as Max3or4,
        sum(Copies::bigint << 3 * (Rank - 2))::bigint as PlayedKey
    from rank_groups
    group by HandKey;

-- The rank of a reduced card, such as .7N.
create macro reduced_rank(Card) as ltrim(Card[:2], '.')::integer;

-- Second route: compare five columns of ranks in rising order, where equal ranks are neighbours.
create macro rank_pattern_of(R1, R2, R3, R4, R5)
as case
    when R1 = R5 then 100000
    when R1 = R4 or R2 = R5 then 10010
    when (R1 = R3 and R4 = R5) or (R1 = R2 and R3 = R5) then 1100
    when R1 = R3 or R2 = R4 or R3 = R5 then 1020
    when (R1 = R2 and (R3 = R4 or R4 = R5)) or (R2 = R3 and R4 = R5) then 210
    when R1 = R2 or R2 = R3 or R3 = R4 or R4 = R5 then 130
    else 50
end;

-- The first rank that is held exactly twice: the lowest, or the highest if given them reversed.
create macro first_pair_of(R1, R2, R3, R4, R5)
as case
    when R1 = R2 and R2 != R3 then R1
    when R2 = R3 and R1 != R2 and R3 != R4 then R2
    when R3 = R4 and R2 != R3 and R4 != R5 then R3
    when R4 = R5 and R3 != R4 then R4
end;

-- The ranks in a rank key, largest group first and then highest first.
create macro ranks_by_group(RankKey)
as list_transform(
    list_reverse_sort(flatten(list_transform(
        range(2, 15),
        lambda r: repeat([100 * _rank_count(RankKey, r) + r], _rank_count(RankKey, r))
    ))),
    lambda sortable: (sortable % 100)::integer
);
