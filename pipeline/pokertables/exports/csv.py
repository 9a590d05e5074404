"""The csv export: a file a table, and the data dictionary."""

from itertools import chain
from pathlib import Path

import polars as pl
import polars.selectors as cs

from pokertables.exports.bundle import Bundle
from pokertables.exports.target import COMPACT, Target
from pokertables.files import xlsx
from pokertables.files.output import Output
from pokertables.progress import say

_ROWS_THAT_DECIDE_TYPES = 100
"""As Polars reads by default; pandas and DuckDB look further."""


def write(bundle: Bundle, folder: Path) -> None:
    for table in bundle.each_table():
        name = f"{table.name}.csv"
        if (rows := bundle.folder.row_count(table)) > xlsx.MOST_ROWS:
            say(f"{name} has all {rows:,} rows, but Excel would open only {xlsx.MOST_ROWS:,}.")
        batches = map(pl.DataFrame, bundle.batches(table))
        first = _telling_rows_first(next(batches))
        Output(path=folder / name, excel=bundle.excel).write(chain([first], batches))
    write_dictionary(bundle, folder)


def write_dictionary(bundle: Bundle, folder: Path) -> None:
    Output(path=folder / "DataDictionary.csv", excel=bundle.excel).write(bundle.dictionary)


def _telling_rows_first(rows: pl.DataFrame) -> pl.DataFrame:
    """Readers guess a column's type from the first rows, and quotes do not sway them.

    So where those rows are all empty, or hold text such as the class 22, one that tells moves up.
    """
    tells = [
        cs.string().is_not_null() & cs.string().cast(pl.Float64, strict=False).is_null(),
        (~cs.string()).is_not_null(),
    ]
    firsts = rows.select(tells).select(pl.all().arg_max()).row(0)
    if max(firsts) < _ROWS_THAT_DECIDE_TYPES:
        return rows
    return rows.sort(pl.int_range(pl.len()).is_in(firsts), descending=True, maintain_order=True)


TARGET = Target(write, COMPACT)
