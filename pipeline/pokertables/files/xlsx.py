"""Write frames as Excel sheets. Text is never a formula, and nothing is cut short.

Not by Polars' write_excel, which cuts long text, rounds long ids, and takes thrice the memory.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import Any

import polars as pl

from pokertables import progress
from pokertables.errors import PokerError
from pokertables.styles import Style, Styles

MOST_ROWS = 1_048_575
"""The rows that a sheet holds under its header."""
HEADER_COLOUR = "#DDE8E1"
_MOST_COLUMNS = 16_384
_MOST_CHARACTERS = 32_767
_TOO_LONG = 10**15  # Excel keeps 15 digits.

Workbook = Any
Worksheet = Any


@contextmanager
def new_workbook(path: Path) -> Iterator[Workbook]:
    """A workbook that holds little in memory, and is saved if the block succeeds."""
    import xlsxwriter

    options = {"constant_memory": True, "tmpdir": str(path.parent), "remove_timezone": True}
    book = xlsxwriter.Workbook(path, options)
    try:
        yield book
        book.close()
    finally:  # Windows cannot remove the sheets' temporary files while they are open.
        for sheet in book.worksheets():
            with suppress(OSError):
                sheet.row_data_fh.close()


def write_single_sheet(batches: Iterable[pl.DataFrame], path: Path, styles: Styles) -> None:
    held, rows = [], 0
    for batch in batches:
        held.append(batch)
        if (rows := rows + batch.height) > MOST_ROWS:
            raise PokerError(
                f"the result has more than the {MOST_ROWS:,} rows that an Excel sheet holds "
                "under its header: write it to .parquet or .csv"
            )
    with new_workbook(path) as book:
        add_sheet(book, "Results", pl.concat(held), styles)


def add_sheet(
    book: Workbook, name: str, frame: pl.DataFrame, styles: Styles | None = None
) -> Worksheet:
    """Add a sheet with the header in row 1, frozen and filtered."""
    if frame.width > _MOST_COLUMNS:
        raise PokerError(f"an Excel sheet holds {_MOST_COLUMNS:,} columns: write .parquet or .csv")
    sheet = book.add_worksheet(name)
    header = book.add_format({"bold": True, "bg_color": HEADER_COLOUR, "bottom": 1})
    formats = [
        book.add_format({"num_format": _number_format(dtype, (styles or {}).get(name))})
        for name, dtype in frame.schema.items()
    ]
    for place, column in enumerate(frame):
        sheet.set_column(place, place, _width(column))
        _write(sheet, 0, place, column.name, header)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, frame.height, max(frame.width - 1, 0))
    with progress.task(f"Writing the sheet {name}", frame.height) as task:
        for row, values in enumerate(frame.iter_rows(), 1):  # XlsxWriter takes a cell at a time.
            for place, value in enumerate(values):
                if value is not None:
                    _write(sheet, row, place, value, formats[place])
            if row % 10_000 == 0:
                task.update(row)
    return sheet


def _number_format(dtype: pl.DataType, style: Style | None) -> str:
    if dtype.is_numeric() and style in ("percent", "fine percent"):
        return "0.000000%"
    if dtype.is_integer():
        return "#,##0" if style == "count" else "0"
    if dtype.is_float() and style == "rounded":
        return "#,##0.00"
    dates = {pl.Date: "yyyy-mm-dd", pl.Datetime: "yyyy-mm-dd hh:mm:ss", pl.Time: "hh:mm:ss"}
    return next((form for kind, form in dates.items() if dtype == kind), "General")


def _width(column: pl.Series) -> int:
    longest = max(column.alias("").cast(pl.String).str.len_chars().fill_null(0).top_k(1), default=0)
    if column.dtype.is_numeric():
        longest = 12 if column.dtype.is_float() else longest * 4 // 3
    return int(min(max(longest, len(column.name) + 3) + 2, 100))


def _write(sheet: Worksheet, row: int, place: int, value: Any, form: object) -> None:
    """Write a cell in its own type if Excel holds that exactly, and else as text."""
    kind = type(value)
    if math.isfinite(value) if kind is float else kind in (int, Decimal) and abs(value) < _TOO_LONG:
        sheet.write_number(row, place, value, form)
    elif kind is bool:
        sheet.write_boolean(row, place, value, form)
    elif kind is time or (kind in (date, datetime) and value.year >= 1900):
        sheet.write_datetime(row, place, value, form)
    elif len(text := str(value)) > _MOST_CHARACTERS:
        raise PokerError(
            f"row {row + 1} has text longer than the {_MOST_CHARACTERS:,} characters that an "
            "Excel cell holds: write .parquet or .csv"
        )
    elif text.startswith("<r>"):  # XlsxWriter would copy this into the file as markup.
        sheet.write_rich_string(row, place, text[0], text[1], text[2:], form)
    else:
        sheet.write_string(row, place, text, form)
