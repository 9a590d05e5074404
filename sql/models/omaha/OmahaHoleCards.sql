-- OmahaHoleCards: one row per class of four hole cards, with its name and shape, aces first.
with cards as (
    select Place, Position, Hole[2 * Position - 1] as Letter, Hole[2 * Position] as Suit
    from OmahaHoldings
    cross join range(1, 5) as positions (Position)
),

suit_groups as (
    select Place, string_agg(Letter, '' order by Position) as Letters, min(Position) as Position
    from cards
    group by Place, Suit
),

suited as (
    select
        Place,
        string_agg(
            if(len(Letters) > 1, '(' || Letters || ')', Letters), ''
            order by len(Letters) desc, Position asc
        ) as Class,
        count(*) as SuitCount,
        max(len(Letters)) as MostOfASuit
    from suit_groups
    group by Place
),

ranked as (
    select
        Place,
        string_agg(Letter, '' order by Position) as Ranks,
        count(distinct Letter) as RankCount,
        list_max(map_values(histogram(Letter))) as MostOfARank
    from cards
    group by Place
)

select
    Class,
    Hole,
    Combinations,
    Ranks,
    case
        when MostOfASuit = 4 then 'Monotone'
        when MostOfASuit = 3 then 'Three-Flush'
        when SuitCount = 2 then 'Double-Suited'
        when SuitCount = 3 then 'Single-Suited'
        else 'Rainbow'
    end as Suits,
    case
        when MostOfARank = 4 then 'Quads'
        when MostOfARank = 3 then 'Trips'
        when RankCount = 2 then 'Double-Paired'
        when RankCount = 3 then 'Paired'
        else 'Unpaired'
    end as Pairing
from OmahaHoldings
inner join suited using (Place)
inner join ranked using (Place)
order by Place desc
