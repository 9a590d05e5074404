"""Building, listing and scanning the tables."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl

from pokertables.cards.deck import Deck
from pokertables.database import attached
from pokertables.errors import PokerError, choose
from pokertables.models import catalog
from pokertables.played import schema
from pokertables.played.opening import opened
from pokertables.played.store import Store, refuse_writing_among_hands
from pokertables.styles import Styles
from pokertables.warehouse import reference, runner
from pokertables.warehouse.folder import Dir, Folder, row_count

EVERY_TABLE = catalog.TABLES | schema.TABLES
"""The exact tables, and those of played hands."""
STYLES: Styles = {**catalog.STYLES, "RowCount": "count"}
_LISTING = {
    "TableName": pl.String,
    "Status": pl.String,
    "RowCount": pl.Int64,
    "OneRowIs": pl.String,
}


def build(
    tables: str | Iterable[str] = (),
    *,
    force: bool = False,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame:
    """Build the stale tables among those named, or among the default ones.

    With no table named it returns HandCounts, how often each hand is dealt; else their listing.
    The folder is `dir`, else POKERTABLES_DIR, else ./output.
    """
    folder = Folder.find(dir, deck, building=True)
    named = catalog.find_all(tables, folder.deck)
    wanted = named or catalog.defaults(folder.deck)
    with ThreadPoolExecutor(1) as beside:
        if not named:  # Most of the catalog needs no table, and the build leaves a core idle.
            beside.submit(lambda: attached.Catalog(folder).open())
        runner.ensure(folder, wanted, force=force)
    attached.Catalog(folder).open(table.name for table in wanted)  # For the first query.
    if named:
        return _listing(folder).filter(pl.col("TableName").is_in([table.name for table in named]))
    return catalog.load(folder, "HandCounts").collect()


def tables(
    table: str | None = None, *, played: Dir = None, deck: Deck | None = None, dir: Dir = None
) -> pl.DataFrame:
    """The deck's tables and their state, or one table's columns and meanings. It builds nothing."""
    folder = Folder.find(dir, deck)
    if table is None:
        return pl.concat([_listing(folder), _played_listing(Store.find(played))])
    name = choose(table, EVERY_TABLE, "table")
    found = schema.TABLES.get(name) or catalog.find(name, folder.deck)
    return reference.dictionary([found]).drop("TableName", "OneRowIs")


def remarks(rows: pl.DataFrame, *, deck: Deck, dir: Dir, **keywords: object) -> list[str]:
    """Where the tables are, for `build`, which alone takes `force`, and for `tables`."""
    folder = Folder.find(dir, deck, building=(building := "force" in keywords))
    return [f"The tables {'are in' if building else 'folder is'} {folder.path}"]


def refuse_writing_among_tables(path: Path, dir: Dir, building: bool) -> None:
    """Refuse a result's file where a build or a load might overwrite it."""
    if Folder.find(dir, building=building).contains(path):
        raise PokerError(
            f"-o {path} is in a tables folder, where a build may overwrite it: choose another place"
        )
    refuse_writing_among_hands(path)


def _listing(folder: Folder) -> pl.DataFrame:
    rows = []
    for table in catalog.tables_of(folder.deck):
        fresh = folder.is_fresh(table)
        status = "built" if fresh else "stale" if table.name in folder.entries() else "not built"
        rows.append((table.name, status, folder.row_count(table) if fresh else None, table.grain))
    return pl.DataFrame(rows, _LISTING, orient="row")


def _played_listing(store: Store) -> pl.DataFrame:
    try:
        snapshot = store.snapshot() if (has_hands := store.has_hands()) else None
        state = "built" if snapshot else "stale" if has_hands else "not loaded"
    except PokerError:  # Whatever asks for these tables is told why.
        snapshot, state = None, "unreadable"
    rows = [
        (table.name, state, snapshot and row_count(snapshot.files(table)), table.grain)
        for table in schema.TABLES.values()
    ]
    return pl.DataFrame(rows, _LISTING, orient="row")


def scan(
    table: str, *, played: Dir = None, deck: Deck | None = None, dir: Dir = None
) -> pl.LazyFrame:
    """One table as a Polars LazyFrame, built first if need be."""
    folder, name = Folder.find(dir, deck), choose(table, EVERY_TABLE, "table")
    if name in schema.TABLES:
        return opened(Store.find(played), folder).scan(schema.TABLES[name])
    return catalog.load(folder, name)
