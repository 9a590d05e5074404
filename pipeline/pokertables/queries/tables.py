"""Building, listing and scanning the tables."""

from collections.abc import Iterable

import polars as pl

from pokertables.cards.deck import Deck
from pokertables.models import catalog
from pokertables.styles import Styles
from pokertables.warehouse import reference, runner
from pokertables.warehouse.folder import Dir, Folder

STYLES: Styles = {**catalog.STYLES, "RowCount": "count"}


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
    runner.ensure(folder, named or catalog.defaults(folder.deck), force=force)
    if named:
        return _listing(folder).filter(pl.col("TableName").is_in([table.name for table in named]))
    return catalog.load(folder, "HandCounts").collect()


def tables(table: str | None = None, *, deck: Deck | None = None, dir: Dir = None) -> pl.DataFrame:
    """The deck's tables and their state, or one table's columns and meanings. It builds nothing."""
    folder = Folder.find(dir, deck)
    if table is None:
        return _listing(folder)
    return reference.dictionary([catalog.find(table, folder.deck)]).drop("TableName", "OneRowIs")


def _listing(folder: Folder) -> pl.DataFrame:
    rows = []
    for table in catalog.tables_of(folder.deck):
        fresh = folder.is_fresh(table)
        status = "built" if fresh else "stale" if table.name in folder.entries() else "not built"
        rows.append((table.name, status, folder.row_count(table) if fresh else None, table.grain))
    schema = {
        "TableName": pl.String,
        "Status": pl.String,
        "RowCount": pl.Int64,
        "OneRowIs": pl.String,
    }
    return pl.DataFrame(rows, schema, orient="row")


def scan(table: str, *, deck: Deck | None = None, dir: Dir = None) -> pl.LazyFrame:
    """One table as a Polars LazyFrame, built first if need be."""
    return catalog.load(Folder.find(dir, deck), table)
