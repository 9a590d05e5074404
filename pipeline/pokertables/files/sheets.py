"""A workbook's sheet of hands. Numbers and dates keep their types."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from pokertables.errors import PokerError, choose
from pokertables.files.cardlike import look
from pokertables.files.header import find_start
from pokertables.files.source import SAMPLE_ROWS, Batch, slices
from pokertables.progress import say


def read(path: Path, name: str, sheet: str | None) -> Iterator[Batch]:
    import fastexcel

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
        rows = grid.clear()
        if len(places):
            typed = book.load_sheet(
                title, header_row=None, skip_rows=places[0], schema_sample_rows=None
            )
            rows = typed.to_polars()[places - places[0]]
            rows = rows.select(
                _as_shown(column, text) for column, text in zip(rows, grid[places], strict=True)
            )
    except fastexcel.FastExcelError as error:
        raise PokerError(
            f"{name} cannot be read as a workbook: {str(error).splitlines()[0]}"
        ) from error
    rows.columns = start.names
    for part, numbers in zip(slices(rows), slices(places.to_frame()), strict=True):
        yield Batch(part, numbers.to_series() + 1)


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


def _as_shown(column: pl.Series, text: pl.Series) -> pl.Series:
    """Excel stores 7 as 7.0, and a date as its midnight. Text such as NA is not a missing value."""
    if column.null_count() > text.null_count():
        return text.alias(column.name)
    if column.dtype.is_float() and ((column == column.round()) & (column.abs() < 2**53)).all():
        return column.cast(pl.Int64)
    if column.dtype == pl.Datetime and (column == column.dt.truncate("1d")).all():
        return column.dt.date()
    return column
