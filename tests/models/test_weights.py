"""The query that a newcomer writes first is right, in every table.

A column that holds one example of many is named Example…, and a filter on any other column leaves
the weights true.
"""

import random

import polars as pl
import polars.selectors as cs
import pytest

import plain
import pokertables
from macro_calls import value
from plain_labels import COLUMNS
from pokertables import Deck
from pokertables.cards import suits
from pokertables.models import catalog

DEALS = 6000
OF_REAL_CARDS = {"Cards", "Holdings", "Five_Full", "FiveExp_Full", "Seven_Full"}
WEIGHTS = {
    table.name: column.name
    for table in catalog.TABLES.values()
    for column in table.columns
    if column.role == "weight"
}
# For each table with a weight: the row that stands for a real deal.
ROWS_OF_DEALS = {
    "Cards": "Card = Turn",
    "Five": "FiveCards = FiveReduced",
    "FiveLows": "FiveCards = FiveReduced",
    "Six": "SixCards = SixReduced",
    "Seven": "SevenCards = SevenReduced",
    "UniqueHands": "Ranks = DealtRanks and SuitPattern = DealtPattern",
    "SuitPatterns": "CoreType = DealtType and SuitPattern = DealtPattern",
    "Flops": "FlopIndex = flop_index(Flop)",
    "FlopHands": "FlopHandIndex = flop_hand_index(Hole, Flop)",
    "HoleCards": "Class = hole_class(Hole)",
    "Matchups": "MatchupKey = matchup_key(Hole, Opponent)",
    "MatchupClasses": "Class = hole_class(Hole) and OpponentClass = hole_class(Opponent)",
    "OmahaHoleCards": "Class = hole_class(Hole || Opponent)",
    "OmahaRanking": "Class = hole_class(Hole || Opponent)",
}


def reduced(cards):
    suits = [card[1] for card in cards]
    marked = sorted((plain.rank(c), "S" if suits.count(c[1]) > 4 else "N") for c in cards)
    return "|".join(f"{rank:.>2}{mark}" for rank, mark in marked)


def described(cards):
    five = tuple(map(plain.DECK.index, cards[:5]))
    ranks, pattern = suits.simplified(five, Deck())
    return {
        "Hole": "".join(cards[:2]),
        "Flop": " ".join(cards[2:5]),
        "Turn": cards[5],
        "Opponent": "".join(cards[5:]),
        "DealtStrength": plain.strength(cards[:5]),
        "FiveReduced": reduced(cards[:5]),
        "SixReduced": reduced(cards[:6]),
        "SevenReduced": reduced(cards),
        "DealtRanks": ranks,
        "DealtPattern": pattern,
        "DealtType": suits.CORE_TYPES[tuple(sorted(map(ranks.count, {*ranks}))[::-1])],
    }


@pytest.fixture(scope="module")
def dealt():
    chance = random.Random(1)
    deals = pl.DataFrame([described(chance.sample(plain.DECK, 7)) for _ in range(DEALS)])
    with pokertables.connect(list(WEIGHTS)) as db:
        # A join that ran as a cross product would fail here, and not fill the machine.
        db.execute("set memory_limit = '500MB'; set temp_directory = ''")
        db.register("dealt", deals.to_arrow())
        yield db


@pytest.mark.parametrize("name", sorted(catalog.TABLES.keys() - OF_REAL_CARDS))
def test_only_an_example_column_looks_like_real_cards(name):
    texts = pokertables.scan(name).head(2000).select(pl.col(pl.String)).collect()
    for column in texts:
        is_cards = column.str.contains("^([2-9TJQKA][cdhs] ?)+$").any()
        assert is_cards == column.name.startswith("Example"), column.name


@pytest.mark.parametrize("name", WEIGHTS)
def test_a_filter_leaves_the_weights_true(dealt, name):
    """Each deal has one row, and each common value is dealt as often as its weight says."""
    found = dealt.sql(f"select t.* from dealt join {name} as t on {ROWS_OF_DEALS[name]}").pl()
    assert found.height == DEALS
    table, weight = pokertables.scan(name).collect(), pl.col(WEIGHTS[name])
    for column in table.select(~cs.starts_with("Example")).columns:
        due = table.group_by(column).agg(Due=weight.sum() * DEALS / table[WEIGHTS[name]].sum())
        counts = due.join(found.group_by(column).len(), column, "left", nulls_equal=True)
        missed = (pl.col("len").fill_null(0) - pl.col("Due")).abs()
        assert counts.filter(missed > 5 * pl.col("Due").sqrt() + 4).is_empty(), column


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Flops", "list_reverse_sort(card_ranks(Flop)) = [HighRank, MiddleRank, LowRank]"),
        ("FlopHands", "Class = hole_class(Hole) and Strength = DealtStrength"),
        ("FlopHands", f"labels(Hole, Flop) is not distinct from ({', '.join(COLUMNS)})"),
        ("Matchups", "Class = hole_class(Hole) and OpponentClass = hole_class(Opponent)"),
        ("OmahaHoleCards", "hole_class(ExampleHole) = Class"),
        ("UniqueHands", "Strength = DealtStrength"),
    ],
)
def test_a_row_is_true_of_each_deal_that_it_stands_for(dealt, name, said):
    query = f"count(*) from dealt join {name} on {ROWS_OF_DEALS[name]} where {said}"
    assert value(dealt, query) == DEALS


def test_real_cards_find_their_own_row(dealt):
    row = dealt.sql("""
        select FlushDraw, round(Equity, 3) from FlopHands
        where FlopHandIndex = flop_hand_index('AhQh', 'Kh 7h 2c')""")
    assert row.fetchall() == [("Flush Draw", 0.718)]


@pytest.mark.parametrize(("seat", "equity"), [("Class", 0.7993), ("OpponentClass", 0.2007)])
def test_matchups_hold_both_seat_orders(dealt, seat, equity):
    mean = f"round(weighted_avg(Equity, MatchupEquiv), 4) from Matchups where {seat} = 'QQ'"
    assert value(dealt, mean) == equity
