"""One small hand, edited in each way that a site writes or a file goes wrong. All load at once."""

from datetime import datetime
from decimal import Decimal

import pytest

HEADER = "PokerStars Hand #NUMBER:  Hold'em No Limit ($1/$2 USD) - 2026/01/05 12:00:00 ET"
HAND = f"""{HEADER}
Table 'Vesta' 6-max Seat #1 is the button
Seat 1: ann ($50 in chips)
Seat 2: bob ($20 in chips)
Seat 3: cy ($50 in chips)
bob: posts small blind $1
cy: posts big blind $2
*** HOLE CARDS ***
Dealt to ann [Ah Kh]
ann: raises $18 to $20
bob: calls $19 and is all-in
cy: folds
*** FLOP *** [Ad 7c 8s]
*** TURN *** [Ad 7c 8s] [9d]
*** RIVER *** [Ad 7c 8s 9d] [Kc]
*** SHOW DOWN ***
bob: shows [Qs Qd] (a pair of Queens)
ann: shows [Ah Kh] (two pair, Aces and Kings)
ann collected $41 from pot
*** SUMMARY ***
Total pot $42 | Rake $1
Board [Ad 7c 8s 9d Kc]
Seat 1: ann (button) showed [Ah Kh] and won ($41) with two pair, Aces and Kings
"""
GAME, TIME = "Hold'em No Limit ($1/$2 USD)", "2026/01/05 12:00:00 ET"
GG = {"PokerStars Hand #": "Poker Hand #HD", ":  Hold": ": Hold", " USD": "", " ET\n": "\n"}
CHIPS = {"$": ""}
BUTTON_BLIND = {
    "bob: posts small blind $1\ncy: posts big blind $2": "cy: posts the ante $2\n"
    "ann: posts button blind $2",
    "$19": "$20",
}
INSURED = "*** SHOW DOWN ***\nann: get an all-in insurance (premium ($0/$4/$0) for ($0/$9/$0))\n"

