"""Find the header of a grid of text, and the rows that are no data (rule 6)."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

from pokertables.cards.games import HAND_SIZE
from pokertables.cards.spellings import RANK_FIRST, RANK_SPELLINGS, SUIT_SPELLINGS
from pokertables.errors import PokerError
from pokertables.files import clues
from pokertables.files.clues import contents
from pokertables.progress import say

Row = Sequence[str | None]

COMMENT = r"(?:#(?:$|[^\d\t;|,N]|N[^/])|//|```)"
"""How a comment or a Markdown fence starts. Not #12, an id; #, a heading; or Excel's #N/A."""


@dataclass(frozen=True)
class Header:
    """Where a grid's headings and data start."""

    first_data_row: int
    names: list[str]
    cells: Row
    """As written. There are none if the file has no header."""
    card_places: list[int]


def find(rows: Sequence[Row], name: str, place_of: Callable[[int], str]) -> Header:
    """The row above the first cards that best names their columns."""
    places = [place for place, row in enumerate(rows) if _filled(row) and not _is_comment(row)]
    if not places:
        raise PokerError(f"{name} is empty")
    first, card_places = _first_cards(rows, places)
    while first and any(_is_slip(rows[first - 1], place) for place in card_places):
        first -= 1
    if first is None:
        top: int | None = max(places, key=lambda place: len(_filled(rows[place])))
    else:
        top = _best_header(rows, [p for p in places if p < first], rows[first], card_places)
    if top is not None:
        header = Header(top + 1, _names(rows[top], rows[top + 1 :]), rows[top], card_places)
    else:
        start = places.index(first or places[0])
        width = max(len(rows[place]) for place in places[start:])
        while start and len(row := rows[places[start - 1]]) == width and len(_filled(row)) > 1:
            start -= 1  # Data too, from hands that showed no cards.
        names = [f"column{number}" for number in range(1, width + 1)]
        header = Header(top := places[start], names, (), card_places)
    if top > places[0]:
        say(f"{name}: skipped the text above {place_of(top)} as a title.")
    return header


def skipped(grid: pl.DataFrame, header: Header) -> pl.Series:
    """Which rows of a grid of text are blank, repeated headers or comments."""
    first = grid.to_series()
    headings = [cell or "" for cell in header.cells] + [""] * grid.width
    may_be = (first.str.contains(rf"^\s*(?:$|{COMMENT})") | (first == headings[0])).fill_null(True)
    if not may_be.any():
        return may_be
    rows, cells = grid.filter(may_be), [pl.nth(place).fill_null("") for place in range(grid.width)]
    is_blank = pl.all_horizontal(cell.str.strip_chars() == "" for cell in cells)
    is_header = pl.all_horizontal(cell == name for cell, name in zip(cells, headings, strict=False))
    marked = rows.to_series().str.contains(rf"^\s*{COMMENT}").arg_true()
    comments = marked.filter(pl.Series(map(_is_comment, rows[marked].rows()), dtype=pl.Boolean))
    is_skipped = rows.select(is_blank | is_header).to_series().scatter(comments, True)
    return may_be.scatter(may_be.arg_true(), is_skipped)


def _filled(row: Row) -> list[int]:
    return [place for place, cell in enumerate(row) if cell and cell.strip()]


def _is_comment(row: Row) -> bool:
    """Whether to skip it as a comment: not if it shows cards, or starts with a name, `#hero`."""
    first = (row[0] or "").strip()
    if not re.match(COMMENT, first) or (re.match(r"#\w", first) and len(_filled(row)) > 1):
        return False
    cells = [first.lstrip("#/ "), *row[1:]]
    return not (_card_places(cells) or _number_places(cells))


def _is_slip(row: Row, place: int) -> bool:
    """Whether a cell is cards in shorthand or with a typo, as K83r: a bad row, not a heading."""
    cell = (row[place] or "").strip() if place < len(row) else ""
    return bool(re.fullmatch(r"(?=.*\d)(?=.*\D)(?:[2-9TJQKA][a-z]? ?){3,}[a-z]?", cell))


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
    if re.search(r"(?i)\b[cdhs][01]\b", text) and not re.search(rf"(?i)\b{RANK_FIRST}", text):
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
    """Of the rows `above` the first cards, the one that best names their columns, if any does."""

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
    row, (covered, _, is_named, _) = rows[best], merit(best)
    has_card_heading = any(clues.names_only_cards(cell or "") for cell in row)
    if is_named or (has_card_heading and len(row) + 1 >= len(data)):
        return best
    numbers = [place for place in _filled(row) if contents(row[place]).integers]
    is_like_data = numbers != _filled(row) and any(
        contents(data[place]).integers for place in numbers if place < len(data)
    )
    return best if 2 * covered > len(card_places) and not is_like_data else None


def _names(header: Row, data: Sequence[Row]) -> list[str]:
    """A name for each column: its heading, with the column's number if that is taken."""
    names: dict[str, None] = {}
    heading = ""
    for place, cell in enumerate(header):
        # A heading such as Flop may have been merged over several columns of cards.
        below = (contents(row[place]).is_cards for row in data if place < len(row))
        name = heading = cell or (heading if clues.mentions_cards(heading) and any(below) else "")
        if name in names:
            name = f"{name}_{place + 1}" if name else f"column{place + 1}"
        while name in names:
            name += "_"
        names[name] = None
    return list(names)
