"""Tables loaded for the kernels, once a process: their rows depend on the code and deck alone."""

from functools import lru_cache

import numpy as np
import polars as pl

from pokertables.cards import suits
from pokertables.cards.card import NAMES, HandArray, Ints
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


def omaha_rows(folder: Folder, name: str, holes: HandArray) -> pl.DataFrame:
    """The row of each four-card holding in a table that has one for each Class."""
    keys, rows = _by_class_key(folder, name)
    return rows[keys.searchsorted(suits.class_keys(holes))]


@lru_cache(maxsize=4)
def _by_class_key(folder: Folder, name: str) -> tuple[Ints, pl.DataFrame]:
    rows, classes = read(folder, name, "OmahaHoleCards")
    keys = suits.class_keys(_faces(classes["ExampleHole"]))
    in_order = classes.select("Class")[keys.argsort()]
    return np.sort(keys), in_order.join(rows, "Class", maintain_order="left")


def _faces(hands: pl.Series) -> HandArray:
    """Of a table's own hands. The parser would load Numba, which nothing here needs."""
    faces = hands.str.extract_all(r"\w\w").explode().cast(pl.Enum(NAMES)).to_physical()
    return faces.cast(pl.UInt8).to_numpy().reshape(len(hands), -1).T.copy()


@lru_cache(maxsize=8)
def five_fits(folder: Folder) -> pl.DataFrame:
    fits, five = read(folder, "FiveFits", "Five")
    return fits.join(five.select("FiveIndex", "Wilds"), on="FiveIndex", maintain_order="left")


@lru_cache(maxsize=8)
def draws(folder: Folder) -> Draws:
    unique = table(folder, "UniqueHands")
    return Draws(folder.deck, _faces(unique["Example"]), unique["Deals"].to_numpy())