# The edits, and what the hand's row and ann's then hold.
READ = {
    "plain": ({}, {"PlayedAt": datetime(2026, 1, 5, 17), "Net": 21, "Ante": 0, "Fees": 1}),
    "summer": ({TIME: "2026/07/05 9:00:00 ET"}, {"PlayedAt": datetime(2026, 7, 5, 13)}),
    "a skipped hour": ({TIME: "2026/03/08 2:30:00 ET"}, {"PlayedAt": datetime(2026, 3, 8, 7, 30)}),
    "a repeated hour": (
        {TIME: "2026/11/01 1:30:00 ET"},
        {"PlayedAt": datetime(2026, 11, 1, 5, 30)},
    ),
    "local time": (
        {TIME: f"2026/01/06 4:00:00 AEST [{TIME}]"},
        {"PlayedAt": datetime(2026, 1, 5, 17)},
    ),
    "a repeated hour's second": (
        {TIME: "2026/11/01 7:30:00 CET [2026/11/01 1:30:00 ET]"},
        {"PlayedAt": datetime(2026, 11, 1, 6, 30)},
    ),
    "an old date": (
        {TIME: "2007/10/15 - 05:34:03 (ET)"},
        {"PlayedAt": datetime(2007, 10, 15, 9, 34, 3)},
    ),
    "a flop reordered": ({"[Ad 7c 8s] [9d]": "[8s Ad 7c] [9d]"}, {"Board": "Ad 7c 8s 9d Kc"}),
    "the table": (
        {},
        {"TableName": "Vesta", "MaxSeats": 6, "IsFast": False, "Stake": "NL 1.00/2.00"}
        | {
            "PotType": "Raised",
            "Checked": "Pot",
            "NetBigBlinds": 10.5,
            "Rake": pytest.approx(20 / 42),
        },
    ),
    "no zone": ({" ET\n": "\n"}, {"PlayedAt": datetime(2026, 1, 5, 12)}),
    "zoom": ({"Stars Hand": "Stars Zoom Hand", " USD": ""}, {"Currency": "USD", "IsFast": True}),
    "home game": (
        {"Stars Hand": "Stars Home Game Hand", ":  H": ": {Omaha (5/10) Club}  H"},
        {"Game": "holdem", "BigBlind": 2},
    ),
    "euros": ({"$": "€", "USD": "EUR"}, {"Currency": "EUR"}),
    "other dollars": ({"USD": "CAD"}, {"Currency": "CAD"}),
    "play money": (CHIPS | {" USD": ""}, {"Currency": "Play Money", "TournamentId": None}),
    "tournament": (
        {GAME: "Tournament #7, 1+1 USD Hold'em No Limit - Match Round I, Level I (1/2)"}
        | {"50 in chips)": "50 in chips, 1 bounty) is sitting out"}
        | CHIPS,
        {"Currency": "Tournament Chips", "TournamentId": "7", "SmallBlind": 1, "BigBlind": 2},
    ),
    "fixed limit": (
        {GAME: "Hold'em Limit ($2/$4 USD)"},
        {"Betting": "Limit", "SmallBlind": 1, "BigBlind": 2},
    ),
    "mixed game": ({GAME: "8-Game (Hold'em Pot Limit, $1/$2 USD)"}, {"Betting": "Pot Limit"}),
    "cap": (
        {" USD": " - $20 Cap -  USD", "to $20": "to $20 and has reached the $20 cap"},
        {"Currency": "USD", "AllInStreet": "Preflop"},
    ),
    "not dealt in": (
        {"bob: posts": "Seat 4: di ($9 in chips) is sitting out\nbob: posts"},
        {"PlayerCount": 3},
    ),
    "dead small blind": (
        {"*** HOLE": "ann: posts small blind $1\n*** HOLE", "$41": "$42", "pot $42": "pot $43"},
        {"PutIn": 21, "Position": "BTN"},
    ),
    "big blind ante": (
        {"bob: posts": "cy: posts the ante $2\nbob: posts", "$41": "$43", "pot $42": "pot $44"},
        {"Ante": 2, "ExpectedNet": pytest.approx(43 * 0.4621446 - 20, abs=1e-5)},
    ),
    "double spaced": ({"\n": " \n\n"}, {"Net": 21}),
    "mucked unseen": (
        {"bob: shows [Qs Qd] (a pair of Queens)": "bob: mucks hand"},
        {"AllInStreet": None, "ExpectedNet": 21, "WentToShowdown": True},
    ),
    "mucked seen": (
        {
            "bob: shows [Qs Qd] (a pair of Queens)\n": "",
            "Seat 1: ann (b": "Seat 2: bob mucked [Qs Qd]\nSeat 1: ann (b",
        },
        {"AllInStreet": "Preflop"},
    ),
    "two heroes": ({"ann: raises": "Dealt to cy [2c 2d]\nann: raises"}, {"IsHero": False}),
    "cashed out": (
        {"ann collected $41 from pot": "ann cashed out the hand for $18.50 | Cash Out Fee $0.19"},
        {"Net": Decimal("-1.5"), "ExpectedNet": -1.5, "Collected": 0, "CashedOut": True},
    ),
    "site adds": (
        {"*** HOLE": "STP added: $5\n*** HOLE", "$41": "$46", "pot $42": "pot $47"},
        {"Added": 5, "Net": 26},
    ),
    "all fees": (
        GG | {"Rake $1": "Rake $0.2 | Jackpot $0.2 | Bingo $0.2 | Fortune $0.2 | Tax $0.2"},
        {"Site": "GGPoker", "Fees": 1, "PlayedAt": datetime(2026, 1, 5, 12)},
    ),
    "insured": (
        GG | {"*** SHOW DOWN ***\n": INSURED + "ann: pay premium of all-in insurance ($4)\n"},
        {"Won": 37, "ExpectedNet": 17},
    ),
    "short deck that ranks as ours": (
        {GAME: "ShortDeck No Limit ($2)", ":  Short": ": Short"} | GG | BUTTON_BLIND,
        {"Game": "short-deck", "Hand": "Two Pair", "SmallBlind": None, "BigBlind": 2},
    ),
    "short deck that may not": (
        {GAME: "6+ Hold'em No Limit (Button Blind $2 - Ante $2  USD)"} | BUTTON_BLIND,
        {"Game": "short-deck", "BigBlind": 2, "Strength": None, "AllInEquity": None}
        | {"ExpectedNet": 21, "FlopIndex": None, "Class": None},
    ),
}
# The edits, and how the Problem begins.
SET_ASIDE = {
    "cut off": ({"Total pot $42 | Rake $1": ""}, "cut off"),
    "cancelled": ({"*** HOLE CARDS ***": "Hand cancelled"}, "cancelled"),
    "stud": ({"Hold'em No": "7 Card Stud"}, "another game"),
    "draw": ({"Hold'em No": "Triple Draw 2-7 Lowball"}, "another game"),
    "a novelty": ({"Hold'em": "Split Hold'em"}, "another game"),
    "two boards": (
        {"*** TURN": "*** SECOND FLOP *** [2c 3c 4c]\nann: checks\n*** TURN"},
        "another game: it is played on two boards",
    ),
    "german": ({"Seat ": "Platz ", "Total pot": "Gesamter Pot"}, "another language"),
    "french": (
        {"PokerStars Hand #": "Main PokerStars n° ", "Seat ": "Siège "},
        "another language",
    ),
    "a bet too many": ({"cy: folds": "cy: calls $18"}, "unbalanced: 60.00 was put in"),
    "a fee unknown": ({"Rake $1": "Levy $1"}, "unbalanced: 41.00 was paid out"),
    "thousands or not": ({"calls $19": "calls $19.000"}, "not understood: bob: calls $19.000"),
    "a stranger": ({"bob: calls": "di: calls"}, "not understood: di: calls"),
    "seats unknown": ({"Seat ": "Chair "}, "not understood"),
    "a call that raises": ({"raises $18 to $20": "calls $20"}, "impossible: the bets"),
    "money unknown": ({"*** SUMM": "ann: Wins Bonus ($5)\n*** SUMM"}, "not understood: ann: Wins"),
    "a cash-out unknown": ({"*** SUMM": "bob cashed out for $9\n*** SUMM"}, "not understood: bob"),
    "no such day": ({"01/05": "02/30"}, "not understood: PokerStars Hand"),
    "no button": ({"Seat #1 is the button": ""}, "not understood: no line gives the button"),
    "two totals": ({"Board": "Total pot $9 | Rake $0\nBoard"}, "run together"),
    "a name twice": ({"Seat 3": "Seat 4: bob ($9 in chips)\nSeat 3"}, "impossible: a name"),
    "a card twice": ({"Qs Qd": "Qs Ad"}, "impossible: the deck"),
    "three cards": ({"shows [Ah Kh]": "shows [Ah 2h]"}, "impossible: the deck"),
    "a deuce in short deck": (
        {"Hold'em": "6+ Hold'em", "Qs Qd": "2s Qd"},
        "impossible: the deck",
    ),
    "no turn": ({"*** TURN *** [Ad 7c 8s] [9d]\n": ""}, "impossible: the streets"),
    "another board": ({"Board [Ad": "Board [As"}, "impossible: the streets"),
    "no fold": ({"cy: folds\n": ""}, "impossible: the bets"),
    "past the stack": ({"bob ($20": "bob ($10"}, "impossible: the bets"),
    "paid after folding": ({"ann collected": "cy collected"}, "impossible: the bets"),
    "wrong winner": ({"ann collected": "bob collected"}, "wrong winner"),
    "too long": ({"cy: folds\n": "cy: folds\n" + 'cy said, "hi"\n' * 5000}, "too long"),
}
NUMBERS = {name: str(number) for number, name in enumerate(READ | SET_ASIDE, 100_000)}


