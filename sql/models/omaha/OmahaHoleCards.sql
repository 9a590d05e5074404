-- OmahaHoleCards: one row per class of four hole cards, with its name and shape, aces first.
with cards as (
    select *, _faces(ExampleHole) as Faces
    from OmahaHoldings
),

split as (
    select
        *,
        list_transform(Faces, lambda face: _rank_of(face)) as FaceRanks,
        list_transform(Faces, lambda face: face % 4) as FaceSuits
    from cards
),

shapes as (
    select
        *,
        list_unique(FaceSuits) as SuitCount,
        list_max(map_values(list_histogram(FaceSuits))) as MostOfASuit,
        list_unique(FaceRanks) as RankCount,
        list_max(map_values(list_histogram(FaceRanks))) as MostOfARank
    from split
)

select
    _omaha_class_of(Faces) as Class,
    ExampleHole,
    Combinations,
    rank_letters(FaceRanks) as Ranks,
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
from shapes
order by Place desc
