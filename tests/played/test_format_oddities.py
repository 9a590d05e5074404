"""What each format has of its own, as edits to one small hand. All load at once."""

import json
import textwrap
from datetime import datetime

import polars as pl
import pytest

from pokertables import PokerError
from pokertables.played import texts
from writers import WRITERS, deal

COINPOKER = """CoinPoker Hand #NUMBER: NLH (₮1/₮2) 2026/07/05 12:00:00 CEST
Table '7' 6-max Seat #1 is the button
Seat 1: Hero (₮50 in chips)
Seat 2: b2 (₮20 in chips)
Seat 3: c3 (₮50 in chips)
b2: posts small blind ₮1
c3: posts big blind ₮2
*** HOLE CARDS ***
Dealt to Hero [Ah Kh]
Hero: raises ₮18 to ₮20
b2: ALLIN ₮19
c3: folds
*** FLOP *** [Ad 7c 8s]
*** TURN *** [Ad 7c 8s] [9d]
*** RIVER *** [Ad 7c 8s 9d] [Kc]
*** SHOWDOWN ***
b2: shows [Qs Qd] (One Pair)
Hero: shows [Ah Kh] (Two Pair)
Hero collected ₮41 from pot
*** SUMMARY ***
Total pot ₮42 | Rake ₮1
Board [ Ad 7c 8s 9d Kc ]
"""
IGNITION = """\
Bovada Hand #NUMBER: HOLDEM Tournament #5 TBL#1, Turbo- Level 1 (1/2) - 2026-07-05 12:00:00
Seat 208: Big Blind [ME] (50 in chips)
Seat 31: UTG (50 in chips)
Seat 77: Small Blind (50 in chips)
Small Blind : Small blind 1
Big Blind  [ME] : Big blind 2
*** HOLE CARDS ***
Big Blind  [ME] : Card dealt to a spot [Ah Kh]
UTG : Card dealt to a spot [2c 7d]
UTG : Folds(timeout)
Small Blind : Folds
Big Blind  [ME] : Hand Result 3
*** SUMMARY ***
Total Pot(3)
"""
IPOKER = """<session><general><gametype>Holdem NL $1/$2</gametype><currency>USD</currency>
<nickname>Hero</nickname></general>
<game gamecode="NUMBER"><general><startdate>2026-07-05 12:00:00</startdate><players>
<player seat="1" name="Hero" chips="$50" dealer="1" win="$8"/>
<player seat="3" name="bo" chips="$50" dealer="0" win="$0"/></players></general>
<round no="0"><action no="1" player="Hero" type="1" sum="$1"/>
<action no="2" player="bo" type="2" sum="$2"/></round>
<round no="1"><cards type="Pocket" player="Hero">HA H10</cards>
<action no="4" player="bo" type="0" sum="$0"/><action no="3" player="Hero" type="23" sum="$6"/>
</round></game></session>
"""
_ENTRIES = """-- starting hand #1 (id: NUMBER)  (No Limit Texas Hold'em) (dealer: ""Al @ Hero"") --
Player stacks: #1 ""Al @ Hero"" (50) | #2 ""Bo @ b2"" (50)
Your hand is 7♥, 2♣
""Al @ Hero"" posts a small blind of 1
""Bo @ b2"" posts a big blind of 2
""Al @ Hero"" raises to 6
""Bo @ b2"" folds
""Al @ Hero"" collected 4 from pot
-- ending hand #1 --
""Al @ Hero"" shows a 7♥."""
_LOG = [f'"{e}",2026-07-05T12:00:0{n}.000Z,{n}\n' for n, e in enumerate(_ENTRIES.split("\n"))]
POKERNOW = "".join(["entry,at,order\n", *_LOG[::-1]])
PHH = """variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [50, 50, 50]
actions = ['d dh p3 AhKh', 'p3 cbr 6', 'p1 f', 'p2 cc', 'd db Ad7c8s', 'p2 cc', 'p3 cc',
  'd db 9d', 'p2 cc', 'p3 cc', 'd db Kc', 'p2 cc', 'p3 cc', 'p2 sm QsQd', 'p3 sm -']
players = ['a', 'b', 'Hero']
hand = 1
"""
_ACTIONS = [(1, "Post SB", 1), (2, "Post BB", 2), (1, "Raise", 5), (2, "Fold", 0)]
_OHH = {
    "site_name": "Home",
    "game_number": "NUMBER",
    "start_date_utc": "2026-07-05T12:00:00Z",
    "game_type": "Holdem",
    "bet_limit": {"bet_type": "NL"},
    "dealer_seat": 1,
    "players": [
        {"id": n, "seat": n, "name": name, "starting_stack": 50}
        for n, name in [(1, "Hero"), (2, "bo")]
    ],
    "rounds": [{"actions": [{"player_id": n, "action": a, "amount": m} for n, a, m in _ACTIONS]}],
    "pots": [{"amount": 4, "rake": 0, "player_wins": [{"player_id": 1, "win_amount": 4}]}],
}
OHH = json.dumps({"ohh": _OHH})
ENTITIES = '<!DOCTYPE session [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><session>'

