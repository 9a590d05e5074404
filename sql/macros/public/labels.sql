-- The labels of sql/macros/boards.sql, for cards as text.

create macro _label(wanted, hole, board) as (
    with _given as (
        select _texts(hole, board) as _text
        where _is_plain(_text)
    ),

    _spots as (
        select
            coalesce(_one_deck_problem('labelling'), Problem) as Fault,
            Card1 as Hole1,
            Card2 as Hole2,
            Card3 as Board1,
            Card4 as Board2,
            Card5 as Board3,
            Card6 as Board4,
            Card7 as Board5
        from _read_hands('_given', _holdem(), true, true)
    )

    select _outcome(columns(wanted), _bad_cards(Fault)) from _labellings('_spots')
);

create macro _labellings(spots) as table
    select
        *,
        case
            when Made is not null then {
                'Made': Made,
                'FlushDraw': FlushDraw,
                'StraightDraw': StraightDraw,
                'Overcards': Overcards,
                'BetterKickers': BetterKickers,
                'BetterFlushDraws': BetterFlushDraws,
                'HoleCardsUsed': HoleCardsUsed
            }
        end as Labelling
    from labelled(spots);

-- A struct of Made, FlushDraw, StraightDraw, Overcards, BetterKickers, BetterFlushDraws and
-- HoleCardsUsed, for two hole cards and a board of three to five.
create macro labels(hole, board) as _answer(_label('^Labelling$', hole, board));

-- What two hole cards have made of a board of three to five, such as Top Pair, Set or Flush.
create macro made_hand(hole, board) as _answer(_label('^Made$', hole, board));

-- Flush Draw, Backdoor or No Draw.
create macro flush_draw(hole, board) as _answer(_label('^FlushDraw$', hole, board));

-- Open-Ended, Double Gutshot, Gutshot or No Draw.
create macro straight_draw(hole, board) as _answer(_label('^StraightDraw$', hole, board));

-- The rows of range_holdings that a board of three to five and the dead cards leave, each with its
-- Strength, Description, labels and details.
create macro range_on_board(range, board, dead := '') as table
    with _given as (
        select struct_insert(_texts(range, board || ',' || dead), board := board::varchar) as _text
        where _is_plain(_text)
    ),

    _held as (
        select Hole, Class, CardMask, Weight, _text.board as Shared
        from _range_holdings('_given')
        cross join _given
    ),

    _judged as (
        select
            * exclude (Shared),
            hand_strength(Hole, Shared) as Strength,
            hand_description(Hole, Shared) as Description,
            labels(Hole, Shared) as Labelling
        from _held
    )

    select * exclude (Labelling), unnest(Labelling) -- noqa: AL03
    from _judged
    order by CardMask desc;

-- An aggregate: the holdings with their weights, as text that is read wherever a range is.
create macro range_text(hole, weight)
as string_agg(
    hole || _if(weight = 1, '', ':' || weight), ', ' order by _mask_of(_faces(hole)) desc
);
