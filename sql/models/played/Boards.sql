-- Boards: one row per hand that has a flop, from the lines that deal its streets.
with dealt as (
    select
        *,
        lag(Cards) over run as Before,
        CardCount = Street + 2
        and bit_count(CardMask) = CardCount
        and case
            when Before is null then Street = 1 or Run > 1
            else starts_with(Cards, Before) and Street = lag(Street) over run + 1
        end as Follows
    from ParsedStreets
    window run as (partition by TextIndex, Run order by Place)
)

select
    TextIndex,
    arg_max(Cards, Street) filter (where Run = 1) as Board,
    bit_or(CardMask) filter (where Run = 1 and Street = 1) as FlopMask,
    bit_or(CardMask) filter (where Run = 1 and Street = 2) as TurnMask,
    bit_or(CardMask) filter (where Run = 1) as BoardMask,
    bit_or(CardMask) as EveryRunMask,
    max(Run) as Runs,
    count(*) filter (where Street = 3) as Rivers,
    bool_and(Follows) and (Runs = 1 or Rivers = Runs) as IsWellDealt
from dealt
group by TextIndex