def edited(name, edits):
    text = HAND.replace("NUMBER", NUMBERS[name])
    for old, new in edits.items():
        assert old in text or old in GG, old
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def found(shared_loader):
    texts = [edited(name, edits) for name, (edits, _) in (READ | SET_ASIDE).items()]
    shared_loader.load_text("\n\n".join([HAND[200:], *texts]))
    hands, seats, problems = map(
        shared_loader.table, ["PlayedHands", "PlayedSeats", "PlayedProblems"]
    )
    rows = hands.join(seats.filter(Player="ann"), on="HandKey").to_dicts() + problems.to_dicts()
    return {(row["HandId"] or "").removeprefix("HD"): row for row in rows}


@pytest.mark.parametrize("name", READ)
def test_a_hand_is_read(found, name):
    row, wanted = found[NUMBERS[name]], READ[name][1]
    assert row.get("Problem") is None
    assert {column: row[column] for column in wanted} == wanted


@pytest.mark.parametrize("name", SET_ASIDE)
def test_a_hand_is_set_aside(found, name):
    assert found[NUMBERS[name]].get("Problem", "").startswith(SET_ASIDE[name][1])


def test_the_end_of_a_hand_at_the_top_of_a_file_is_not_lost(found):
    assert (found[""]["Line"], found[""]["Problem"]) == (1, "cut off: it has no first line")