# A hand, its edits, and then what Hero's row holds, or the start of the problem.
CASES = {
    "a named zone": (COINPOKER, {}, {"Net": 21, "PlayedAt": datetime(2026, 7, 5, 10)}),
    "tether": (COINPOKER, {}, {"Currency": "USDT", "MaxSeats": 6, "TableName": "7"}),
    "a splash": (
        COINPOKER,
        {"b2: posts": "SPLASH dropped ₮5\nb2: posts", "₮42": "₮47"},
        {"Net": 26},
    ),
    "a splash fee": (COINPOKER, {"₮41": "₮40", "Rake ₮1": "Rake ₮1 | Splash Fee ₮1"}, {"Fees": 2}),
    "a cash-out with no line": (COINPOKER, {"₮41": "₮19"}, {"Net": -1, "CashedOut": True}),
    "too much collected": (COINPOKER, {"₮41": "₮51"}, "unbalanced"),
    "a raise over an AUTOBB": (
        COINPOKER,
        {"Hero: raises ₮18 to ₮20": "Hero: AUTOBB ₮2\nHero: raises ₮16 to ₮18"},
        {"Net": 21},
    ),
    "a walk": (IGNITION, {}, {"Net": 1, "Position": "BB", "Seat": 1, "IsAnonymous": False}),
    "a bounty": (
        IGNITION,
        {"*** SUM": "Big Blind [ME] : BOUNTY PRIZE [$10]\n*** SUM"},
        {"Bounty": 10},
    ),
    "a pot vouches for noise": (IGNITION, {"*** SUM": "UTG : Waves\n*** SUM"}, {"Checked": "Pot"}),
    "noise with no pot": (
        IGNITION,
        {"*** SUM": "UTG : Waves\n*** SUM", "Total Pot(3)": ""},
        "not understood: UTG : Waves",
    ),
    "unknown money": (IGNITION, {"*** SUM": "UTG : Cash out $5\n*** SUM"}, "not understood"),
    "actions out of order": (IPOKER, {}, {"Net": 2, "Hole": "AhTh", "Checked": "Winnings"}),
    "a newer client": (
        IPOKER,
        {"<nick": "<client_version>23.5</client_version><nick", "$8": "$4"},
        {"Net": 2},
    ),
    "no-break spaces": (IPOKER, {"m NL $": "m\xa0NL\xa0$"}, {"Net": 2, "BigBlind": 2}),
    "entities": (IPOKER, {"<session>": ENTITIES, '"bo"': '"&b;"'}, {"Net": 2}),
    "an unknown type": (IPOKER, {'type="23"': 'type="99"'}, "not understood: action"),
    "a long game": (IPOKER, {"</round></game>": " " * 70_000 + "</round></game>"}, "too long"),
    "a hero who shows": (POKERNOW, {}, {"Net": 2, "IsHero": True, "Hole": "7h2c"}),
    "a hero who does not": (POKERNOW, {"shows a 7♥": "shows a 8♥"}, {"IsHero": False}),
    "oldest first": ("".join(["entry,at,order\n", *_LOG]), {}, {"Net": 2}),
    "saved by pandas": (
        POKERNOW,
        {"05T12": "05 14", "Z,": "+02:00,"},
        {"Net": 2, "PlayedAt": datetime(2026, 7, 5, 12)},
    ),
    "a side bet": (
        POKERNOW,
        {"shows a 7♥.": "collected 5 from the 7-2 bounty"},
        {"Net": 7},
    ),
    "a log with no start": (POKERNOW, {_LOG[0]: ""}, "cut off"),
    "a chip too few": (POKERNOW, {"collected 4": "collected 3"}, "unbalanced"),
    "a long log": (POKERNOW, {"Bo @": "o" * 30_000 + " @"}, "too long"),
    "settled by the cards": (PHH, {}, {"Net": 7, "Checked": "Cards", "Showed": True}),
    "endless stacks": (PHH, {"50, 50, 50": "inf, inf, inf"}, {"Net": 7, "Stack": None}),
    "a straddle": (PHH, {"[1, 2, 0]": "[1, 2, 4]", "cbr 6": "cbr 8"}, {"Net": 9, "BigBlind": 2}),
    "comments": (PHH, {"min_bet": "  # hand = 2\n  min_bet", "'a'": "'#1'"}, {"HandId": "1"}),
    "a muck": (PHH, {"sm QsQd": "sm"}, {"Net": 7}),
    "cards unseen": (PHH, {"sm QsQd": "sm ????"}, "no winner"),
    "the best hand mucked": (PHH, {"sm -": "sm"}, "no winner"),
    "a fraction of a cent": (PHH, {"cbr 6": "cbr 6.125"}, "not understood: 'p3 cbr 6.125'"),
    "a stack that is no number": (PHH, {"50, 50, 50": "50, x, 50"}, "not understood"),
    "a second run": (PHH, {"'p2 sm": "'d db 2c', 'p2 sm"}, "not understood: 'd db 2c'"),
    "seats out of order": (PHH, {"hand = 1": "seats = [5, 2, 9]"}, {"Position": "BTN", "Seat": 3}),
    "a long PHH": (PHH, {"hand = 1": "#" * 70_000}, "too long"),
    "fenced PHH": (f"```toml\n{PHH}```\n", {"hand = 1": "hand = 2"}, {"Net": 7}),
    "fenced OHH": (f"```json\n{OHH}\n```\n", {}, {"Net": 2}),
    "stud": (PHH, {"'NT'": "'F7S'"}, "another game"),
    "an array": (f"[{OHH}\n]", {}, {"Net": 2, "Site": "Home"}),
    "keys before it": (OHH, {'{"ohh"': '{"id": 1, "by": {"a": 2}, "ohh"'}, {"Net": 2}),
    "an offset": (OHH, {":00Z": ":00+02:00"}, {"PlayedAt": datetime(2026, 7, 5, 10)}),
    "flags": (OHH, {'"dealer': '"flags": ["Fast"], "dealer'}, {"IsFast": True}),
    "an OHH bounty": (
        OHH,
        {'"dealer': '"tournament_bounties": [{"player_id": 1, "bounty_won": 3}], "dealer'},
        {"Bounty": 3},
    ),
    "a list for a name": (OHH, {'"bo"': "[]"}, "not understood"),
    "deep JSON": (OHH, {'"dealer': '"x": ' + "[" * 20_000 + "]" * 20_000 + ', "dealer'}, "not und"),
    "a long OHH": (OHH, {'"dealer': " " * 70_000 + '"dealer'}, "too long"),
}


