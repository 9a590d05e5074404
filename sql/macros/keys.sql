-- Rank keys: the sum of 8 ** (rank - 2) over some cards, with wild cards as rank 15.

create macro _rank_key(Rank) as 1::bigint << 3 * (Rank - 2);

create macro _rank_count(RankKey, Rank) as (RankKey >> 3 * (Rank - 2)) & 7;

-- The binomial coefficient, exact for up to seven of eight decks' cards.
create macro _choose(n, k)
as case
    when k < 0 or k > n then 0
    when k = 0 then 1
    else
        n::bigint * if(k > 1, n - 1, 1) * if(k > 2, n - 2, 1) * if(k > 3, n - 3, 1)
        * if(k > 4, n - 4, 1) * if(k > 5, n - 5, 1) * if(k > 6, n - 6, 1)
        // [1, 2, 6, 24, 120, 720, 5040][k]
end;
