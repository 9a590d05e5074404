"""score, strength and showdown in every game, against an evaluator that tries each legal five."""

import random
from collections import Counter

import polars as pl
import pytest

import plain
import plain_games
import pokertables
from helpers import column, expected, refusal, rows
from plain_games import cards
from pokertables import Deck, PokerError
from pokertables.cards.card import NAMES

LOW_CARDS = [card for card in plain.DECK if card[0] in "A2345678"]
TWO_SUITS = [card for card in plain.DECK if card[1] in "hs"]
SIZES = {
    "holdem": ([2], [3, 4, 5]),
    "omaha": ([4, 5, 6], [3, 4, 5]),
    "omaha-hi-lo": ([4, 5, 6], [3, 4, 5]),
    "stud-hi-lo": ([5, 6, 7], [0]),
    "razz": ([5, 6, 7], [0]),
    "2-7": ([5], [0]),
}


def deal(chance, *sizes):
    """Often from low cards or two suits, so that lows, ties and flushes turn up."""
    dealt = iter(chance.sample(chance.choice([plain.DECK, LOW_CARDS, TWO_SUITS]), sum(sizes)))
    return [[next(dealt) for _ in range(size)] for size in sizes]


def frame_of(deals, names):
    texts = [[" ".join(hand) for hand in hands] for hands in deals]
    frame = pl.DataFrame(texts, names, orient="row")
    return frame if any(frame["board"]) else frame.drop("board")


def places(values):
    order = {value: place for place, value in enumerate(sorted(set(values) - {None}), 1)}
    return list(map(order.get, values))


@pytest.mark.parametrize("game", SIZES)
def test_hands_rank_as_the_plain_evaluator(game):
    chance = random.Random(game)
    hands = [deal(chance, *map(chance.choice, SIZES[game])) for _ in range(400)]
    frame = frame_of(hands, ["cards", "board"])
    scored = pokertables.score(frame, game=game)
    values = [plain_games.values(game, *hand) for hand in hands]
    halves = list(zip(["", "Low"], plain_games.RANKINGS[game], strict=False))
    for half, (prefix, ranking) in enumerate(halves):
        wanted = [each[half] for each in values]
        assert scored[f"{prefix}Strength"].rank("dense").to_list() == places(wanted)
        for hand, five, value in zip(hands, scored[f"{prefix}BestFive"], wanted, strict=True):
            assert (five and ranking(five.split())) == value
            assert not five or set(five.split()) in map(set, plain_games.legal_fives(game, *hand))
    assert scored["CardCount"].to_list() == [len(hole + board) for hole, board in hands]
    strengths = frame.select(pokertables.strength(*frame.columns, game=game))
    assert strengths.equals(scored.select(f"{prefix}Strength" for prefix, _ in halves))
    assert pokertables.score(frame.lazy(), game=game).collect().equals(scored)


@pytest.mark.parametrize("game", SIZES)
def test_pots_are_shared_as_by_the_plain_evaluator(game):
    chance, (holes, boards) = random.Random(game), SIZES[game]
    deals = [deal(chance, *[chance.choice(holes)] * 3, max(boards)) for _ in range(150)]
    settled = pokertables.showdown(frame_of(deals, ["p1", "p2", "p3", "board"]), game=game)
    for (*players, board), row in zip(deals, settled.rows(named=True), strict=True):
        shares = plain_games.shares(game, players, board)
        assert [row[f"Share{seat}"] for seat in "123"] == pytest.approx(shares)
        assert row["Winners"] == "+".join(str(n + 1) for n in range(3) if shares[n])


def test_counted_showdowns():
    for case in expected("games")["low_showdowns"]:
        settled = pokertables.showdown(case["players"], game=case["game"])
        assert settled["Winners"].item() == case["winners"]
    for case in expected("games")["equity"]:
        if case["deals"] == 1:
            settled = pokertables.showdown(case["players"], case["board"], game=case["game"])
            assert settled.select("^Share.$").row(0) == pytest.approx(case["equity"])


@pytest.mark.parametrize(
    ("hole", "board", "five", "hand"),
    [
        ("Ah Kc Qd 2s", "3h 7h 9h Jh 4c", "Ah Kc Jh 9h 7h", "High Card"),  # One heart is no flush.
        ("Ah Kc Qd 2s", "7c 7d 7h 2c 3d", "7c 7d 7h Ah Kc", "Three of a Kind"),  # No full house.
        ("Ah Ac Ad As", "2c 7d 9h Js Kc", "Ac Ah Kc Js 9h", "Pair"),
    ],
)
def test_exactly_two_hole_cards_play_in_omaha(hole, board, five, hand):
    [row] = rows("score", hole, "--board", board, "--game", "omaha")
    assert row["Hand"] == hand
    assert [card[0] for card in cards(row["BestFive"])] == [card[0] for card in cards(five)]