@pytest.fixture(scope="module")
def loaded(shared_loader):
    for number, (name, (text, edits, _)) in enumerate(CASES.items(), 10_000_000):
        for old, new in edits.items():
            assert old in text, name
            text = text.replace(old, new)
        shared_loader.write(text.replace("NUMBER", str(number)), f"{name}.txt")
    shared_loader.load()
    hands, seats = shared_loader.table("PlayedHands"), shared_loader.table("PlayedSeats")
    return seats.join(hands, on="HandKey"), shared_loader.table("PlayedProblems")


@pytest.mark.parametrize("name", CASES)
def test_an_oddity(loaded, name):
    seats, problems = (rows.filter(pl.col("File").str.ends_with(f"{name}.txt")) for rows in loaded)
    if isinstance(right := CASES[name][2], str):
        assert [problem[: len(right)] for problem in problems["Problem"]] == [right]
    else:
        assert problems["Problem"].to_list() == []
        assert seats.filter(Player="Hero").select(*right).row(0, named=True) == right


def test_names(loaded):
    seats = loaded[0]
    ignition = seats.filter(pl.col("File").str.ends_with("a walk.txt")).sort("Seat")
    assert ignition["Player", "IsAnonymous", "Hole"].rows() == [
        ("Hero", False, "AhKh"),
        ("Seat 31", True, "7d2c"),
        ("Seat 77", True, None),
    ]
    assert "&b;" in seats.filter(Site="iPoker")["Player"]


