"""Where a grid of text begins: after any title rows, with or without a header."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass

from pokertables.cards.spellings import RANK_SPELLINGS, SUIT_SPELLINGS
from pokertables.files.columns.card_like import is_near_miss, look
from pokertables.files.columns.headings import names_cards, names_only_cards

Row = Sequence[str | None]

# c1,c2,c3… would otherwise pass for clubs written suit first.
_FIRST_OF_NUMBERED = re.compile(r"(?<![^\s,;|])[cdhs][01](?![^\s,;|])", re.IGNORECASE)
_RANK_FIRST = re.compile(r"\b(?:10|[2-9tjqka])[cdhs♣♦♥♠]", re.IGNORECASE)


@dataclass(frozen=True)
class Start:
    header: int | None
    """The header's place among the rows."""
    data: int
    """The first row of data."""
    names: list[str]

    @property
    def titles(self) -> int:
        return self.data if self.header is None else self.header


def filled(row: Row) -> list[int]:
    return [place for place, cell in enumerate(row) if cell and cell.strip()]


def _card_places(row: Row) -> list[int]:
    text = " ".join(cell or "" for cell in row)
    if _FIRST_OF_NUMBERED.search(text) and not _RANK_FIRST.search(text):
        return []
    misses = [word for word in text.split() if is_near_miss(word) and not look(word).is_cards]
    if len(misses) >= 3 and re.search("[2-9TJQKA][a-z]", text):
        return filled(row)
    looks = list(map(look, row))
    places = [
        p for p, seen in enumerate(looks) if seen.is_cards or len(seen.faces) > 2 or seen.is_range
    ]
    held = sum(len(looks[place].faces) + 2 * looks[place].is_range for place in places)
    return places if held >= 2 else []


def _split_card_places(row: Row) -> list[int]:
    """Ranks and suits in cells of their own."""
    texts = [(cell or "").strip().lower() for cell in row]
    ranks = [place for place, text in enumerate(texts) if text in RANK_SPELLINGS]
    suits = [place for place, text in enumerate(texts) if text in SUIT_SPELLINGS]
    return ranks + suits if min(len(ranks), len(suits)) >= 4 else []


def _has_row_names(rows: Sequence[Row]) -> bool:
    """R's write.table starts each row with a name of its own, and gives that no heading."""
    header, *data = rows
    if not data or _card_places(header) or len(filled(header)) < len(header):
        return False
    is_short = all(len(row) == len(header) + 1 for row in data) and any(row[-1] for row in data)
    names = {row[0] for row in data if row[0] and not look(row[0]).faces}
    if not is_short or len(names) < len(data):
        return False
    first = _card_places(data[0]) or _number_places(data[0])
    if headed := [place + 1 for place, name in enumerate(header) if names_only_cards(name or "")]:
        return headed[0] in first or headed[0] in _card_places(data[-1])
    # With no heading of cards, a title above rows with ids would look the same.
    return bool(first) and len(header) > 1 and not any(" " in (name or "") for name in header)


def _number_places(row: Row) -> list[int]:
    places = [place for place, cell in enumerate(row) if look(cell).integers]
    return places if sum(len(look(row[place]).integers) for place in places) >= 5 else []


def find_start(rows: Sequence[Row]) -> Start:
    """`rows` are the first few that are not empty."""
    if _has_row_names(rows):
        return Start(0, 1, _names(["column1", *rows[0]], len(rows[1])))
    found = [_card_places(row) or _split_card_places(row) for row in rows]
    if not any(found):
        found = [_number_places(row) for row in rows]
    if not any(found):
        widest = max(range(len(rows)), key=lambda place: len(filled(rows[place])))
        return Start(widest, widest + 1, _names(rows[widest], len(rows[widest])))
    # A heading can spell cards by chance (stack_hero), but not where the data has its cards.
    uses = Counter(place for places in found for place in places)
    carded = [row for row, places in enumerate(found) if places]
    first = next(
        (row for row in carded if any(uses[place] > 1 for place in found[row])), carded[-1]
    )
    header = _header_above(rows[:first], set(found[first]))
    if header is not None and not _is_like_data(rows[header], rows[first]):
        return Start(header, header + 1, _names(_unmerged(rows[header], uses), len(rows[header])))
    width = max(map(len, rows[first:]))
    while first and len(rows[first - 1]) == width and len(filled(rows[first - 1])) > 1:
        first -= 1  # Data too, from hands that showed no cards.
    return Start(None, first, _names([], width))


def _is_like_data(row: Row, data: Row) -> bool:
    """A number over a number, in a row that is no run of numbers and names no cards."""
    if any(names_cards(cell or "") for cell in row) or all(
        look(row[p]).integers for p in filled(row)
    ):
        return False
    return any(look(a).integers and look(b).integers for a, b in zip(row, data, strict=False))


def _header_above(rows: Sequence[Row], card_places: set[int]) -> int | None:
    """The row that best names the card columns; the rows above it are titles."""

    def merit(place: int) -> tuple[int, int, bool, int]:
        row = rows[place]
        over_cards = [
            row[p] or "" for p in card_places if p < len(row) and not look(row[p]).is_empty
        ]
        named = any(map(names_cards, over_cards))
        # Among equals, a title is above a one-column header, and cardless data below a wide one.
        return len(over_cards), len(filled(row)), named, place if len(row) == 1 else -place

    best = max(range(len(rows)), key=merit, default=None)
    if best is None:
        return None
    covered, _, named, _ = merit(best)
    return best if named or covered > len(card_places) / 2 else None


def _unmerged(header: Row, card_places: Container[int]) -> Row:
    """A heading such as Flop that was merged over several columns of cards heads them all."""
    names = list(header)
    for place in range(1, len(names)):
        if not names[place] and place in card_places and names_cards(names[place - 1] or ""):
            names[place] = names[place - 1]
    return names


def _names(header: Row, width: int) -> list[str]:
    """The header's own words. A missing or repeated one gets its column's number."""
    seen: Counter[str] = Counter()
    names = []
    for place in range(width):
        name = (header[place] or "") if header else None
        if name is None or seen[name]:
            name = f"{name}_{place + 1}" if name else f"column{place + 1}"
        while seen[name]:
            name += "_"
        seen[name] += 1
        names.append(name)
    return names
