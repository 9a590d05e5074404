from collections import Counter
from itertools import combinations, permutations

import polars as pl
import pytest

import plain
import plain_labels
import pokertables
from helpers import expected

SPOTS = [spot for spot in expected("boards")["spots"] if len(spot["board"].split()) == 3]
LABELS = ["Made", "FlushDraw", "StraightDraw"]


@pytest.fixture(scope="module")
def flops():
    return pokertables.scan("Flops").collect()


@pytest.fixture(scope="module")
def flop_hands():
    return pokertables.scan("FlopHands").collect()


def renamings(*hands):
    """The hands as the tables spell them, under each naming of the suits."""
    for suits in permutations("cdhs"):
        names = str.maketrans("cdhs", "".join(suits))
        yield [sorted(h.translate(names).split(), key=plain.DECK.index)[::-1] for h in hands]


def weights(frame, by, weight):
    return dict(frame.group_by(by).agg(pl.sum(weight)).rows())


def test_holdings():
    rows = pokertables.scan("Holdings").collect()
    assert sorted(rows["Hole"]) == sorted(b + a for a, b in combinations(plain.DECK, 2))
    row = rows.row(by_predicate=pl.col("Hole") == "AhKd")
    assert row == ("AhKd", "AKo", "Ah", "Kd", 50, 45, 2**50 + 2**45)


def test_published_counts_of_flops(flops):
    assert flops.height == 1_755
    suits = {"Monotone": 1_144, "Two-Tone": 12_168, "Rainbow": 8_788}
    assert weights(flops, "Suits", "FlopEquiv") == suits
    pairing = {"Paired": 3_744, "Trips": 52, "Unpaired": 22_100 - 3_744 - 52}
    assert weights(flops, "Pairing", "FlopEquiv") == pairing
    assert weights(flops, "StraightPossible", "FlopEquiv")[True] == 4_096


def test_each_flop_stands_for_its_renamings(flops):
    dealt = Counter()
    for flop, weight, *ranks in flops.select("ExampleFlop", "FlopEquiv", "^.*Rank$").rows():
        alike = {tuple(cards) for [cards] in renamings(flop)}
        assert (weight, ranks) == (len(alike), list(map(plain.rank, flop.split()))), flop
        dealt.update(alike)
    assert (len(dealt), dealt.total()) == (22_100, 22_100)


def test_published_totals(flop_hands):
    assert (flop_hands.height, flop_hands["FlopHandEquiv"].sum()) == (1_286_792, 25_989_600)
    weight = pl.col("FlopHandEquiv")
    aces = flop_hands.filter(Class="AA").select(weight.dot("Equity") / weight.sum())
    assert aces.item() == pytest.approx(0.852037133, abs=1e-9)


@pytest.mark.parametrize(
    ("hole", "name", "holdings"), [("Js Ts", "JTs", 4), ("7c 7d", "77", 6), ("Ah Kd", "AKo", 12)]
)
def test_labels_over_all_flops(flop_hands, hole, name, holdings):
    for kind, counts in expected("boards")["flops_by_hole"][hole].items():
        found = weights(flop_hands.filter(Class=name), kind, "FlopHandEquiv")
        assert found == {label: holdings * count for label, count in counts.items()}


def test_spots_from_brute_force(flops, flop_hands):
    indexes = dict(flops["ExampleFlop", "FlopIndex"].rows())
    assert len(SPOTS) > 10
    for spot in SPOTS:
        alike = {
            (indexes.get(" ".join(flop), 0), "".join(hole), " ".join(flop))
            for flop, hole in renamings(spot["board"], spot["hole"])
        }
        keys = pl.DataFrame(list(alike), ["FlopIndex", "ExampleHole", "Flop"], orient="row")
        on_flop = flop_hands.filter(FlopIndex=keys["FlopIndex"].max())
        [row] = on_flop.join(keys, ["FlopIndex", "ExampleHole"]).to_dicts()
        assert row["FlopHandEquiv"] == len(alike)
        for column in [*LABELS, "Ahead", "Equity"]:
            assert row[column] == pytest.approx(spot[column], abs=1e-12), spot


def test_every_row_has_the_labels_of_its_own_cards():
    """The table labels one deal for all those that it takes to be alike."""
    different = pokertables.sql(f"""
        select count(*) filter (Own is distinct from ({", ".join(plain_labels.COLUMNS)})), count(*)
        from (select *, labels(ExampleHole, ExampleFlop) as Own
            from FlopHands inner join Flops using (FlopIndex))""")
    assert different.row(0) == (0, 1_286_792)


def test_a_row_is_a_real_deal_with_its_results(flops, flop_hands):
    rows = flop_hands.sample(500, seed=1).join(flops, "FlopIndex")
    shown = rows.select("ExampleHole", "ExampleFlop", "Hand", "Strength", *plain_labels.COLUMNS)
    for hole, flop, hand, strength, *labels in shown.rows():
        own, shared = [hole[:2], hole[2:]], flop.split()
        assert (hand, strength) == (plain.best(own + shared)[2], plain.strength(own + shared))
        assert tuple(labels) == plain_labels.labels(own, shared)
