"""Whose cards the columns hold: each player's, and the board's."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from pokertables.cards.numbers import Notation
from pokertables.files.columns import headings
from pokertables.files.columns.fields import Fields
from pokertables.files.columns.headings import Group
from pokertables.files.columns.leftovers import Leftovers
from pokertables.files.columns.numeric import uci_columns


@dataclass(frozen=True)
class Layout:
    players: tuple[Group, ...]
    board: Group
    notation: Notation | None
    fields: Fields = field(default_factory=Fields)
    leftovers: Leftovers | None = None
    """What to look for in the other columns. None if the user named the columns."""

    @property
    def columns(self) -> list[str]:
        return [name for names in (*self.players, self.board) for name in names]

    def __str__(self) -> str:
        def listed(names: Group) -> str:
            suits = self.fields.suits
            return ", ".join(f"{n} with {suits[n]}" if n in suits else n for n in names)

        parts = [listed(names) for names in self.players if names]
        if len(parts) > 1:
            parts = [f"player {number}: {part}" for number, part in enumerate(parts, 1)]
        parts += [f"board: {listed(self.board)}"] * bool(self.board)
        return "; ".join(parts) + (f" (notation {self.notation})" if self.notation else "")


def by_name(
    names: Sequence[str], notation: Notation | None, not_board: Collection[str] = ()
) -> Layout:
    """One hand from these columns; their names say which are the board."""
    board = [name for name in names if headings.names_board(name) and name not in not_board]
    if all(headings.street_order(name) > 1 for name in board):  # A board starts with the flop.
        has_hole = any(map(headings.names_hole, names))
        board = [name for name in names if has_hole and not headings.names_hole(name)]
    board += [name for name in names if board and name.lower() in ("t", "r") and name not in board]
    own = tuple(name for name in names if name not in board)
    notation = notation or ("uci" if uci_columns(names) else None)
    return Layout((own,), headings.in_street_order(board), notation)
