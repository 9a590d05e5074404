"""A workbook's sheet of hands. Numbers and dates keep their types."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from pokertables.errors import PokerError, choose
from pokertables.progress import say
from pokertables.readers.columns.cardlike import look
from pokertables.readers.header import find_start
from pokertables.readers.source import SAMPLE_ROWS, Batch, slices


def read(path: Path, name: str, sheet: str | None) -> Iterator[Batch]:
    import fastexcel

    logging.getLogger("fastexcel").setLevel(logging.ERROR)  # It reports every empty column.
    try:
        book = fastexcel.read_excel(path.read_bytes())
        names = [choose(sheet, book.sheet_names, "sheet")] if sheet else book.sheet_names
        grids = {
            title: book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for title in names
        }
        title = _sheet_of_cards({t: grid for t, grid in grids.items() if grid.height}, name)
        grid = grids[title]
        places = grid.select(
            pl.any_horizontal(pl.all().str.strip_chars() != "").arg_true()
        ).to_series()
        if places.is_empty():
            raise PokerError(f"{name} is empty")
        start = find_start(grid[places.head(SAMPLE_ROWS)].rows())
        if start.titles:
            say(f"{name}: skipped the text above row {places[start.titles] + 1} as a title.")
        places = places[start.data :]
        rows = _typed(book, title, grid[places], places) if len(places) else grid.clear()
    except fastexcel.FastExcelError as error:
        raise PokerError(
            f"{name} cannot be read as a workbook: {str(error).splitlines()[0]}"
        ) from error
    rows.columns = start.names
    for part, numbers in zip(slices(rows), slices(places.to_frame()), strict=True):
        yield Batch(part, numbers.to_series() + 1)


def _typed(book: Any, title: str, texts: pl.DataFrame, places: pl.Series) -> pl.DataFrame:
    """The rows at `places`, which `texts` has as text, in the types that the sheet gives them."""
    import fastexcel

    def load(**options: object) -> pl.DataFrame:
        sheet = book.load_sheet(title, header_row=None, skip_rows=places[0], **options)
        return pl.DataFrame(sheet.to_polars()[places - places[0]])

    try:
        typed = load(schema_sample_rows=None)
    except fastexcel.UnsupportedColumnTypeCombinationError:
        typed = texts
    columns = zip(typed, texts, load(dtypes="float"), strict=True)
    return pl.DataFrame([_as_shown(*column) for column in columns])


def _sheet_of_cards(grids: dict[str, pl.DataFrame], name: str) -> str:
    if not grids:
        raise PokerError(f"{name} is empty")
    with_cards = [
        title
        for title, grid in grids.items()
        if any(
            sum(look(c).cards for c in row if look(c).is_cards) > 1 for row in grid.head(100).rows()
        )
    ]
    if len(with_cards or grids) > 1:
        raise PokerError(
            f"{name} has several sheets that may hold hands ({', '.join(with_cards or grids)}): "
            "name one with --sheet"
        )
    title = next(iter(with_cards or grids))
    if len(grids) > 1:
        say(f"{name}: reading the sheet {title}.")
    return title


def _as_shown(column: pl.Series, text: pl.Series, number: pl.Series) -> pl.Series:
    """Excel stores 7 as 7.0, a date as its midnight, and a time on a day in 1899."""
    if column.dtype == pl.String or column.null_count() > text.null_count():  # NA is text too.
        was_rounded = (text.cast(pl.Float64, strict=False) != number).fill_null(False)
        return number.cast(pl.String).zip_with(was_rounded, text).alias(column.name)
    if column.dtype == pl.Datetime and (column.dt.year() < 1900).all():
        return column.dt.time()
    if column.dtype.is_float() and ((column == column.round()) & (column.abs() < 2**53)).all():
        return column.cast(pl.Int64)
    if column.dtype == pl.Datetime and (column == column.dt.truncate("1d")).all():
        return column.dt.date()
    return column
