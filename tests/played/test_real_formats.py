"""Real files of each format, against other readers' figures and the stacks that follow."""

import tomllib
import zipfile
from collections import Counter
from decimal import Decimal

import polars as pl
import pytest

from helpers import expected, outside
from pokertables.played import texts

FIGURES = expected("formats")
# Each hand that is set aside, by the start of its file's name and of its cause.
SET_ASIDE = {
    "888": {("NLHE-MTT-USD-13.95", "not understood: its game or its stakes"): 1},
    "coinpoker": {},
    "ignition": {},
    "ipoker": {("PLO-USD-5-10-201631.partial", "cut off: nobody collects"): 31},
    "ohh": {
        ("Holdem Cash Game (PokerStars)", "not understood: Payout"): 1,
        ("sample_ohh_spec", "impossible: the bets"): 1,  # These two give totals, not chips added.
        ("sample_ohh_tenfour", "unbalanced"): 1,
    },
    "phh": {("", "another game"): 46, ("abs-1000NL", "no winner"): 1},
    "pokernow": {},
    "winamax": {("PostingDead", "unbalanced"): 1},
    "wpn": {("7Stud", "another game"): 1},
}


@pytest.fixture(scope="module")
def seats_of(shared_loader):
    zips = {name: outside(f"histories/{name}.zip") for name in SET_ASIDE}
    shared_loader.load(*zips.values())
    hands = shared_loader.table("PlayedHands")["HandKey", "File", "Line", "TableName", "HandId"]
    seats = shared_loader.table("PlayedSeats").join(hands, on="HandKey")
    return lambda name: seats.filter(pl.col("File").str.contains(f"{name}.zip/", literal=True))


def _nets(seats):
    """In hundredths, for each hand."""
    own = (pl.col("Net").filter(pl.col("Net") != 0) * 100).cast(pl.Int64).sort()
    return Counter(map(tuple, seats.group_by("HandKey").agg(own)["Net"].to_list()))


@pytest.mark.parametrize("name", FIGURES)
def test_every_hand_has_its_figure(seats_of, shared_loader, name):
    """A hand that is in several files is stored under one, so its texts say where it is."""
    parts = (shared_loader.store).rglob("HandTexts/*.parquet")
    sources = pl.concat(map(texts.read, parts))
    for file, figures in FIGURES[name].items():
        keys = sources.filter(pl.col("File").str.ends_with(f"/{file}")).select("HandKey")
        found = _nets(seats_of(name).join(keys, on="HandKey", how="semi"))
        assert Counter(tuple(nets) for nets in figures if nets is not None) - found == {}, file


@pytest.mark.parametrize("name", SET_ASIDE)
def test_only_these_hands_are_set_aside(seats_of, shared_loader, name):
    problems = shared_loader.table("PlayedProblems").filter(
        pl.col("File").str.contains(f"{name}.zip/")
    )
    for (file, cause), count in SET_ASIDE[name].items():
        own = problems.filter(pl.col("File").str.contains(f"/{file}", literal=True))
        assert own["Problem"].str.starts_with(cause).sum() == count
    assert problems.height == sum(SET_ASIDE[name].values())


def test_phh_agrees_with_its_finishing_stacks(seats_of, loader):
    """They are taken out, so that the cards must settle each hand."""
    finishes = {}
    with zipfile.ZipFile(outside("histories/phh.zip")) as archive:
        for place, name in enumerate(n for n in archive.namelist() if n.endswith(".phh")):
            text = archive.read(name).decode()
            hand = tomllib.loads(text, parse_float=Decimal)
            if "finishing_stacks" in hand and hand["variant"] in ("NT", "FT", "PO", "FO/8"):
                file = loader.write(text.partition("finishing_stacks")[0], f"{place}.phh")
                finishes[str(file)] = finishes[name] = hand["finishing_stacks"]
    loader.load()
    files = loader.table("PlayedHands").filter(Checked="Cards")["HandKey", "File"]
    stated = seats_of("phh").with_columns(pl.col("File").str.replace(r".*\.zip/", ""))
    for seats in (loader.table("PlayedSeats").join(files, on="HandKey"), stated):
        ends = seats.sort("Seat").group_by("File").agg(pl.col("Stack") + pl.col("Net"))
        ends = {file: stacks for file, stacks in ends.rows() if file in finishes}
        assert ends == {file: finishes[file] for file in ends}
        assert len(ends) == len(finishes) // 2


@pytest.mark.parametrize(
    "name", ["888", "coinpoker", "ignition", "ipoker", "ohh", "pokernow", "winamax", "wpn"]
)
def test_a_stack_and_its_net_make_the_next_stack(seats_of, name):
    """Unless the player tops up. A few files leave out a hand here and there."""
    number = pl.col("HandId").cast(pl.Int64, strict=False)
    seats = seats_of(name).filter(~pl.col("File").str.contains("fixtures")).sort("PlayedAt", number)
    gap = pl.col("Stack").shift(-1) - pl.col("Stack") - pl.col("Net")
    if name == "coinpoker":  # Its names change with each hand, and its numbers follow on.
        gap = pl.when(number.diff(-1) == -1).then(gap).over("TableName", "Seat")
    else:
        gap = pl.when(pl.col("IsHero") | ~pl.col("IsAnonymous")).then(gap)
        gap = gap.over("File", "TableName", "Player")
    gaps = seats.select(gap).to_series().drop_nulls()
    assert (gaps == 0).mean() > 0.8
    assert (gaps < 0).mean() < 0.04
