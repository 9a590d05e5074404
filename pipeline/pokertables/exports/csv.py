"""The csv export: a file a table, and the data dictionary."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
import polars.selectors as cs

from pokertables.exports.bundle import Bundle
from pokertables.exports.target import COMPACT, Target
from pokertables.files import xlsx
from pokertables.files.output import Output
from pokertables.progress import say
from pokertables.warehouse.folder import row_count
from pokertables.warehouse.table import Table

_ROWS_THAT_DECIDE_TYPES = 100
"""As Polars reads by default; pandas and DuckDB look further."""


def write(bundle: Bundle, folder: Path) -> None:
    for table in bundle.each_table():
        name = f"{table.name}.csv"
        if (rows := row_count(bundle.files[table])) > xlsx.MOST_ROWS:
            say(f"{name} has all {rows:,} rows, but Excel would open only {xlsx.MOST_ROWS:,}.")
        Output(path=folder / name, excel=bundle.excel).write(_telling_rows_first(bundle, table))
    write_dictionary(bundle, folder)


def write_dictionary(bundle: Bundle, folder: Path) -> None:
    Output(path=folder / "DataDictionary.csv", excel=bundle.excel).write(bundle.dictionary)


def _telling_rows_first(bundle: Bundle, table: Table) -> Iterator[pl.DataFrame]:
    """Readers guess a column's type from the first rows, and quotes do not sway them.

    So where those rows are all empty, or hold text such as the class 22, one that tells moves up.
    """
    rows = bundle.scan(table.name)
    moved, start = _rows_to_move(rows), 0
    yield from (rows.slice(place, 1).collect() for place in moved)
    for batch in map(pl.DataFrame, bundle.batches(table)):
        here = [place - start for place in moved if 0 <= place - start < batch.height]
        start += batch.height
        yield batch.remove(pl.int_range(pl.len()).is_in(here)) if here else batch


def _rows_to_move(rows: pl.LazyFrame) -> list[int]:
    """Each column's first row that tells its type, if any of them comes too late."""
    tells = rows.select(
        cs.string().is_not_null() & cs.string().cast(pl.Float64, strict=False).is_null(),
        (~cs.string()).is_not_null(),
    )
    first = pl.all().arg_true().first()
    firsts = tells.head(_ROWS_THAT_DECIDE_TYPES).select(first).collect().row(0, named=True)
    if not (late := [name for name, place in firsts.items() if place is None]):
        return []
    firsts |= tells.select(late).select(first).collect().row(0, named=True)
    return sorted({place for place in firsts.values() if place is not None})


TARGET = Target(write, COMPACT)
