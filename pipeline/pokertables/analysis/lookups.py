"""Tables loaded for the kernels, once a process: their rows depend only on the code and the deck."""

from functools import lru_cache

import polars as pl

from pokertables.counting.scoring import Scorer
from pokertables.warehouse import catalog, runner
from pokertables.warehouse.folder import Folder


def read(folder: Folder, *names: str) -> list[pl.DataFrame]:
    """Whole tables, all built in one go if need be."""
    runner.ensure(folder, catalog.find_all(names, folder.deck))
    return [runner.load(folder, name).collect() for name in names]


@lru_cache(maxsize=16)
def scorer(folder: Folder) -> Scorer:
    return Scorer.from_tables(folder.deck, *read(folder, *Scorer.TABLES))
