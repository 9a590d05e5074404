"""Real files, against figures from an independent reader."""

from datetime import datetime

import polars as pl
import pytest

import pokertables
from helpers import SAMPLES, expected, outside, refusal, rows

FIGURES = expected("histories")


def test_the_samples(loader):
    assert loader.load(SAMPLES / "histories") == (4, 0, 1)
    hands = loader.table("PlayedHands").sort("HandId")
    seats = loader.table("PlayedSeats").join(hands, on="HandKey")
    found = seats.select("HandId", "Player", pl.col("Net").cast(float), "ExpectedNet").rows()
    assert {row[:2]: row[2:] for row in found} == {
        (s["HandId"], s["Player"]): pytest.approx((s["Net"], s["ExpectedNet"]), abs=1e-6)
        for s in FIGURES["seats"]
    }
    assert hands.select("Game", "Currency", "Runs", "AllInStreet", "PlayedAt").rows() == [
        ("holdem", "USD", 1, "Flop", datetime(2026, 3, 8, 19, 15)),
        ("omaha", "USD", 2, "Flop", datetime(2026, 3, 8, 19, 17, 30)),
        ("holdem", "USD", 1, "Flop", datetime(2026, 3, 9, 21, 2, 11)),
        ("holdem", "Tournament Chips", 1, "Preflop", datetime(2026, 3, 9, 22, 10)),
    ]
    assert hands["HandKey"][0] == "PokerStars-900000000001-20260308191500"
    assert loader.table("PlayedProblems").drop("HandKey").rows() == [
        (str(SAMPLES / "histories/stars.txt"), 75, "900000000003", "cut off: it has no total pot")
    ]


def test_pluribus(loader):
    assert loader.load(outside("histories/pluribus.zip")) == (10_000, 0, 0)
    seats = loader.table("PlayedSeats")
    assert (seats.height, seats["IsHero"].any()) == (60_000, False)
    totals = seats.group_by("Player").agg(
        Hands=pl.len(),
        Net=pl.sum("Net").cast(float),
        ExpectedNet=pl.sum("ExpectedNet").round(2),
        AllIns=pl.count("AllInEquity"),
        Voluntary=pl.sum("Vpip"),
        RaisedPreflop=pl.sum("Pfr"),
        SawFlop=pl.sum("SawFlop"),
    )
    assert totals.sort("Player").to_dicts() == FIGURES["pluribus"]

    streets = loader.table("PlayedStreets")
    for right in expected("statistics"):
        street = right["Street"]
        own = seats if street == "Preflop" else streets.filter(Street=street)
        own = own if right["Player"] == "All" else own.filter(Player=right["Player"])
        taken = own[right["Statistic"]]
        assert (taken.count(), taken.sum()) == (right["Chances"], right["Taken"]), right

    assert "'Pluribus', 10,000 hands" in refusal("luck", "--played", loader.store)
    luck = rows("luck", "--player", "Pluribus", "--played", loader.store)
    trials = {row["Kind"]: row["Trials"] for row in luck}
    assert trials == {"All-In": 24, "Hole Cards": 10_000} | dict.fromkeys(
        ["Made", "FlushDraw", "StraightDraw"], 1880
    )
    assert luck[1]["Observed"] - luck[1]["Expected"] == pytest.approx(-536.5656, abs=1e-4)


def test_ggpoker(loader):
    assert loader.load(outside("histories/ggpoker.zip")) == (72, 0, 0)
    seats = loader.table("PlayedSeats")
    assert seats["IsHero"].sum() == 72
    assert seats.filter("CashedOut").select("Collected", "Won").cast(float).rows() == [(37.5, 33.5)]
    short = seats.filter(pl.col("AllInEquity").is_not_null(), Game="short-deck").sort("Seat")
    equities = pokertables.equity(["QsKs", "TdTs"], deck=pokertables.Deck(short_deck=True))
    assert short["AllInEquity"].to_list() == pytest.approx(equities["Equity"].to_list())
    assert short["Hand"].to_list() == ["Straight", "Three of a Kind"]


def test_real_hands_that_are_run_twice_or_name_no_buy_in(loader):
    zips = [outside(f"histories/{name}.zip") for name in ("ggpoker-2025", "pokerstars-2026")]
    assert loader.load(*zips) == (5297, 0, 0)
    lags = loader.rows("""
        select epoch(min(PlayedAt))
            - epoch(strptime(regexp_extract(File, 'GG([0-9-]{13})', 1), '%Y%m%d-%H%M'))
        from PlayedHands where Site = 'GGPoker' group by File""")
    assert {lag // 180 for (lag,) in lags} == {0}


def test_pokerstars(loader):
    assert loader.load(outside("histories/pokerstars.zip")) == (64, 65, 4)
    causes = loader.table("PlayedProblems")["Problem"].str.extract("^[a-z]+", 0).sort()
    assert causes.to_list() == ["cancelled", "impossible", "not", "unbalanced"]
    limit = loader.table("PlayedHands").filter(HandId="109679365424")
    assert limit.select("SmallBlind", "BigBlind").cast(float).row(0) == (0.25, 0.5)
