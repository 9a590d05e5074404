import polars as pl
import pytest

import pokertables
from helpers import refusal, rows, run


def test_a_holdem_range_less_its_dead_cards():
    assert rows("holdings", "QQ:0.5,", "AKs", "--dead", "Qs Qh Ac Kd") == [
        {"Hole": "AsKs", "Class": "AKs", "Weight": 1},
        {"Hole": "AhKh", "Class": "AKs", "Weight": 1},
        {"Hole": "QdQc", "Class": "QQ", "Weight": 0.5},
    ]


def test_every_omaha_holding_has_its_class(tmp_path):
    path = tmp_path / "all.parquet"
    assert run("holdings", "*", "--game", "omaha", "-o", path).exit_code == 0
    counts = pl.read_parquet(path).group_by("Class").agg(pl.col("Hole").n_unique())
    classes = pokertables.scan("OmahaHoleCards").select("Class", "Combinations").collect()
    assert dict(counts.rows()) == dict(classes.rows())
    some = f"(from '{path}' using sample 2000 rows (reservoir, 1))"
    assert pokertables.sql(f"from {some} where Class != hole_class(Hole)").is_empty()


def test_a_class_with_a_suit_is_the_range_of_its_own_holdings():
    classes = pokertables.scan("OmahaHoleCards").filter(pl.col("Suits") != "Rainbow").collect()
    some = classes.sample(200, seed=1)
    found = pokertables.holdings(",".join(some["Class"]), game="omaha")
    assert dict(found["Class"].value_counts().rows()) == dict(some["Class", "Combinations"].rows())


@pytest.mark.parametrize("percent", [0.001, 15, 100])
def test_a_percentage_is_the_fewest_top_classes_that_hold_it(percent):
    ranking = pokertables.scan("OmahaRanking").sort("Equity", descending=True).collect()
    top = ranking.head((ranking["TopShare"] < percent / 100).sum() + 1)
    found = pokertables.holdings(f"{percent}%", game="omaha-hi-lo")
    assert set(found["Class"]) == set(top["Class"])


def test_a_file_with_weights_and_the_short_deck(saved):
    path = saved("AAAA\r\nAAA@25\r\n".encode("utf-16"), "range.txt")
    found = rows("holdings", f"@{path}", "--game", "omaha", "--short-deck")
    assert found[0] == {"Hole": "AsAhAdAc", "Class": "AAAA", "Weight": 1}
    assert [row["Weight"] for row in found[1:]] == [0.25] * 4 * 32


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("AA --game razz", "holdings is not supported for razz"),
        ("AsKsQsJs", "--game omaha"),
        ("AsKsQsJsTs --game omaha", "four-card hands"),
        ("AA --dead AsAs", "As is repeated"),
        ("AAAA --dead As --game omaha", "the known cards leave it empty"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal("holdings", *arguments.split())


@pytest.mark.parametrize("text", ["AA$ds", "AAKK", "KQJT-T987", "AA**"])
def test_an_omaha_range_without_its_game_is_told_so(text):
    assert "set the game to omaha" in refusal("holdings", text)
    assert "omaha" not in refusal("holdings", "AKx")
