"""Cards outside the columns in use. Every row is searched for them, however late."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from pokertables.cards import cells, spellings
from pokertables.cards.card import JOKER
from pokertables.cards.cells import Cells
from pokertables.errors import quoted
from pokertables.files.columns import headings
from pokertables.files.columns.card_like import CARD
from pokertables.files.columns.sample import Sample


def _cell_pattern() -> str:
    """A cell that is wholly cards, or cards and words for missing ones."""
    words = {word: re.escape(word).replace("\\ ", " ") for word in spellings.WHOLE_WORDS}
    known = [pattern for word, pattern in words.items() if spellings.WHOLE_WORDS[word] <= JOKER]
    anything = "|".join([CARD, *words.values(), f"[{spellings.SEPARATORS}]"])
    return f"(?i)^(?:{anything})*(?:{'|'.join([CARD, *known])})(?:{anything})*$"


_WHOLLY_CARDS = _cell_pattern()
_RANGE = r"^[\s{]*(?:\[[\d.]+\])?(?:[2-9TJQKA]{2}[so+](?:$|[^A-Za-z])|(?i:random)$)"
_NAME = "[A-Z][a-z]{2,}|(?:[a-z]{2})*[cdhs][tjqka](?:[a-z]{2})+"
_INITIALS = "[A-Z]{2}"
SUIT_FIRST = f"(?i:{spellings.SUIT_FIRST})"


@dataclass(frozen=True)
class Leftover:
    column: str
    row: int
    text: str
    is_harmless: bool
    was_empty: bool
    """Its column, in the sample."""

    def described(self, place: str) -> str:
        cell = f"{place}: " * bool(place) + quoted(self.text)
        if self.is_harmless:
            return f"{cell} in {self.column} is not taken for cards."
        if self.was_empty:
            return f"{self.column} is empty at first, and later looks like cards ({cell})"
        return f"{self.column} holds cards in some rows, and other text in most ({cell})"


@dataclass(frozen=True)
class Leftovers:
    sample: Sample
    takes_ranges: bool = False
    excused: Collection[str] = ()
    """Columns that the ones in use already account for."""

    def found(self, unused: Mapping[str, pl.Series], used: Sequence[Cells]) -> Iterator[Leftover]:
        """In each column, the first cell with a card that is not otherwise in its row."""
        for name, column in unused.items():
            inner = getattr(column.dtype, "inner", column.dtype)
            is_text = inner in (pl.String, pl.Categorical, pl.Enum)
            was_empty = not self.sample.cells.get(name)
            may_be_numbers = bool(self.sample.notation) and was_empty
            if name in self.excused or not (is_text or (may_be_numbers and inner.is_numeric())):
                continue
            text = cells.as_text(column.alias(""))
            rows = text.str.contains(_WHOLLY_CARDS).arg_true()
            if len(rows):
                rows = rows.filter(_are_new(text[rows], rows, used))
            if may_be_numbers and not headings.names_a_number(name):
                rows = rows.append(text.str.contains(r"^\W*\d{1,3}\b").arg_true())
            if self.takes_ranges and not headings.names_a_label(name):
                rows = rows.append(text.str.contains(_RANGE).arg_true())
            if len(rows):
                is_word = text[rows].str.contains(self.harmless(name))
                row = rows[is_word.arg_min() or 0]
                yield Leftover(name, row, text[row], is_word.all(), was_empty)

    def harmless(self, name: str) -> str:
        """The pattern of what spells cards by chance here: Asad, and in most files JD or HJ."""
        others = (cell.text for cell in self.sample.cells.get(name, []) if not cell.faces)
        kinds = [_NAME, *self._unusual_spellings]
        kinds += [_INITIALS] * any(re.fullmatch("[A-Z]{2,3}", text) for text in others)
        kinds += ["[0-9A-Za-z]{2,3}"] * headings.names_a_label(name)
        return rf"^\s*(?:{'|'.join(kinds)})\s*$"

    @cached_property
    def _unusual_spellings(self) -> list[str]:
        columns = self.sample.cells.values()
        texts = [cell.text for column in columns for cell in column[:50] if cell.is_cards]
        cards = [card for text in texts for card in spellings.tokens(text)]
        usual = [
            2 * sum(bool(re.fullmatch(pattern, card)) for card in cards) > len(cards)
            for pattern in (r"\w*[A-Z]|[A-Z]\d+", SUIT_FIRST)
        ]
        return [_INITIALS] * (not usual[0]) + [SUIT_FIRST] * (not usual[1])


def _are_new(text: pl.Series, rows: pl.Series, used: Sequence[Cells]) -> pl.Series:
    """A best five or a winner's hand only repeats cards that are in use."""
    faces, at = cells.read([text], None)[0].faces, rows.to_numpy()
    is_new = faces <= JOKER
    for place in (place for each in used for place in each.faces):
        is_new &= faces != place[at]
    return pl.Series(np.any(is_new, axis=0))
