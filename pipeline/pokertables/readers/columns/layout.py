"""Whose cards the columns hold: each player's, and the board's."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from pokertables.cards import numbers
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError, choose
from pokertables.readers.columns import cardlike
from pokertables.readers.columns.numeric import uci_columns
from pokertables.readers.columns.survey import looks_of

Names = str | Sequence[str]
"""Column names, as a list or with commas."""


@dataclass(frozen=True)
class Layout:
    players: tuple[tuple[str, ...], ...]
    board: tuple[str, ...]
    notation: Notation | None
    unseen: tuple[str, ...] = ()
    """Columns passed over only because they were empty in the sample."""

    @property
    def columns(self) -> list[str]:
        return [name for names in (*self.players, self.board) for name in names]

    def __str__(self) -> str:
        parts = [", ".join(names) for names in self.players if names]
        if len(parts) > 1:
            parts = [f"player {number}: {part}" for number, part in enumerate(parts, 1)]
        parts += [f"board: {', '.join(self.board)}"] * bool(self.board)
        return "; ".join(parts) + (f" (notation {self.notation})" if self.notation else "")


def resolve(given: Names, available: Sequence[str]) -> tuple[str, ...]:
    """Columns by name in any letter case, or by number from 1."""
    if isinstance(given, str):
        given = [given] if given in available else [name.strip() for name in given.split(",")]
    loose = {name.strip(): name for name in available}
    found = []
    for name in map(str, given):
        if name in available:
            found.append(name)
        elif name.isdecimal() and 1 <= int(name) <= len(available):
            found.append(available[int(name) - 1])
        else:
            found.append(loose[choose(name, loose, "column")])
    if not found:
        raise PokerError("name at least one column")
    return tuple(found)


def by_name(names: Sequence[str], notation: Notation | None) -> Layout:
    """One hand from these columns; their names say which are the board."""
    board = list(filter(cardlike.names_board, names))
    if all(cardlike.street_order(name) > 1 for name in board):  # A board starts with the flop.
        has_hole = any(map(cardlike.names_hole, names))
        board = [name for name in names if has_hole and not cardlike.names_hole(name)]
    own = tuple(name for name in names if name not in board)
    notation = notation or ("uci" if uci_columns(names) else None)
    return Layout((own,), cardlike.in_street_order(board), notation)


def checked(layout: Layout, sample: pl.DataFrame) -> Layout:
    """Refuse named columns of bare numbers, or a column that is named twice."""
    if repeated := {name for name in layout.columns if layout.columns.count(name) > 1}:
        raise PokerError(f"the column {repeated.pop()!r} is named twice")
    by_column = [looks_of(sample[name]) for name in layout.columns]
    looks = [look for column in by_column for look in column]
    if layout.notation is None and looks and all(look.integers for look in looks):
        first = [number for column in by_column if column for number in column[0].integers]
        every = [number for look in looks for number in look.integers]
        raise numbers.refusal(
            ["uci"] if numbers.fitting(first) == ["uci"] else numbers.fitting(every)
        )
    return layout