def test_a_counterfeited_low():
    def low(board):
        scored = pokertables.score("Ah 2h Kc Kd", board=board, game="omaha-hi-lo")
        return scored.select("LowBestFive", "LowDescription").row(0)

    assert low("3c 7d 8s Qh") == ("8s 7d 3c 2h Ah", "eight-seven low")
    assert low("2c 7d 8s Qh Js") == (None, None)


def test_a_quartered_pot():
    deal = [
        "Ah2hKcKd",
        "As2sQcQd",
        "9c9dTcTd",
        "--board",
        "3c 4d 8s Kh Js",
        "--game",
        "omaha-hi-lo",
    ]
    [row] = rows("showdown", *deal)
    assert [row[name] for name in ("Winners", "Share1", "Share2", "Share3")] == [
        "1+2",
        0.75,
        0.25,
        0,
    ]
    assert row["LowStrength1"] == row["LowStrength2"] > 0 and row["LowBestFive3"] is None
    assert column("Ties", "showdown", *deal, "--summary") == [1, 1, 0]


def test_the_wheel_is_the_best_in_razz_and_ace_high_in_deuce_to_seven():
    hands = ["Ah 2c 3d 4s 5h", "7h 5c 4d 3s 2h", "7s 5s 4s 3s 2s", "6h 5c 4d 3s 2h"]
    razz = pokertables.score(hands, game="razz")
    assert razz["Strength"][0] == 6175 and razz["Strength"][1] == razz["Strength"][2]
    lowball = pokertables.score(hands, game="2-7")
    assert lowball["Hand"].to_list() == ["High Card", "High Card", "Flush", "Straight"]
    assert lowball.select("Strength", "Description").row(1) == (7462, "seven-five low")
    assert (razz["BestFive"][0], lowball["BestFive"][0]) == ("5h 4s 3d 2c Ah", "Ah 5h 4s 3d 2c")


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("As Ah Ks Kh | Qs Js Ts 2c 3d", "Royal Flush"),
        ("As Ah Ks Kh Qs | Js Ts 2c 3d", "Pair"),
        ("As,Ah,Ks,Kh/Qs,Js,Ts/2c/3d", "Royal Flush"),
        ("[As Ah Ks Kh] [Qs Js Ts] [2c]", "Royal Flush"),
        ("As Ah Ks Kh [Qs Js Ts 2c 3d]", "Royal Flush"),
        ("🂡🂱🂮🂾|Qs Js Ts 2c ??", "Royal Flush"),
        ("As Ah Ks Kh, Qs Js Ts 2c", "Royal Flush"),
        ("AsAhKsKh Qs Js Ts 2c 3d", "Royal Flush"),
        ("As Ah Ks Kh Qs Js Ts", "Royal Flush"),
        ("As Ah Ks Kh 2c 3d Qs Js Ts 7d 7h", "Royal Flush"),
    ],
)
def test_the_first_group_of_an_omaha_hand_is_its_hole_cards(text, hand):
    assert pokertables.score(text, game="omaha")["Hand"].item() == hand
    column = pl.DataFrame({"cards": [text, None, "2c 3c 4c 5c"]})
    found = column.select(pokertables.strength("cards", game="omaha")).to_series().to_list()
    assert found == [pokertables.score(text, game="omaha")["Strength"].item(), None, None]


def test_omaha_from_numbers():
    ids = [NAMES.index(card) for card in cards("As Ah Ks Kh Qs Js Ts 2c 3d")]
    names = [*(f"hole{n}" for n in "1234"), *(f"board{n}" for n in "12345")]
    for given in [dict(zip(names, ids, strict=True)), {"a": [ids[:4]], "b": [ids[4:]]}]:
        frame = pl.DataFrame(given)
        assert (
            frame.select(pokertables.strength(pl.all(), notation="id", game="omaha")).item() == 7462
        )
    unnamed = pl.DataFrame(dict(zip("ijklmnopq", ids, strict=True)))
    with pytest.raises(PokerError, match="9 cards in a run"):
        unnamed.select(pokertables.strength(pl.all(), notation="id", game="omaha"))


def test_a_hidden_card_leaves_no_winner():
    deals = pl.DataFrame({"p1": ["AsAhKsKh ??", "AsAhKsKh", "AsAh ????"], "p2": "2c2d3c3d"})
    settled = pokertables.showdown(deals.with_columns(board=pl.lit("QsJsTs7d8d")), game="omaha")
    assert settled["Winners"].to_list() == [None, "1", None]
    stud = ["Ah 2c 3d 4s 9h Tc ??", "7h 5c 4d 3s 2h Kc Kd"]
    assert pokertables.showdown(stud, game="razz")["Winners"].item() is None


