"""Which row of a grid heads the cards, and which rows are no data.

This is rule 6 of docs/files.md: only titles, blank rows, repeated headers and comments with no
cards are skipped. card_columns.py has the other five.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from pokertables.cards.games import HAND_SIZE
from pokertables.cards.spellings import RANK_SPELLINGS, SUIT_SPELLINGS
from pokertables.files import clues
from pokertables.files.clues import contents

Row = Sequence[str | None]

COMMENT = r"(?:#(?:$|[^\d\t;|,N]|N[^/])|//|```)"
"""How a comment or a Markdown fence starts. Not #12, an id; #, a heading; or Excel's #N/A."""


@dataclass(frozen=True)
class Header:
    row: int | None
    """Its place among the rows given, if there is one."""
    first_data_row: int
    names: list[str]
    cells: Row
    """As written."""
    card_places: list[int]
    has_titles: bool


def find(rows: Sequence[Row]) -> Header | None:
    """The row above the first cards that best names their columns. None if all rows are empty."""
    filled = [place for place, row in enumerate(rows) if _filled(row)]
    places = [place for place in filled if not _is_comment(rows[place])]
    if not places:
        return None
    first, card_places = _first_cards(rows, places)
    while first and any(_is_slip(rows[first - 1], place) for place in card_places):
        first -= 1
    if first is None:
        header: int | None = max(places, key=lambda place: len(_filled(rows[place])))
    else:
        # NumPy writes its header as a comment.
        above = [p for p in filled if p < first and (p in places or _is_named(rows[p]))]
        header = _best_header(rows, above, rows[first], card_places)
    if header is not None:
        data = [rows[place] for place in places if place > header]
        cells = _with_merged_headings(rows[header], data)
        if _has_row_names(cells, data, card_places):
            cells = ["column1", *cells]
        titles = places[0] < header
        return Header(header, header + 1, _names(cells), rows[header], card_places, titles)
    start = places.index(first or places[0])
    width = max(len(rows[place]) for place in places[start:])
    while start and len(row := rows[places[start - 1]]) == width and len(_filled(row)) > 1:
        start -= 1  # Data too, from hands that showed no cards.
    names = [f"column{number}" for number in range(1, width + 1)]
    return Header(None, places[start], names, (), card_places, start > 0)


def skipped(grid: pl.DataFrame, header: Header) -> pl.Series:
    """The places of the blank rows, repeated headers and comments in a grid of text."""
    first = grid.to_series()
    headings = [cell or "" for cell in header.cells] + [""] * grid.width
    may_be = first.str.contains(rf"^\s*(?:$|{COMMENT})") | (first == headings[0])
    if (places := may_be.fill_null(True).arg_true()).is_empty():
        return places
    rows, cells = grid[places], [pl.nth(place).fill_null("") for place in range(grid.width)]
    is_blank = pl.all_horizontal(cell.str.strip_chars() == "" for cell in cells)
    is_header = pl.all_horizontal(cell == name for cell, name in zip(cells, headings, strict=False))
    is_skipped = rows.select(is_blank | is_header).to_series()
    marked = rows.to_series().str.contains(rf"^\s*{COMMENT}").arg_true()
    comments = [
        row for row, cells in zip(marked, rows[marked].rows(), strict=True) if _is_comment(cells)
    ]
    return places.filter(is_skipped.scatter(comments, True))


def _filled(row: Row) -> list[int]:
    return [place for place, cell in enumerate(row) if cell and cell.strip()]


def _is_comment(row: Row) -> bool:
    """`#villain` with more cells after it is a name, and whatever shows cards is a row."""
    first = (row[0] or "").strip()
    if not re.match(COMMENT, first) or (re.match(r"#\w", first) and len(_filled(row)) > 1):
        return False
    cells = [first.lstrip("#/ "), *row[1:]]
    return not (_card_places(cells) or _number_places(cells))


def _is_slip(row: Row, place: int) -> bool:
    """Cards in shorthand or with a typo, such as K83r, are a bad row and not a heading."""
    cell = (row[place] or "").strip() if place < len(row) else ""
    return bool(re.fullmatch(r"(?=.*\d)(?=.*\D)(?:[2-9TJQKA][a-z]? ?){3,}[a-z]?", cell))


def _is_named(row: Row) -> bool:
    return len(row) > 1 and any(clues.names_only_cards(cell or "") for cell in row)


