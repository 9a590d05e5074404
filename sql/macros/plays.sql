-- Every way to play each reduced five-card hand, scored. A hand with no wild card has one.

create macro played_cards() as table
    with hands as (
        select FiveIndex, count(*) filter (where Suit = 'W') as Wilds
        from FiveExp
        group by FiveIndex
    ),

    choices as (
        select distinct Wilds, Play
        from wild_plays
    ),

    plays as (
        select FiveIndex, Wilds, coalesce(Play, 0) as Play
        from hands
        left join choices using (Wilds)
    )

    select
        { 'FiveIndex': FiveIndex, 'Wilds': Wilds, 'Play': Play } as HandKey,
        coalesce(FiveExp.Rank, wild_plays.Rank) as Rank,
        Suit
    from plays
    inner join FiveExp using (FiveIndex)
    left join wild_plays using (Wilds, Play, Position);

create macro scored_plays() as table
    with card_rows as ( -- noqa: ST03
        select * from played_cards()
    ),

    features as (
        select HandKey.FiveIndex, HandKey.Wilds::integer as Wilds, * exclude (HandKey)
        from features_of_rows('card_rows')
    ),

    -- A wild card joins the flush, unless that would put a second copy of a rank in it.
    suited as (
        select * replace (if(SCards + Wilds = 5 and RankPattern = 50, 5, SCards) as SCards)
        from features
    )

    select
        *,
        score_of(MaxRank, SpanRank, SCards, SecondCard, RankPattern, MaxPair, MinPair, Max3or4)
            as Score
    from suited;
