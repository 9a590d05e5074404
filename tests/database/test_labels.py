import random
from collections import Counter
from itertools import combinations

import pytest

import plain
import plain_labels
import pokertables
from helpers import expected
from pokertables import Deck, PokerError
from pokertables.cards.card import UNKNOWN, as_hands
from pokertables.database.labels import COLUMNS, KINDS, labels, ordered_labels
from pokertables.warehouse.folder import Folder


def faces(hands):
    return as_hands(*(tuple(map(plain.DECK.index, hand)) for hand in hands))


def labelled(holes, boards, deck=None):
    return labels(faces(holes), faces(boards), Folder.find(deck=deck))


@pytest.mark.parametrize(("cases", "columns"), [("spots", KINDS), ("labels", COLUMNS)])
def test_known_spots(cases, columns):
    spots = expected("boards")[cases]
    found = labelled([s["hole"].split() for s in spots], [s["board"].split() for s in spots])
    assert found[columns].rows() == [tuple(spot[name] for name in columns) for spot in spots]


@pytest.mark.parametrize(
    ("hole", "board", "made"),
    [
        ("Kh Kd", "Ac 7d 5s", "Pocket Below Top"),
        ("3h 3d", "Ac 7d 5s", "Underpair"),
        ("2h 3d", "5c 6d 7s 8s 9h", "On the Board"),
        ("Ah 3d", "5c 5d 5s 5h", "On the Board"),
        ("2h 2d", "Qc Qd 6s 6h", "No Pair"),
        ("5h 4d", "Tc Td 5s 4h", "Second Pair"),
    ],
)
def test_only_what_the_hole_cards_add_counts(hole, board, made):
    assert labelled([hole.split()], [board.split()])["Made"].item() == made


@pytest.mark.parametrize(("hole", "counts"), expected("boards")["flops_by_hole"].items())
def test_every_flop_of_a_holding(hole, counts):
    flops = list(combinations([card for card in plain.DECK if card not in hole], 3))
    found = labelled([hole.split()] * len(flops), flops)
    assert {kind: Counter(found[kind]) for kind in KINDS} == counts


@pytest.mark.parametrize("short", [False, True])
def test_agrees_with_a_plain_labeller_and_orders_every_label(short):
    chance, deck = random.Random(1), Deck(short_deck=short)
    cards = plain.DECK[16 * short :]
    # Few ranks or few suits make the rare labels common.
    stocks = [cards, cards[:28] + cards[-4:], cards[-20:], cards[-28::2], cards[-12:]]
    deals = [chance.sample(chance.choice(stocks), chance.choice([5, 6, 6, 7])) for _ in range(4000)]
    found = labelled([deal[:2] for deal in deals], [deal[2:] for deal in deals], deck)
    assert found.rows() == [plain_labels.labels(deal[:2], deal[2:], short) for deal in deals]
    ordered = ordered_labels(Folder.find(deck=deck))
    for kind in KINDS:
        assert sorted(set(found[kind])) == sorted(ordered.filter(Kind=kind)["Label"])


def test_the_straight_draws_of_every_turn_with_four_ranks_of_a_straight():
    """There the board can make a straight of its own, which the player must better."""
    ladder = "A" + plain.RANKS
    turns = {four for low in range(10) for four in combinations(ladder[low : low + 5], 4)}
    deals = [
        [rank + suit for rank, suit in zip(hole + turn, "cdhshs", strict=True)]
        for turn in sorted(turns)
        for hole in combinations(plain.RANKS, 2)
    ]
    found = labelled([deal[:2] for deal in deals], [deal[2:] for deal in deals])
    assert found.rows() == [plain_labels.labels(deal[:2], deal[2:]) for deal in deals]


def test_labels_come_best_first():
    assert ", ".join(ordered_labels(Folder.find())["Label"]) == (
        "Royal Flush, Straight Flush, Four of a Kind, Full House, Flush, Straight, Set, Trips, "
        "Two Pair, Overpair, Top Pair, Pocket Below Top, Second Pair, Low Pair, Underpair, "
        "On the Board, No Pair, "
        "Flush Draw, Backdoor, No Draw, Open-Ended, Double Gutshot, Gutshot, No Draw"
    )


@pytest.mark.parametrize("kind", KINDS)
def test_a_join_to_the_labels_keeps_each_row_once(db, kind):
    joined = f"""
        select count(*) from range_holdings('random', dead := 'Kh 7h 2c')
        inner join Labels on Label = labels(Hole, 'Kh 7h 2c').{kind}"""
    assert db.sql(joined).fetchall() == [(1176,)]


def test_a_range_on_a_board_has_its_labels_and_reads_back_from_text(db):
    board, given = "Kh 7h 2c 7d", "TT+,AK:0.5,A5s:0.00001"
    rows = db.sql("from range_on_board(?, ?)", params=[given, board]).pl()
    for hole, strength, *found in rows.select("Hole", "Strength", *COLUMNS).rows():
        own = [hole[:2], hole[2:]]
        assert strength == plain.strength(own + board.split())
        assert tuple(found) == plain_labels.labels(own, board.split())
    [(text,)] = db.from_arrow(rows.to_arrow()).aggregate("range_text(Hole, Weight)").fetchall()
    assert pokertables.holdings(text).equals(pokertables.holdings(given, board))


def test_no_labels_before_the_flop_or_without_both_hole_cards():
    holes = as_hands((51, 50), (51, UNKNOWN), (51, 50))
    boards = as_hands((0, 9), (0, 9, 18, 27, 36), (0, UNKNOWN, 9, 18))
    assert labels(holes, boards, Folder.find())["Made"].to_list() == [None, None, "Overpair"]


def test_one_board_serves_every_holding():
    found = labelled([["Ah", "Kh"], ["7c", "7d"]], [["Kd", "7h", "2h"]])
    assert found.rows() == [
        ("Top Pair", "Flush Draw", "No Draw", 1, 0, 0, 2),
        ("Set", "No Draw", "No Draw", 0, None, None, 2),
    ]


@pytest.mark.parametrize("deck", [Deck(2), Deck(jokers=1)])
def test_other_decks_are_refused(deck):
    with pytest.raises(PokerError, match="one deck with no wild cards"):
        labelled([["Ah", "Kh"]], [["Kd", "7h", "2h"]], deck)
