-- What two hole cards make of a board of three to five, from one deck with no wild cards.
-- The board's own pair does not count: K-T on T-7-7 is top pair, and A-K on 3-2-2 is no pair.
-- Nor does a pair outside the best five: 2-2 on Q-Q-6-6 is no pair.

create macro made_of(
    Hand, IsStraightOrBetter, IsShared, IsPocketPair, OfAKind, BothPair, RanksAbove, RanksBelow
)
as case
    when IsStraightOrBetter and IsShared then 'On the Board'
    when IsStraightOrBetter then Hand
    when OfAKind = 3 and IsPocketPair then 'Set'
    when OfAKind = 3 then 'Trips'
    when OfAKind < 2 then 'No Pair'
    when IsPocketPair and RanksAbove = 0 then 'Overpair'
    when IsPocketPair and RanksBelow = 0 then 'Underpair'
    when IsPocketPair and RanksAbove = 1 then 'Pocket Below Top'
    when IsPocketPair then 'Low Pair'
    when BothPair then 'Two Pair'
    when RanksAbove = 0 then 'Top Pair'
    when RanksAbove = 1 then 'Second Pair'
    else 'Low Pair'
end;

create macro flush_draw_of(IsFlushOrBetter, CardsToCome, SuitedCards)
as case
    when IsFlushOrBetter or CardsToCome = 0 then 'No Draw'
    when SuitedCards = 4 then 'Flush Draw'
    when SuitedCards = 3 and CardsToCome = 2 then 'Backdoor'
    else 'No Draw'
end;

create macro straight_draw_of(IsStraightOrBetter, CardsToCome, BothEndsFill, FillingRanks)
as case
    when IsStraightOrBetter or CardsToCome = 0 then 'No Draw'
    when BothEndsFill then 'Open-Ended'
    when FillingRanks > 1 then 'Double Gutshot'
    when FillingRanks = 1 then 'Gutshot'
    else 'No Draw'
end;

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

create macro _ranks_above(ranks, Rank) as bit_count(ranks >> Rank + 1);

-- In a CardMask, every fourth bit is a card of the same suit.
create macro _suited_above(mask, face) as bit_count((mask >> face + 4) & '0x111111111111'::bigint);

-- The rows of the table or CTE named `spots`, in any order, with Hand, Strength, the labels and
-- their details added. It needs card ids in Hole1, Hole2 and Board1 to Board5, null if undealt.
-- The labels and details are null for a row that lacks a hole card or a flop.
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

    -- The five ranks that make each Strength.
    best_fives as (
        select Strength, RankKey as FiveKey from RankLookup
        where CardCount = 5
        union all
        select Strength, FlushKey as FiveKey from FlushLookup
        where CardCount = 5
    ),

    scored as (
        select
            *,
            AllKey - _rank_key(Rank1) - _rank_key(Rank2) as BoardKey,
            BoardRanks | _rank_bits(Rank1) | _rank_bits(Rank2) as AllRanks,
            Strength is not null and BoardKey is not null as IsSpot
        from _best_hands('spot_cards')
        left join best_fives using (Strength)
    ),

    -- For each hole card: the cards of its rank that play, those on the board, and its suit's.
    counted as (
        select
            *,
            _rank_count(FiveKey, Rank1) as Playing1,
            _rank_count(FiveKey, Rank2) as Playing2,
            _rank_count(BoardKey, Rank1) as Matches1,
            _rank_count(BoardKey, Rank2) as Matches2,
            _in_tally(SuitTally, Card1 % 4) as Suited1,
            _in_tally(SuitTally, Card2 % 4) as Suited2,
            Rank1 = Rank2 as IsPocketPair,
            _filling(AllRanks, BoardRanks) as Filling
        from scored
    ),

    roles as (
        select
            *,
            greatest(Playing1, Playing2) as OfAKind,
            _if(Playing1 > 1, Rank1, Rank2) as PairRank,
            _if(Playing1 > 1, Rank2, Rank1) as KickerRank,
            greatest(_if(Suited1 = 4, Card1, null), _if(Suited2 = 4, Card2, null)) as DrawingCard,
            -- A hole card is used where the board cannot give the best five that card.
            case
                when FlushSuit is not null
                    then
                        _if(Card1 % 4 = FlushSuit, Playing1, 0)
                        + _if(Card2 % 4 = FlushSuit, Playing2, 0)
                when IsPocketPair then greatest(Playing1 - Matches1, 0)
                else greatest(Playing1 - Matches1, 0) + greatest(Playing2 - Matches2, 0)
            end as HoleCardsUsed
        from counted
    ),

    features as (
        select
            *,
            Score > 800 as IsStraightOrBetter,
            Score > 1000 as IsFlushOrBetter,
            HoleCardsUsed = 0 or (Hand = 'Four of a Kind' and OfAKind < 4) as IsShared,
            Playing1 > 1 and Playing2 > 1 as BothPair,
            -- The board's distinct ranks above and below the player's pair.
            _ranks_above(BoardRanks, PairRank) as RanksAbove,
            bit_count(BoardRanks & ((1 << PairRank) - (1 << _lowest_rank()))) as RanksBelow,
            7 - CardCount as CardsToCome,
            greatest(Suited1, Suited2) as SuitedCards,
            Filling & (_fours_in(AllRanks) >> 1) & (Filling >> 5) != 0 as BothEndsFill,
            bit_count(Filling) as FillingRanks
        from roles
    ),

    named as (
        select
            *,
            made_of(
                Hand, IsStraightOrBetter, IsShared, IsPocketPair,
                OfAKind, BothPair, RanksAbove, RanksBelow
            ) as Made,
            flush_draw_of(IsFlushOrBetter, CardsToCome, SuitedCards) as FlushDraw,
            straight_draw_of(IsStraightOrBetter, CardsToCome, BothEndsFill, FillingRanks)
                as StraightDraw
        from features
    ),

    detailed as (
        select
            *,
            (BoardRanks >> Rank1 = 0)::integer + (BoardRanks >> Rank2 = 0)::integer as Overcards,
            case
                when not IsStraightOrBetter and OfAKind > 1 and not BothPair
                    then 14 - KickerRank - _ranks_above(BoardRanks, KickerRank)
            end as BetterKickers,
            case
                when FlushDraw = 'Flush Draw'
                    then 14 - _rank_of(DrawingCard) - _suited_above(
                        _card_bit(Card3) | _card_bit(Card4) | _card_bit(Card5) | _card_bit(Card6),
                        DrawingCard
                    )
            end as BetterFlushDraws
        from named
    )

    select
        Spot.*,
        Hand,
        Strength,
        _if(IsSpot, Made, null) as Made,
        _if(IsSpot, FlushDraw, null) as FlushDraw,
        _if(IsSpot, StraightDraw, null) as StraightDraw,
        _if(IsSpot, Overcards, null) as Overcards,
        _if(IsSpot, BetterKickers, null)::integer as BetterKickers,
        _if(IsSpot, BetterFlushDraws, null)::integer as BetterFlushDraws,
        _if(IsSpot, HoleCardsUsed, null)::integer as HoleCardsUsed
    from detailed;
