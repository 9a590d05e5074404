"""Read a workbook's sheet of hands, with fastexcel. Numbers and dates keep their types."""

import io
import logging
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

import fastexcel
import numpy as np
import polars as pl
from xlsxwriter.utility import xl_col_to_name

from pokertables.errors import PokerError, choose, option
from pokertables.files import header
from pokertables.files.clues import contents
from pokertables.files.source import SAMPLE_ROWS, Batch
from pokertables.progress import say

# fastexcel reads three kinds of cell as empty, so each would pass for a card that was not dealt.
_ERROR = r'<c (?=[^>]*t="e")[^>]*?r="([A-Z]+)(\d+)"[^>]*>(?:<f\b[^>]*>[^<]*(?:</f>)?)?<v>([^<]*)'
_MERGED = r'<mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"'
_UNCALCULATED = (  # An empty value of type str is a result: the empty text.
    r'<c (?![^>]*t="str")[^>]*?r="([A-Z]+)(\d+)"[^>]*>\s*(?:<f\b[^>]*/>|<f\b[^>]*>[^<]*</f>)'
    r"\s*(?:<v\s*/>|<v></v>)?\s*</c>"
)


def read(data: bytes, name: str, sheet: str | None) -> Iterator[Batch]:
    logging.getLogger("fastexcel").setLevel(logging.ERROR)  # It reports every empty column.
    try:
        yield _read_sheet(data, name, sheet)
    except fastexcel.FastExcelError as error:
        cause = str(error).splitlines()[0]
        raise PokerError(f"{name} cannot be read as a workbook: {cause}") from error


def _read_sheet(data: bytes, name: str, wanted: str | None) -> Batch:
    book = fastexcel.read_excel(data)
    titles = [choose(wanted, book.sheet_names, "sheet")] if wanted else book.sheet_names
    sheets = {t: book.load_sheet(t, header_row=None, skip_rows=0, dtypes="string") for t in titles}
    grids = {title: sheet.to_polars() for title, sheet in sheets.items() if sheet.height}
    title = _sheet_of_cards(grids, name)
    grid, xml = grids[title], _sheet_xml(data, title)
    found = header.find(grid.head(SAMPLE_ROWS).rows(), name, lambda row: f"row {row + 1}")
    first = found.first_data_row

    left = sheets[title].available_columns()[0].absolute_index
    letters = {xl_col_to_name(left + place): place for place in range(grid.width)}
    for column, faults in _faults(xml, name, letters, grid.height).items():
        grid.replace_column(column, grid[:, column].clone().scatter([*faults], [*faults.values()]))
    places = first + np.flatnonzero(~header.skipped(grid[first:], found))

    origins = np.tile(np.arange(grid.height), (grid.width, 1))
    for column, top, bottom in re.findall(_MERGED, xml):  # Its value holds in each of its rows.
        if column in letters and int(top) > first:
            origins[letters[column], int(top) : int(bottom)] = int(top) - 1
    rows = _typed(book, title, grid, origins[:, places]) if len(places) else grid.clear()
    rows.columns = found.names
    return Batch(rows, pl.Series(places + 1))


def _sheet_of_cards(grids: dict[str, pl.DataFrame], name: str) -> str:
    def has_cards(row: header.Row) -> bool:
        return sum(len(cell.faces) for cell in map(contents, row) if cell.is_cards) > 1

    titles = [title for title, grid in grids.items() if any(map(has_cards, grid[:100].rows()))]
    if not (titles := titles or list(grids)):
        raise PokerError(f"{name} is empty")
    if len(titles) > 1:
        raise PokerError(
            f"{name} has several sheets that may hold hands ({', '.join(titles)}): "
            f"name one with {option('sheet')}"
        )
    if len(grids) > 1:
        say(f"{name}: reading the sheet {titles[0]}.")
    return titles[0]


def _sheet_xml(workbook: bytes, title: str) -> str:
    """A sheet's XML, for what fastexcel leaves out. The older formats have none."""
    with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(io.BytesIO(workbook)) as parts:
        sheets = ElementTree.fromstring(parts.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        links = ElementTree.fromstring(parts.read("xl/_rels/workbook.xml.rels"))
        targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
        ids = {s.get("name"): id for s in sheets for key, id in s.items() if key.endswith("}id")}
        target = targets[ids[title]]
        xml = parts.read(target[1:] if target.startswith("/") else f"xl/{target}")
        return xml.decode(errors="replace").replace("<x:", "<").replace("</x:", "</")
    return ""


def _faults(xml: str, name: str, letters: dict[str, int], height: int) -> dict[int, dict[int, str]]:
    """The error values and the formulas that were never calculated, by column and row."""
    cells = re.findall(_ERROR, xml) if 't="e"' in xml else []
    if "<f" in xml and (formulas := re.findall(_UNCALCULATED, xml)):
        say(
            f"{name}, cell {''.join(formulas[0])}: a formula has no saved value "
            f"({len(formulas):,} in all). Open the workbook in a spreadsheet program and save it."
        )
        cells += [(column, row, "#UNCALCULATED") for column, row in formulas]
    faults: dict[int, dict[int, str]] = {}
    for column, row, fault in cells:
        if column in letters and int(row) <= height:
            faults.setdefault(letters[column], {})[int(row) - 1] = fault
    return faults


def _typed(book: Any, title: str, grid: pl.DataFrame, places: np.ndarray) -> pl.DataFrame:
    """Each column's cells at its `places`, in the type that the sheet gives them."""
    first = int(places.min())

    def load(**options: object) -> pl.DataFrame:
        sheet = book.load_sheet(title, header_row=None, skip_rows=first, **options)
        return pl.DataFrame(sheet.to_polars())

    try:
        values = load(schema_sample_rows=None)
    except fastexcel.UnsupportedColumnTypeCombinationError:
        values = grid[first:]
    columns = zip(values, grid[first:], load(dtypes="float"), places - first, strict=True)
    return pl.DataFrame([_as_shown(*(each[rows] for each in kinds)) for *kinds, rows in columns])


def _as_shown(column: pl.Series, text: pl.Series, number: pl.Series) -> pl.Series:
    """Give a column the type that Excel shows: it stores 7 as 7.0, and a date as its midnight."""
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
