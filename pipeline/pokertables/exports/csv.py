"""The csv export: a file a table, and the data dictionary."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
import polars.selectors as cs

from pokertables.exports.bundle import Bundle, row_count
from pokertables.exports.target import COMPACT, Target
from pokertables.files import xlsx
from pokertables.files.output import Output
from pokertables.progress import say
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
    tells = [
        cs.string().is_not_null() & cs.string().cast(pl.Float64, strict=False).is_null(),
        (~cs.string()).is_not_null(),
    ]
    rows, batches = bundle.scan(table.name), map(pl.DataFrame, bundle.batches(table))
    if all(column.any() for column in rows.head(_ROWS_THAT_DECIDE_TYPES).select(tells).collect()):
        yield from batches
        return
    firsts = rows.select(tells).select(pl.all().arg_true().first()).collect().row(0)
    moved, start = sorted(set(firsts) - {None}), 0
    yield from (rows.slice(place, 1).collect() for place in moved)
    for batch in batches:
        yield batch.filter(~(pl.int_range(pl.len()) + start).is_in(moved))
        start += batch.height


TARGET = Target(write, COMPACT)
