-- What two hole cards make of a board of three to five, from one deck with no wild cards.
-- The board's own pair does not count: K-T on T-7-7 is top pair, and A-K on 3-2-2 is no pair.

create macro made_of(Hand, IsStraightOrBetter, IsPocketPair, Matches, PairedRanks, RanksAbove)
as case
    when IsStraightOrBetter then Hand
    when IsPocketPair and Matches = 1 then 'Set'
    when Matches = 2 then 'Trips'
    when PairedRanks = 2 then 'Two Pair'
    when IsPocketPair and RanksAbove = 0 then 'Overpair'
    when PairedRanks = 1 and RanksAbove = 0 then 'Top Pair'
    when PairedRanks = 1 and RanksAbove = 1 then 'Second Pair'
    when PairedRanks = 1 then 'Low Pair'
    when IsPocketPair then 'Underpair'
    else 'No Pair'
end;

create macro flush_draw_of(IsFlushOrBetter, CardsToCome, SuitedCards)
as case
    when IsFlushOrBetter or CardsToCome = 0 then 'None'
    when SuitedCards = 4 then 'Flush Draw'
    when SuitedCards = 3 and CardsToCome = 2 then 'Backdoor'
    else 'None'
end;

create macro straight_draw_of(IsStraightOrBetter, CardsToCome, BothEndsFill, FillingRanks)
as case
    when IsStraightOrBetter or CardsToCome = 0 then 'None'
    when BothEndsFill then 'Open-Ended'
    when FillingRanks > 1 then 'Double Gutshot'
    when FillingRanks = 1 then 'Gutshot'
    else 'None'
end;

-- Every label, with its LabelOrder: 1 is the weakest of its Kind, as in HandOrder.
create macro ordered_labels() as table
    with kinds (KindOrder, Kind, Labels) as (
        select
            1,
            'Made',
            ['No Pair', 'Underpair', 'Low Pair', 'Second Pair', 'Top Pair', 'Overpair']
            || ['Two Pair', 'Trips', 'Set'] || list(better.Hand order by better.HandOrder)
        from Hands as straight
        inner join Hands as better on straight.HandOrder <= better.HandOrder
        where straight.Hand = 'Straight'
        union all
        select 2, 'FlushDraw', ['None', 'Backdoor', 'Flush Draw']
        union all
        select 3, 'StraightDraw', ['None', 'Gutshot', 'Double Gutshot', 'Open-Ended']
    )

    select Kind, unnest(Labels) as Label, generate_subscripts(Labels, 1)::integer as LabelOrder
    from kinds
    order by KindOrder asc, LabelOrder desc;

-- A set of ranks has a bit a rank. The ace has a second, below the deck's lowest rank.
create macro _rank_bits(Rank)
as coalesce((1 << Rank) + (Rank // 14 << _lowest_rank() - 1), 0);

-- The lowest rank of each four in a row.
create macro _fours_in(ranks) as ranks & (ranks >> 1) & (ranks >> 2) & (ranks >> 3);

-- Each rank that these lack for a straight that starts at one of `lows`: its first, its second, …
create macro _gaps_in(ranks, lows)
as (lows & (ranks >> 1) & (ranks >> 2) & (ranks >> 3) & (ranks >> 4))
| ((lows & ranks & (ranks >> 2) & (ranks >> 3) & (ranks >> 4)) << 1)
| ((lows & ranks & (ranks >> 1) & (ranks >> 3) & (ranks >> 4)) << 2)
| ((lows & ranks & (ranks >> 1) & (ranks >> 2) & (ranks >> 4)) << 3)
| ((lows & ranks & (ranks >> 1) & (ranks >> 2) & (ranks >> 3)) << 4);

-- The ranks that, as the next board card, give the player a higher straight than the board's own.
-- A straight starts at the low ace up to a ten. Only the rank just above the board's can better it.
create macro _filling(ranks, board_ranks)
as _gaps_in(ranks, (1 << 11) - (1 << _lowest_rank() - 1)) & ~_gaps_in(board_ranks, ~(ranks >> 5));

-- The rows of the table or CTE named `spots`, in any order, with Hand, Strength, Made, FlushDraw
-- and StraightDraw added. It needs card ids in Hole1, Hole2 and Board1 to Board5, null if undealt.
-- The labels are null for a row that lacks a hole card or a flop.
create macro labelled(spots) as table
    with spot_cards as (
        select
            given as Spot,
            Hole1 as Card1,
            Hole2 as Card2,
            Board1 as Card3,
            Board2 as Card4,
            Board3 as Card5,
            Board4 as Card6,
            Board5 as Card7,
            _rank_of(Hole1) as Rank1,
            _rank_of(Hole2) as Rank2,
            _rank_bits(_rank_of(Board1)) | _rank_bits(_rank_of(Board2))
            | _rank_bits(_rank_of(Board3)) | _rank_bits(_rank_of(Board4))
            | _rank_bits(_rank_of(Board5)) as BoardRanks
        from query_table(spots) as given
    ),

    scored as (
        select
            *,
            AllKey - _rank_key(Rank1) - _rank_key(Rank2) as BoardKey,
            BoardRanks | _rank_bits(Rank1) | _rank_bits(Rank2) as AllRanks,
            7 - CardCount as CardsToCome,
            Strength is not null and BoardKey is not null as IsSpot
        from _best_hands('spot_cards')
    ),

    drawing as (
        select *, _filling(AllRanks, BoardRanks) as Filling
        from scored
    ),

    features as (
        select
            *,
            Score > 800 as IsStraightOrBetter,
            Score > 1000 as IsFlushOrBetter,
            Rank1 = Rank2 as IsPocketPair,
            -- The most board cards that one hole card matches, and how many ranks are matched.
            greatest(_rank_count(BoardKey, Rank1), _rank_count(BoardKey, Rank2)) as Matches,
            bit_count(BoardRanks & ((1 << Rank1) | (1 << Rank2))) as PairedRanks,
            -- The board's distinct ranks above the player's pair.
            bit_count(BoardRanks >> _if(_rank_count(BoardKey, Rank1) > 0, Rank1, Rank2) + 1)
                as RanksAbove,
            -- The longest suit of which the player holds a card.
            greatest(_in_tally(SuitTally, Card1 % 4), _in_tally(SuitTally, Card2 % 4))
                as SuitedCards,
            Filling & (_fours_in(AllRanks) >> 1) & (Filling >> 5) != 0 as BothEndsFill,
            bit_count(Filling) as FillingRanks
        from drawing
    )

    select
        Spot.*,
        Hand,
        Strength,
        case
            when IsSpot then
                made_of(Hand, IsStraightOrBetter, IsPocketPair, Matches, PairedRanks, RanksAbove)
        end as Made,
        case
            when IsSpot then flush_draw_of(IsFlushOrBetter, CardsToCome, SuitedCards)
        end as FlushDraw,
        case
            when IsSpot
                then straight_draw_of(IsStraightOrBetter, CardsToCome, BothEndsFill, FillingRanks)
        end as StraightDraw
    from features;
