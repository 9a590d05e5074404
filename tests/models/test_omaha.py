import polars as pl
import pytest

import pokertables
from helpers import expected


@pytest.fixture(scope="module")
def classes():
    return pokertables.scan("OmahaHoleCards").collect()


def test_the_classes_and_their_shapes(classes):
    assert (classes.height, classes["Combinations"].sum()) == (16_432, 270_725)
    assert dict(classes.group_by("Suits").agg(pl.sum("Combinations")).rows()) == {
        "Rainbow": 13**4,
        "Single-Suited": 4 * 78 * 3 * 13**2,
        "Double-Suited": 6 * 78**2,
        "Three-Flush": 4 * 286 * 39,
        "Monotone": 4 * 715,
    }
    assert dict(classes.group_by("Pairing").agg(pl.sum("Combinations")).rows()) == {
        "Unpaired": 715 * 4**4,
        "Paired": 13 * 6 * 66 * 4**2,
        "Double-Paired": 78 * 6**2,
        "Trips": 13 * 4 * 48,
        "Quads": 13,
    }


@pytest.mark.parametrize(
    "row",
    [
        ("AAAA", "AsAhAdAc", 1, "AAAA", "Rainbow", "Quads"),
        ("(AK)(AK)", "AsAhKsKh", 6, "AAKK", "Double-Suited", "Double-Paired"),
        ("(AK)(A5)", "AsAhKs5h", 12, "AAK5", "Double-Suited", "Paired"),
        ("(T9)AK", "AsKhTd9d", 24, "AKT9", "Single-Suited", "Unpaired"),
    ],
)
def test_a_class_is_named_by_its_suit_groups(classes, row):
    assert classes.filter(Class=row[0]).rows() == [row]


def test_published_totals():
    totals = pokertables.sql("""
        select sum(Count * Combinations)::bigint
        from OmahaHoleCardOdds join OmahaHoleCards using (Class) join Hands using (Hand)
        group by HandOrder order by HandOrder desc
    """)
    assert totals.to_series().to_list() == [
        *(42_807_600, 368_486_160, 2_225_270_496, 29_424_798_576, 31_216_782_384),
        *(52_289_648_688, 40_712_657_408, 170_775_844_104, 122_655_542_152, 13_851_662_832),
    ]


def test_a_class_against_brute_force():
    [case] = (case for case in expected("games")["omaha_odds"] if not case["board"])
    assert case["hole"] == "8h5d8dTh"
    odds = pokertables.scan("OmahaHoleCardOdds").filter(pl.col("Count") > 0, Class="(T8)(85)")
    rows = odds.collect()
    assert dict(rows["Hand", "Count"].rows()) == case["counts"]
    assert rows["Probability"].to_list() == pytest.approx((rows["Count"] / 1_712_304).to_list())


@pytest.mark.parametrize(("hole", "counts"), expected("omaha")["against_random"].items())
def test_the_ranking_against_brute_force(hole, counts):
    query = f"select Deals, Wins, Ties from OmahaRanking where Class = hole_class('{hole}')"
    assert pokertables.sql(query).to_dicts() == [counts]


def test_top_share_counts_the_holdings_that_are_at_least_as_good():
    wrong = pokertables.sql("""
        from OmahaRanking
        qualify round(TopShare * 270725) != sum(Combinations) over (order by Equity desc)
    """)
    assert wrong.is_empty()