@pytest.mark.parametrize(
    "deck", [Deck(wild=2), Deck(jokers=2), Deck(jokers=1, wild=2)], ids=lambda deck: deck.name
)
def test_wild_cards_in_six_and_seven(deck):
    chance, wild = random.Random(deck.name), deck.wild and "2"
    every = [NAMES[face] for face in deck.cards]
    pools = [every, [c for c in every if c[0] in "2JQKA"], [c for c in every if c[1] in "hsk"]]
    hands = [chance.sample(chance.choice(pools), chance.choice([6, 7])) for _ in range(150)]
    hands = [h for h in hands if sum(c == "Jk" or c[0] == wild for c in h) < 4]  # Slow to try.
    scored = pokertables.score(hands, deck=deck)
    values = [plain_games.best_with_wilds(hand, wild) for hand in hands]
    assert scored["Strength"].rank("dense").to_list() == places(values)
    for hand, five, value in zip(hands, scored["BestFive"], values, strict=True):
        assert Counter(five.split()) <= Counter(hand)
        assert plain.best_with_wilds(five.split(), wild) == value


@pytest.mark.parametrize(
    ("hand", "deck", "description", "five"),
    [
        ("2c 8d 9h Js Qc 4d 4h", Deck(wild=2), "Straight, queen high", "Qc Js 2c 9h 8d"),
        ("Jk 6h 6d 9s 9c 3h", Deck(jokers=1), "Full House, nines over sixes", "9c 9s Jk 6d 6h"),
        ("Jk 2c 2d 3c 4c As Ks", Deck(jokers=1, wild=2), "Royal Flush", "As Ks 2c 2d Jk"),
        ("2c 2d 2h 2s 3c 9d", Deck(wild=2), "Five of a Kind, nines", "9d 2c 2d 2h 2s"),
    ],
)
def test_wild_hands(hand, deck, description, five):
    scored = pokertables.score(hand, deck=deck)
    assert scored.select("Description", "BestFive").row(0) == (description, five)


@pytest.mark.parametrize("deck", [Deck(short_deck=True), Deck(jokers=2)], ids=lambda d: d.name)
def test_omaha_in_other_decks(deck):
    chance = random.Random(deck.name)
    pool = [NAMES[face] for face in deck.cards if NAMES[face][1] != "c"]
    hands = [(dealt[:4], dealt[4:]) for dealt in (chance.sample(pool, 9) for _ in range(60))]
    value = plain.best_with_wilds if deck.has_wilds else lambda five: plain.best(five, short=True)
    values = [max(map(value, plain_games.legal_fives("omaha", *hand))) for hand in hands]
    scored = pokertables.score(frame_of(hands, ["hole", "board"]), game="omaha", deck=deck)
    assert scored["Strength"].rank("dense").to_list() == places(values)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("score AsAhKsKh --board QsJsTs", "give --game omaha"),
        ("score AsAhKsKh|QsJsTs2c3d", "give --game omaha"),
        ("score AsAhKsKhQsJsTs2c3d --game omaha", "put a bar before the board"),
        ("score QsJsTs|AsAhKsKh --game omaha", "3 hole cards"),
        ("score AsAh --board QsJsTs --game omaha", "four, five or six"),
        ("score AsAhKsKh --game omaha", "--board"),
        ("score AsAhKsKh --board QsJsTs2c3c4c --game omaha", "at most five"),
        ("score AsAhKsKh --board AsJsTs --game omaha", "As is repeated"),
        ("score AsAhKsKh2c3c --game 2-7", "at most five"),
        ("score AsAhKsKh --game razz", "five, six or seven"),
        ("score AsAh --board 2c3c4c --game razz", "Razz has no board"),
        ("score AsAh2c3c4c --street flop --game razz", "Razz has no streets"),
        ("score AsAhKsKhQs --game razz --short-deck", "standard deck"),
        ("score AsAhKsKh --board QsJsTs --game omaha --labels", "is for Hold'em"),
        ("showdown AsAhKsKh 2c2d3c3d4c --board QsJsTs --game omaha", "the same number"),
        ("showdown AsAhKsKh 2c2d3c3d --game omaha", "needs --board"),
        ("showdown AsAh 2c2d3c3d --board QsJsTs9s8s --game omaha", "2 hole cards"),
        (
            "showdown AsAhKsKh 2c2d3c3d --board QsJsTs9s8s --game omaha-hi-lo --wild 2",
            "standard deck",
        ),
    ],
)
def test_refusals(command, cause):
    assert cause in refusal(*command.split())


def test_advice_in_python_names_the_keyword():
    with pytest.raises(PokerError, match='give game="omaha"'):
        pokertables.showdown(["AsAhKsKh", "2c2d3c3d"], "Qs Js Ts")
