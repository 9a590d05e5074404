"""What the first rows show of each column."""

from collections.abc import Iterable, Mapping
from statistics import median_high

import polars as pl

from pokertables.cards.cells import as_text
from pokertables.cards.games import Game
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError
from pokertables.files.columns.card_like import Look, look


class Doubt(Exception):
    """Why the columns cannot be told. The user can name them."""


def most(marks: Iterable[bool]) -> bool:
    """More than half."""
    return sum(1 if mark else -1 for mark in marks) > 0


class Sample:
    def __init__(self, fields: Mapping[str, pl.Series], notation: Notation | None, game: Game):
        self.notation, self.game = notation, game
        self.rows = {name: _looks(column) for name, column in fields.items()}
        self.cells = {
            name: [cell for cell in cells if not cell.is_empty] for name, cells in self.rows.items()
        }
        """Those that are not empty."""

    def size(self, *names: str) -> int:
        """How many cards some columns usually hold between them, when they hold any."""
        total = sum(median_high([*map(self._count, self.cells[name])] or [0]) for name in names)
        return total // 2 if self.notation == "uci" else total

    def _count(self, cell: Look) -> int:
        if self.notation:
            return len(cell.integers)
        return min(self.game.hole_sizes, default=0) if cell.may_be_range else len(cell.faces)

    def overlap(self, some: Iterable[str], others: Iterable[str]) -> float:
        """Of the rows with cards in both sets of columns, the share with the same card in both."""
        both = [
            (a, b) for a, b in zip(self._held(some), self._held(others), strict=False) if a and b
        ]
        return sum(not a.isdisjoint(b) for a, b in both) / max(len(both), 1)

    def _held(self, names: Iterable[str]) -> list[set[int]]:
        return [
            {card for cell in row for card in (cell.integers if self.notation else cell.faces)}
            for row in zip(*(self.rows[name] for name in names), strict=True)
        ]


def _looks(column: pl.Series) -> list[Look]:
    try:
        return list(map(look, as_text(column.alias(""))))  # Polars takes ^x$ for a pattern.
    except PokerError:
        return [Look("")] * len(column)
