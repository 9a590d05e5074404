"""Find which columns hold whose cards, by the few and closed rules of docs/files.md.

1. Columns that the user names win: here.
2. Nested values are flattened: flattening.py.
3. Headings and cells say which columns hold cards: sample.py.
4. Their shapes say whose the cards are, if only one reading fits the game: roles.py.
5. Whatever else could change the answer stops the run: doubts.py.
6. Only rows that are no data are skipped: header.py.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import polars as pl

from pokertables.cards import hand_text, numbers
from pokertables.cards.games import FLOP_SIZE
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError, choose, option
from pokertables.files import clues, flattening, roles
from pokertables.files.clues import Group
from pokertables.files.flattening import Flattening
from pokertables.files.reading import Reading
from pokertables.files.sample import Holds, Sample, holding_cards, is_card_column, more_numbers


@dataclass(frozen=True)
class Layout:
    """Whose cards the columns hold: each player's, and the board's."""

    players: tuple[Group, ...]
    board: Group
    notation: Notation | None
    flattening: Flattening = field(default_factory=Flattening)
    sample: Sample | None = None
    """Kept for rule 5, which does not apply if the user named the columns."""
    excused: Collection[str] = ()
    """Columns that rule 5 passes over: a player's class, or a street beside a named board."""

    @property
    def columns(self) -> list[str]:
        return [*chain(*self.players), *self.board]

    def __str__(self) -> str:
        def listed(names: Group) -> str:
            suits = self.flattening.suits
            return ", ".join(f"{n} with {suits[n]}" if n in suits else n for n in names)

        parts = [listed(names) for names in self.players if names]
        if len(parts) > 1:
            parts = [f"player {number}: {part}" for number, part in enumerate(parts, 1)]
        parts += [f"board: {listed(self.board)}"] * bool(self.board)
        return "; ".join(parts) + (f" (notation {self.notation})" if self.notation else "")


def find(rows: pl.DataFrame, reading: Reading, holds: Holds) -> Layout:
    """The layout of a table, from its first `rows`."""
    sample = Sample(fields := Flattening().of(rows), reading, holds)
    if (flat := flattening.find(fields, sample)) != Flattening():
        sample = Sample(flat.of(rows), reading, holds)
    board = _named(reading.board_columns, rows, sample) if reading.board_columns else ()
    if reading.columns is not None or reading.player_columns or (board and holds == "board"):
        return Layout(*_named_roles(rows, reading, sample, board), sample.notation, flat)

    excused = [name for name in sample.cells if board and clues.is_street(name)]
    names = [name for name in holding_cards(sample) if name not in (*board, *excused)]
    repeats = roles.repeating(sample, names, board)
    names = [name for name in names if name not in repeats]
    if holds == "board":
        players, board = roles.board_alone(sample, names)
    elif holds == "hand":
        is_hole = sample.size(*names, *board) in reading.game.hole_sizes and not reading.street
        if repeats and is_hole and reading.game.hand_sizes:  # With no board, the five are the hand.
            names, excused = repeats, excused + names
        players, board = roles.hand(sample, names, board)
        roles.check_one_hand(sample, players[0], board)
    else:
        excused += [] if sample.notation else roles.classes_of_players(sample, names)
        players, board = roles.deal(sample, [name for name in names if name not in excused], board)
    return Layout(players, board, sample.notation, flat, sample, excused)


def by_headings(names: Sequence[str], notation: Notation | None) -> Layout:
    """The layout of one hand from headings alone, where there are no rows to look at."""
    board = list(filter(clues.mentions_board, names))
    if all(clues.street_of(name) > 1 for name in board):  # A board starts with the flop.
        has_hole = any(map(clues.mentions_hole, names))
        board = [name for name in names if has_hole and not clues.mentions_hole(name)]
    own = tuple(name for name in names if name not in board)
    notation = notation or ("uci" if clues.uci_columns(names) else None)
    return Layout((own,), roles.as_dealt(board), notation)


def _named(given: Any, rows: pl.DataFrame, sample: Sample) -> Group:
    """Columns by name in any letter case, or by number from 1. A nested one is all its fields."""
    known = list(dict.fromkeys([*rows.columns, *sample.cells]))
    if isinstance(given, str):
        given = [given] if given in known else [name.strip() for name in given.split(",")]
    found: list[str] = []
    for name in map(str, given):
        if name not in known and name.isdecimal() and 1 <= int(name) <= rows.width:
            name = rows.columns[int(name) - 1]
        elif name not in known:
            loose = {each.strip(): each for each in known}
            name = loose[choose(name, loose, "column")]
        parts = [part for part in sample.cells if part.startswith((f"{name}.", f"{name}["))]
        found += [name] if name in sample.cells else parts
    if not found:
        raise PokerError("name at least one column")
    return tuple(found)


def _named_roles(rows: pl.DataFrame, reading: Reading, sample: Sample, board: Group) -> roles.Roles:
    players: tuple[Group, ...] = ()
    if reading.columns is not None:
        names = _named(reading.columns, rows, sample)
        players, board = roles.hand(sample, [name for name in names if name not in board], board)
    elif reading.player_columns:
        players = tuple(_named(n, rows, sample) for n in hand_text.listed(reading.player_columns))
        if not board and reading.street != "preflop":
            board = _unnamed_board(sample, players)
    used = [*chain(*players), *board]
    if repeated := [name for name in used if used.count(name) > 1]:
        raise PokerError(f"the column {repeated[0]!r} is named twice")
    if not sample.notation and sample.holds != "deal of ranges":
        numbers.refuse_bare(sample.cells[name][0].text for name in used if sample.cells[name])
    return players, board


def _unnamed_board(sample: Sample, players: Sequence[Group]) -> Group:
    """Find the board beside named players, lest the deal pass for one before the flop."""
    used = list(chain(*players))
    rest = [name for name in sample.cells if name not in used and is_card_column(sample, name)]
    if board := roles.headed_board(sample, clues.in_number_order(rest)):
        return roles.in_clear_order(sample, board)
    rest = list(dict.fromkeys(rest + more_numbers(sample, used)))
    is_whole_hand = sample.size(*players[0]) in sample.game.hand_sizes
    if sample.size(*rest) >= FLOP_SIZE and sample.game.has_board and not is_whole_hand:
        raise PokerError(
            f"no board is named, but there are more cards in {', '.join(rest)}: "
            f"give {option('board_columns')}, or {option('street', 'preflop')} for no board"
        )
    return ()
