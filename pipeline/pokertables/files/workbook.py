"""A workbook's sheet of hands. Numbers and dates keep their types."""

import logging
from collections.abc import Iterator
from typing import Any

import polars as pl

from pokertables.errors import PokerError, choose, option
from pokertables.files import formulas
from pokertables.files.columns.card_like import look
from pokertables.files.columns.headings import names_only_cards
from pokertables.files.header import find_start
from pokertables.files.source import SAMPLE_ROWS, Batch, Source, slices
from pokertables.progress import say


def recognises(source: Source) -> bool:
    return source.start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read(source: Source) -> Iterator[Batch]:
    import fastexcel

    logging.getLogger("fastexcel").setLevel(logging.ERROR)  # It reports every empty column.
    name, data = source.name, source.stream.read()
    try:
        book = fastexcel.read_excel(data)
        titles = (
            [choose(source.sheet, book.sheet_names, "sheet")] if source.sheet else book.sheet_names
        )
        sheets = {
            t: book.load_sheet(t, header_row=None, skip_rows=0, dtypes="string") for t in titles
        }
        grids = {title: sheet.to_polars() for title, sheet in sheets.items() if sheet.height}
        title = _sheet_of_cards(grids, name)
        grid = grids[title]
        places = grid.select(pl.any_horizontal(pl.all().str.strip_chars() != "").arg_true())[:, 0]
        if places.is_empty():
            raise PokerError(f"{name} is empty")
        start = find_start(grid[places.head(SAMPLE_ROWS)].rows())
        if start.titles:
            say(f"{name}: skipped the text above row {places[start.titles] + 1} as a title.")
        first_column = sheets[title].available_columns()[0].absolute_index
        _check_formulas(formulas.unsaved(data, title), grid, first_column, name)
        places = places[start.data :]
        rows = _typed(book, title, grid[places], places) if len(places) else grid.clear()
    except fastexcel.FastExcelError as error:
        raise PokerError(
            f"{name} cannot be read as a workbook: {str(error).splitlines()[0]}"
        ) from error
    rows.columns = start.names
    for part, numbers in zip(slices(rows), slices(places.to_frame()), strict=True):
        yield Batch(part, numbers.to_series() + 1)


def _check_formulas(
    unsaved: dict[int, str], grid: pl.DataFrame, first_column: int, name: str
) -> None:
    """A formula with no saved value reads as empty, and so would pass for an undealt card."""
    for column, cell in unsaved.items():
        fault = f"{name}, cell {cell}: a formula with no saved value"
        cure = "Open the workbook in a spreadsheet program and save it"
        place = column - first_column
        texts = grid[:SAMPLE_ROWS, place].to_list() if 0 <= place < grid.width else []
        if any(look(text).is_cards or names_only_cards(text or "") for text in texts):
            raise PokerError(f"{fault}, in a column of cards. {cure}")
        say(f"{fault} is read as empty, as is any other in its column. {cure} to use them.")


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
            sum(len(look(c).faces) for c in row if look(c).is_cards) > 1
            for row in grid.head(100).rows()
        )
    ]
    if len(with_cards or grids) > 1:
        raise PokerError(
            f"{name} has several sheets that may hold hands ({', '.join(with_cards or grids)}): "
            f"name one with {option('sheet')}"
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
