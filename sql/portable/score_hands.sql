-- Scores the table dealt_hands (Id, Cards) by joining RankLookup and FlushLookup. The same text
-- runs in DuckDB and in Spark; the lookups are small, so a cluster broadcasts them.
-- Cards is five to seven cards of one deck, rank first: Ah Kd 10c, AhKdTc, or with commas.
-- A shorter hand gets null results. A bad one gets null results and a Problem.
with packed as (
    select
        Id,
        Cards,
        replace(replace(replace(upper(Cards), '10', 'T'), ' ', ''), ',', '') as Letters
    from dealt_hands
),

-- Ranks count from 0 and suits from 1; null where the hand has no such card.
parted as (
    select
        Id,
        Cards,
        length(Letters) as LetterCount,
        nullif(instr('23456789TJQKA', nullif(substr(Letters, 1, 1), '')), 0) - 1 as R1,
        nullif(instr('CDHS', nullif(substr(Letters, 2, 1), '')), 0) as S1,
        nullif(instr('23456789TJQKA', nullif(substr(Letters, 3, 1), '')), 0) - 1 as R2,
        nullif(instr('CDHS', nullif(substr(Letters, 4, 1), '')), 0) as S2,
        nullif(instr('23456789TJQKA', nullif(substr(Letters, 5, 1), '')), 0) - 1 as R3,
        nullif(instr('CDHS', nullif(substr(Letters, 6, 1), '')), 0) as S3,
        nullif(instr('23456789TJQKA', nullif(substr(Letters, 7, 1), '')), 0) - 1 as R4,
        nullif(instr('CDHS', nullif(substr(Letters, 8, 1), '')), 0) as S4,
        nullif(instr('23456789TJQKA', nullif(substr(Letters, 9, 1), '')), 0) - 1 as R5,
        nullif(instr('CDHS', nullif(substr(Letters, 10, 1), '')), 0) as S5,
        nullif(instr('23456789TJQKA', nullif(substr(Letters, 11, 1), '')), 0) - 1 as R6,
        nullif(instr('CDHS', nullif(substr(Letters, 12, 1), '')), 0) as S6,
        nullif(instr('23456789TJQKA', nullif(substr(Letters, 13, 1), '')), 0) - 1 as R7,
        nullif(instr('CDHS', nullif(substr(Letters, 14, 1), '')), 0) as S7
    from packed
),

weighed as (
    select
        *,
        coalesce(cast(power(8, R1) as bigint), 0) as K1,
        coalesce(cast(power(8, R2) as bigint), 0) as K2,
        coalesce(cast(power(8, R3) as bigint), 0) as K3,
        coalesce(cast(power(8, R4) as bigint), 0) as K4,
        coalesce(cast(power(8, R5) as bigint), 0) as K5,
        coalesce(cast(power(8, R6) as bigint), 0) as K6,
        coalesce(cast(power(8, R7) as bigint), 0) as K7,
        bit_count(
            coalesce(cast(power(2, 4 * R1 + S1) as bigint), 0)
            | coalesce(cast(power(2, 4 * R2 + S2) as bigint), 0)
            | coalesce(cast(power(2, 4 * R3 + S3) as bigint), 0)
            | coalesce(cast(power(2, 4 * R4 + S4) as bigint), 0)
            | coalesce(cast(power(2, 4 * R5 + S5) as bigint), 0)
            | coalesce(cast(power(2, 4 * R6 + S6) as bigint), 0)
            | coalesce(cast(power(2, 4 * R7 + S7) as bigint), 0)
        ) as DifferentCards,
        -- One decimal digit a suit: how many cards it has.
        cast(
            coalesce(power(10, S1 - 1), 0)
            + coalesce(power(10, S2 - 1), 0)
            + coalesce(power(10, S3 - 1), 0)
            + coalesce(power(10, S4 - 1), 0)
            + coalesce(power(10, S5 - 1), 0)
            + coalesce(power(10, S6 - 1), 0)
            + coalesce(power(10, S7 - 1), 0)
            as integer
        ) as Suits
    from parted
),

checked as (
    select
        *,
        case
            when Suits % 10 >= 5 then 1
            when Suits % 100 >= 50 then 2
            when Suits % 1000 >= 500 then 3
            when Suits >= 5000 then 4
        end as FlushSuit,
        case
            when LetterCount > 14 then 'more than seven cards'
            when LetterCount != 2 * DifferentCards then 'an unknown or repeated card'
        end as Problem
    from weighed
),

keyed as (
    select
        Id,
        Cards,
        Problem,
        case when Problem is null then K1 + K2 + K3 + K4 + K5 + K6 + K7 end as RankKey,
        case
            when Problem is null
                then
                    if(S1 = FlushSuit, K1, 0) + if(S2 = FlushSuit, K2, 0)
                    + if(S3 = FlushSuit, K3, 0) + if(S4 = FlushSuit, K4, 0)
                    + if(S5 = FlushSuit, K5, 0) + if(S6 = FlushSuit, K6, 0)
                    + if(S7 = FlushSuit, K7, 0)
        end as FlushKey
    from checked
)

select
    keyed.Id,
    keyed.Cards,
    if(flush.Strength > ranks.Strength, flush.Hand, ranks.Hand) as Hand,
    if(flush.Strength > ranks.Strength, flush.Strength, ranks.Strength) as Strength,
    if(flush.Strength > ranks.Strength, flush.Score, ranks.Score) as Score,
    if(flush.Strength > ranks.Strength, flush.Description, ranks.Description) as Description,
    keyed.Problem
from keyed
left join RankLookup as ranks on keyed.RankKey = ranks.RankKey
left join FlushLookup as flush on keyed.FlushKey = flush.FlushKey
