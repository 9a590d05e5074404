import random
from collections import Counter
from itertools import combinations, permutations

import polars as pl
import pytest

import plain
import pokertables
from helpers import column, expected, refusal, run
from pokertables import Deck
from pokertables.cards.card import NAMES
from pokertables.kernels.draws import HELD
from pokertables.models import kernel_inputs
from pokertables.questions import draw
from pokertables.warehouse.folder import Folder

DRAW = expected("draw")


@pytest.mark.parametrize(
    ("deck", "unique", "deals"),
    [
        (Deck(), 134_459, 2_598_960),
        (Deck(wild=2), 102_359, 2_598_960),
        (Deck(jokers=1), 150_891, 2_869_685),
        (Deck(jokers=2), 152_646, 3_162_510),
        (Deck(jokers=1, wild=2), 115_751, 2_869_685),
        (Deck(short_deck=True), 19_998, 376_992),
        (Deck(2), 202_735, 91_962_520),
        (Deck(5), 208_481, 9_525_431_552),
    ],
)
def test_unique_hands(deck, unique, deals):
    assert pokertables.simplify(deck=deck).select("UniqueHands", "Deals").sum().row(0) == (
        unique,
        deals,
    )
    chance = random.Random(unique)
    for _ in range(10):
        hand = [NAMES[face] for face in chance.sample(deck.cards, 5)]
        found = pokertables.simplify(hand, deck=deck)
        assert found["Strength"].item() == pokertables.score(hand, deck=deck)["Strength"].item()
        assert pokertables.simplify(found["Example"].item(), deck=deck).equals(found)


def test_the_summary_by_core_type():
    found = pokertables.simplify().select("RankCombinations", "SuitPatterns").rows()
    assert found == [(156, 1), (156, 2), (858, 5), (858, 8), (2860, 20), (1287, 51)]
    assert "94.83% of the work is saved" in run("simplify").stderr


def test_a_unique_hand_stands_for_its_renamings():
    chance = random.Random(2)
    for _ in range(20):
        hand = chance.sample(plain.DECK[:20], 5)
        renamed = {
            frozenset(c[0] + suits["cdhs".index(c[1])] for c in hand)
            for suits in permutations("cdhs")
        }
        row = pokertables.simplify(hand).row(0, named=True)
        assert row["Deals"] == len(renamed) and frozenset(row["Example"].split()) in renamed
    assert column("SuitPattern", "simplify", "2d 7s 7h Ks 9c") == ["ABACD"]


def category_counts(row):
    shares = {hand: row[hand.title().replace(" ", "")] for hand in plain.HANDS[:10]}
    return {hand: round(share * row["Draws"]) for hand, share in shares.items() if share}


@pytest.mark.parametrize("case", DRAW["hands"], ids=lambda case: case["hand"])
def test_known_best_holds(case):
    holds = pokertables.draw(case["hand"])
    best = holds.row(0, named=True)
    assert (best["Hold"], category_counts(best)) == (case["hold"], case["counts"])
    assert best["Beats"] == pytest.approx(case["beats"], abs=1e-9)
    assert holds.height == 26 and holds["Beats"].is_sorted(descending=True)


def test_holds_against_plain_enumeration():
    hand = ["5h", "6h", "7h", "7c", "Kh"]
    left = [card for card in plain.DECK if card not in hand]
    for row in pokertables.draw(hand, 2).rows(named=True):
        held = row["Hold"].split()
        finals = Counter(plain.best([*held, *new])[2] for new in combinations(left, 5 - len(held)))
        assert category_counts(row) == finals


def test_a_goal_ranks_by_that_hand_or_better():
    holds = pokertables.draw("Ah Kh 9h 4h 4c", 5, goal="flush")
    assert holds.select("Hold", "AtLeast").row(0) == ("4h 9h Kh Ah", 9 / 47)
    assert holds.height == 32 and holds["AtLeast"].is_sorted(descending=True)


def test_mean_beats_under_best_play():
    folder = Folder.find()
    game = draw._game(folder)
    draws, points, most = game.draws, game.points, game.most_points
    values = points[kernel_inputs.table(folder, "UniqueHands")["Strength"].to_numpy()]
    ways = draws.final_ways(draws.best_holds(draws.totals(values), (HELD >= 2)[:, None]))
    assert (ways / ways.sum()) @ values / most == pytest.approx(
        DRAW["mean_beats_under_best_play"], abs=1e-9
    )


def test_the_summary():
    dealt = expected("hand_counts")[0]["counts"]
    summary, standing = (
        pokertables.draw(summary=True),
        pokertables.draw(max_discards=0, summary=True),
    )
    assert dict(summary.select("Hand", pl.col("Before") * 2_598_960).rows()) == pytest.approx(dealt)
    assert standing["After"].to_list() == pytest.approx(standing["Before"].to_list())
    assert summary["After"].sum() == pytest.approx(1)
    chasing = pokertables.draw(goal="Flush", summary=True)
    assert chasing["After"][:5].sum() > summary["After"][:5].sum() > summary["Before"][:5].sum()


def test_it_says_that_betting_is_ignored():
    assert "ignores betting" in run("draw", "7c 7d Ah 9s 2c").stderr


def test_the_summary_explains_the_columns_that_it_prints():
    result = run("draw", "--summary")
    assert result.stdout.split()[:3] == ["Hand", "Before", "After"]
    assert "Before" in result.stderr and "After" in result.stderr and "Beats" not in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["draw", "7c 7d Ah 9s"], "five cards are needed"),
        (["draw", "7c 7d Ah 9s 2c", "--max-discards", 6], "--max-discards"),
        (["draw", "7c 7d Ah 9s 2c", "--goal", "Flsh"], "Did you mean 'Flush'"),
        (["draw", "7c 7d Ah 9s 2c", "--wild", 2], "--wild 2 is not supported"),
        (["odds", "Ah", "--jokers", 1], "not supported with wild cards"),
        (["simulate", "--wild", 2], "not supported with wild cards"),
        (["sql", "from Seven", "--wild", 2], "Seven is not supported with --wild 2"),
        (["sql", "from odds('Ah', 5)", "--wild", 2], "not supported with wild cards"),
        (
            ["sql", "select preflop_equity('AhKh', 'QsQd')", "--short-deck"],
            "needs the standard deck",
        ),
        (["score", "2c 7d 8h 9s Tc", "--short-deck"], "2c is not in the short deck"),
        (["build", "--decks", 2, "--short-deck"], "--decks 2 --short-deck is not supported"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal(*arguments)
