-- Low hands. As everywhere, a higher strength wins.

create macro _ace_to_five_lows(card_rows) as table
    select Problem, lows.Strength
    from _best_hands(card_rows)
    left join main.LowLookup as lows on AllKey = lows.RankKey;

create macro _deuce_to_seven_lows(card_rows) as table
    select Problem, DeuceToSevenStrength as Strength
    from _best_hands(card_rows)
    left join main.FiveLows on AllKey = RankKey and _if(OneSuit is null, 'N', 'F') = Type;

-- The AceToFiveStrength of the best five of five to seven cards, as in razz: 5-4-3-2-A is 6175.
create macro ace_to_five_strength(cards) as _answer((
    with _given as (
        select _texts('', cards) as _text
        where _is_plain(_text)
    ),

    _cards as (select * from _read_hands('_given', _razz(), false, false))

    select _outcome(Strength, _bad_cards(Problem)) from _ace_to_five_lows('_cards')
));

-- The DeuceToSevenStrength of five cards: 7-5-4-3-2 unsuited is 7462.
create macro deuce_to_seven_strength(cards) as _answer((
    with _given as (
        select _texts('', cards) as _text
        where _is_plain(_text)
    ),

    _cards as (select * from _read_hands('_given', _2_7(), false, false))

    select _outcome(Strength, _bad_cards(Problem)) from _deuce_to_seven_lows('_cards')
));
