-- Rank keys: the sum of 8 ** (rank - 2) over some cards, with wild cards as rank 15.

-- DuckDB 2 stores its own `if` in a way that 1.x cannot run, and exported macros must run there.
create macro _if(holds, yes, no) as case when holds then yes else no end;

create macro _rank_key(Rank) as 1::bigint << 3 * (Rank - 2);

create macro _rank_count(RankKey, Rank) as (RankKey >> 3 * (Rank - 2)) & 7;

-- The binomial coefficient, exact for up to seven of eight decks' cards.
create macro _choose(n, k)
as case
    when k < 0 or k > n then 0
    when k = 0 then 1
    else
        n::bigint * _if(k > 1, n - 1, 1) * _if(k > 2, n - 2, 1) * _if(k > 3, n - 3, 1)
        * _if(k > 4, n - 4, 1) * _if(k > 5, n - 5, 1) * _if(k > 6, n - 6, 1)
        // [1, 2, 6, 24, 120, 720, 5040][k]
end;
