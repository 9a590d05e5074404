from math import comb

import polars as pl
import pytest

import pokertables
from helpers import ROOT

FLOPS = comb(50, 3)
EXAMPLES = {path.stem for path in ROOT.glob("sql/examples/*.sql")}
EXAMPLES -= {name for name in EXAMPLES if name.startswith("played_")}  # tests/played runs those.
# An example's row, counted from 0, and how it starts.
KNOWN = {
    "best_and_worst_flops": (-1, "AhKd", "6s 5s 4s", "No Pair"),
    "best_possible_score": (0, 1014, "Flush, ace high"),
    "equity_for_a_file": (0, "AhKh", "QsQd", "Qh 7h 2c 9s", 7 / 44),
    "flop_textures": (4, "Monotone", "Unpaired", 1144, 1144 / 22_100),
    "flush_high_cards": (0, "Flush, ace high", 1_584_704),
    "how_often_or_better": (0, "Royal Flush", 4324 / 133_784_560),
    "jacks_or_better": (0, 536_100),
    "median_hand": (0, "High Card, ace high", "AKQJ6"),
    "median_of_seven": (0, "Pair, jacks", "JJAT8"),
    "never_best_of_seven": (0, "Pair", 2860 - 1470),
    "nuts_on_a_board": (0, "Four of a Kind, sevens", "7s7d"),
    "omaha_best_and_worst": (0, "Double-Suited", "(AT)(AT)", 0.7153),
    "overcards_to_kings": (0, 1 - comb(46, 3) / FLOPS),
    "playing_the_board": (1, "Pair", 1 / 21),  # One pair has just one best five.
    "range_on_a_flop": (2, "Top Pair", 12 + 3),  # AK, and KQs.
    "sets_flopped": (3, "Set", 2112 / FLOPS),
    "side_bets": (0, "Trips", 3.4979),
    "suited_connector_draws": (1, "JTs", *(round(n / FLOPS, 4) for n in (2145, 1755, 3258))),
    "two_more_cards": (0, "Royal Flush", 21),
    "what_each_pair_beats": (0, "Pair, aces", (1_302_540 + 12 * 84_480) / 2_598_960),
    "where_score_ties": (0, 1014, "Flush", 493),
}


@pytest.fixture
def example(monkeypatch):
    monkeypatch.chdir(ROOT)
    return lambda name: pokertables.sql((ROOT / f"sql/examples/{name}.sql").read_text("utf-8"))


@pytest.mark.parametrize("name", sorted(EXAMPLES - {"range_for_the_turn"}))
def test_an_example_gives_its_known_figure(example, name):
    row, *wanted = KNOWN[name]
    assert list(example(name).row(row)[: len(wanted)]) == pytest.approx(wanted)


def test_the_range_for_the_turn_is_read_as_a_range(example):
    counts = pokertables.hits(example("range_for_the_turn").item(), "Kh 7h 2c")
    held = dict(counts.filter(pl.col("Count") > 0)["Label", "Count"].rows())
    assert (held["Top Pair"], held["No Pair"], held["Flush Draw"]) == (15, 2, 2)  # AhQh and AhJh.


def test_the_six_card_bonus(example):
    assert example("side_bets").row(1) == ("Six-card bonus", 10.2248)


def test_the_worst_flops_equity_is_the_commands(example):
    hole, flop, _, share = example("best_and_worst_flops").row(-1)
    assert share == round(pokertables.equity([hole, "random"], flop)["Equity"][0], 5)
