-- The patterns that both Best Possible Strength measures search for: one with no flush, and one for
-- each suit. A Player of null stands for the five-card slicer.
with seen as (
    select
        Player, getvariable('BoardCards') || case Player
            when 'You' then getvariable('YourHole')
            when 'Opponent 1' then getvariable('Opponent1Hole')
            when 'Opponent 2' then getvariable('Opponent2Hole')
        end as Seen
    from (values ('You'), ('Opponent 1'), ('Opponent 2')) as players (Player)
    union all
    select null as Player, getvariable('picked') as Seen
),

flush_suits as (
    select Suit as FlushSuit from Cards
    union distinct
    select 'no flush' as FlushSuit
),

marked as (
    select
        Player,
        FlushSuit,
        if(Suit = FlushSuit, SCard, NCard) || '*' as Part,
        if(NCard = SCard, 0, 2 * Rank + if(Suit = FlushSuit, 1, 0)) as Place
    from seen
    cross join flush_suits
    left join Cards on list_contains(Seen, Card)
)

select Player, replace(concat('*', string_agg(Part, '' order by Place)), '*', '%') as Pattern
from marked
group by Player, FlushSuit