def _first_cards(rows: Sequence[Row], places: list[int]) -> tuple[int | None, list[int]]:
    """The first row of cards, and where in it they are."""
    for places_in in (_card_places, _number_places):
        found = {place: cells for place in places if (cells := places_in(rows[place]))}
        # A heading can spell cards by chance, but not where the data has its cards.
        uses = Counter(cell for cells in found.values() for cell in cells)
        for place, cells in found.items():
            held = (contents(rows[place][cell]) for cell in cells)
            is_plain = any(len(each.faces) > 1 and not each.others for each in held)
            if is_plain or any(uses[cell] > 1 for cell in cells):
                return place, cells
        if found:
            return next(iter(found.items()))
    return None, []


def _card_places(row: Row) -> list[int]:
    """The cells of a row that shows at least two cards or a range, or ranks beside suits."""
    cells, text = list(map(contents, row)), " ".join(cell or "" for cell in row)
    if re.search(r"(?i)\b[cdhs][01]\b", text) and not re.search(rf"(?i)\b{clues.RANK_FIRST}", text):
        return []  # c1, c2, c3… are headings, and not clubs.
    places = [p for p, c in enumerate(cells) if c.is_cards or len(c.faces) > 2 or c.is_range]
    if sum(len(cells[place].faces) + 2 * cells[place].is_range for place in places) >= 2:
        return places
    ranks, suits = (
        [place for place, cell in enumerate(cells) if cell.text.lower() in spellings]
        for spellings in (RANK_SPELLINGS, SUIT_SPELLINGS)
    )
    return ranks + suits if min(len(ranks), len(suits)) >= HAND_SIZE - 1 else []


def _number_places(row: Row) -> list[int]:
    counts = [len(contents(cell).integers) for cell in row]
    return [place for place, count in enumerate(counts) if count] * (sum(counts) >= HAND_SIZE)


def _best_header(
    rows: Sequence[Row], above: list[int], data: Row, card_places: list[int]
) -> int | None:
    def headings(row: Row) -> list[str]:
        cells = (contents(row[place]) for place in card_places if place < len(row))
        return [cell.text for cell in cells if not cell.is_empty]

    def merit(place: int) -> tuple[int, int, bool, int]:
        row = rows[place]
        is_named = any(map(clues.mentions_cards, headings(row)))
        # Among equals, a title is above a one-column header, and cardless data below a wide one.
        return len(headings(row)), len(_filled(row)), is_named, place if len(row) == 1 else -place

    if (best := max(above, key=merit, default=None)) is None:
        return None
    row = rows[best]
    if any(clues.names_only_cards(cell or "") for cell in row) and len(row) + 1 >= len(data):
        return best
    numbers = [place for place in _filled(row) if contents(row[place]).integers]
    is_like_data = numbers != _filled(row) and any(
        contents(data[place]).integers for place in numbers if place < len(data)
    )
    is_named = any(map(clues.mentions_cards, headings(row)))
    is_short = _has_row_names(row, [data], card_places)
    covers = 2 * len(headings(row)) > len(card_places) or is_short
    return best if is_named or (covers and not is_like_data) else None


def _has_row_names(header: Row, data: Sequence[Row], card_places: list[int]) -> bool:
    """R's write.table starts each row with a name of its own, and gives that no heading."""
    names = {row[0] for row in data if row[0] and len(row) == len(header) + 1}
    if not data or len(names) < len(data) or 0 in card_places or not any(row[-1] for row in data):
        return False
    if headed := [p + 1 for p, name in enumerate(header) if clues.names_only_cards(name or "")]:
        return headed[0] in card_places and not contents(data[0][headed[0] - 1]).is_cards
    # With no heading of cards, a title above rows with ids would look the same.
    return len(header) > 1 and all(name and " " not in name for name in header)


def _with_merged_headings(header: Row, data: Sequence[Row]) -> Row:
    """A heading such as Flop that was merged over several columns of cards heads them all."""
    names = list(header)
    for place in range(1, len(names)):
        cells = (contents(row[place]) for row in data if place < len(row))
        is_merged = not names[place] and clues.mentions_cards(names[place - 1] or "")
        if is_merged and any(cell.is_cards for cell in cells):
            names[place] = names[place - 1]
    return names


def _names(header: Row) -> list[str]:
    """The header's own words. A repeated one gets its column's number."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell or ""
        if name in names:
            name = f"{name}_{number}" if name else f"column{number}"
        while name in names:
            name += "_"
        names[name] = None
    return list(names)