def test_a_short_number_does_not_make_two_hands_one(loader):
    loader.write(PHH + "venue = 'Home'", "monday.phh")
    loader.write(PHH.replace("cbr 6", "cbr 7") + "venue = 'Home'", "tuesday.phh")
    log = POKERNOW.replace("(id: NUMBER) ", "")
    loader.write(log, "monday.csv")
    loader.write(log.replace("07-05", "07-06"), "tuesday.csv")
    assert loader.load() == (4, 0, 0)


def test_each_session_in_a_file_has_its_own_header(loader):
    other = IPOKER.replace("NUMBER", "2").replace("USD", "EUR")
    assert loader.load_text(IPOKER.replace("NUMBER", "1") + other, "two.xml") == (2, 0, 0)
    assert loader.table("PlayedHands").sort("HandId")["Currency"].to_list() == ["USD", "EUR"]


def test_a_session_that_has_grown_adds_only_its_new_hands(loader):
    hands = deal(6, tournament=True)
    for count, counts in [(3, (30, 0, 0)), (6, (30, 30, 0))]:
        for name, writer in WRITERS.items():
            loader.write(writer.file(hands[:count]), name + writer.suffix)
        assert loader.load() == counts
    stored = pl.concat(map(texts.read, loader.store.rglob("HandTexts/*.parquet")))
    assert stored.select("Text", "Context").n_unique() == 60


def test_sites_may_be_pasted_into_one_mail(loader):
    hands = deal(2, tournament=True)
    sites = ["PokerStars", "CoinPoker", "Winamax", "WPN", "Ignition", "888"]
    text = "".join(WRITERS[site].file(hands) for site in sites)
    text = text.replace("Poker - Tournament", "Poker – Tournament")
    quoted = textwrap.indent(text.replace("\n\n\n", "\n\n"), "> ", lambda _: True)
    assert loader.load_text(f"Look at these!\n\n{quoted}\n\nBest wishes,\nAda\n") == (12, 0, 0)


@pytest.mark.parametrize(
    ("text", "site"),
    [
        ("#Game No : 1\n***** Hand History for Game 1 *****\n$1/$2 USD NL Texas Hold'em", "Party"),
        ("Unibet Hand #1558006027 - 1/2 - No Limit Hold'Em\n*** Seated players ***\n", "Unibet"),
        ("Game #17: Table €4 NL - 0.02/0.04 - No Limit Hold'Em\n*** Seated players ***", "Unibet"),
        ('{"gameId": "x", "hands": [{"id": "a", "handVersion": 2}]}', "PokerNow's JSON"),
    ],
)
def test_a_format_that_is_not_read_is_named(loader, text, site):
    with pytest.raises(PokerError, match=f"it is {site}"):
        loader.load_text(text)


def test_a_log_that_has_grown_gives_its_earlier_hands_their_hero(loader):
    unshown = "".join(["entry,at,order\n", *_LOG[-2::-1]]).replace("NUMBER", "a1")
    later = "".join(_LOG[::-1]).replace("NUMBER", "a2").replace("T12:", "T13:")
    heroes = "select count(*) from PlayedSeats where IsHero"
    loader.load_text(unshown, "log.csv")
    assert loader.rows(heroes) == [(0,)]
    assert loader.load_text(unshown.replace("order\n", f"order\n{later}"), "log.csv") == (1, 1, 0)
    assert loader.rows(heroes) == [(2,)]
