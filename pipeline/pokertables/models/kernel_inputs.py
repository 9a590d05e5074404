"""Tables loaded for the kernels, once a process: their rows depend on the code and deck alone."""

from functools import lru_cache

import polars as pl

from pokertables.cards.card import NAMES
from pokertables.cards.games import Ranking
from pokertables.kernels.draws import Draws
from pokertables.kernels.scorer import Scorer
from pokertables.models import catalog
from pokertables.warehouse import runner
from pokertables.warehouse.folder import Folder


def ensure(folder: Folder, *names: str) -> None:
    """Build in one go whichever of these tables need it."""
    runner.ensure(folder, catalog.find_all(names, folder.deck))


def read(folder: Folder, *names: str) -> list[pl.DataFrame]:
    ensure(folder, *names)
    return pl.collect_all(catalog.load(folder, name) for name in names)


def scorer(folder: Folder, ranking: Ranking = "high") -> Scorer:
    """In eight-or-better, a low that does not qualify has a strength of 0."""
    return _high_scorer(folder) if ranking == "high" else _low_scorer(folder, ranking)


@lru_cache(maxsize=16)
def _high_scorer(folder: Folder) -> Scorer:
    return Scorer.from_tables(folder.deck, *read(folder, *Scorer.TABLES))


@lru_cache(maxsize=8)
def _low_scorer(folder: Folder, ranking: Ranking) -> Scorer:
    lows, grown = read(folder, "FiveLows", "LowLookup")
    prefix = "DeuceToSeven" if ranking == "deuce-to-seven" else "AceToFive"
    shown = ["Hand", "Strength", "Description", "Ranks"]
    lows = lows.rename({prefix + name: name for name in shown})
    plain, suited = {
        "ace-to-five": (grown, grown.clear()),
        "eight-or-better": (grown.filter("IsEightOrBetter"), grown.clear()),
        "deuce-to-seven": (lows.filter(Type="N"), lows.filter(Type="F")),
    }[ranking]
    return Scorer.of(folder.deck, plain, suited, lows[shown].unique("Strength").sort("Strength"))


@lru_cache(maxsize=16)
def table(folder: Folder, name: str) -> pl.DataFrame:
    return read(folder, name)[0]


def unique_hands(folder: Folder) -> pl.DataFrame:
    return table(folder, "UniqueHands")


@lru_cache(maxsize=8)
def five_fits(folder: Folder) -> pl.DataFrame:
    fits, five = read(folder, "FiveFits", "Five")
    return fits.join(five.select("FiveIndex", "Wilds"), on="FiveIndex", maintain_order="left")


@lru_cache(maxsize=8)
def draws(folder: Folder) -> Draws:
    unique = unique_hands(folder)
    # A card's number is its place in NAMES. The parser would load Numba, which nothing here needs.
    faces = unique["Example"].str.split(" ").explode().cast(pl.Enum(NAMES)).to_physical()
    examples = faces.cast(pl.UInt8).to_numpy().reshape(unique.height, -1).T.copy()
    return Draws(folder.deck, examples, unique["Deals"].to_numpy())
