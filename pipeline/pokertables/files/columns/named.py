"""Columns that the user names."""

from itertools import chain
from typing import Any

import polars as pl

from pokertables.cards import hand_text, numbers
from pokertables.errors import PokerError, choose, option
from pokertables.files.columns import headings, numeric, roles
from pokertables.files.columns.headings import Group
from pokertables.files.columns.layout import Layout
from pokertables.files.columns.sample import Sample, most
from pokertables.files.reading import Reading


def layout_of(reading: Reading, rows: pl.DataFrame, sample: Sample, board: Group) -> Layout:
    if reading.columns is not None:
        layout = roles.of_hand(sample, resolve(reading.columns, rows, sample))
    else:
        seats = [resolve(names, rows, sample) for names in hand_text.listed(reading.player_columns)]
        layout = _deal(sample, seats, board, wants_board=reading.street != "preflop")
    _check(sample, layout)
    return layout


def resolve(given: Any, rows: pl.DataFrame, sample: Sample) -> Group:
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


def _deal(sample: Sample, seats: list[Group], board: Group, *, wants_board: bool) -> Layout:
    rest = [name for name in sample.cells if name not in chain(*seats)]
    held = [
        n for n in rest if headings.names_only_cards(n) or any(c.is_cards for c in sample.cells[n])
    ]
    layout = Layout(tuple(seats), board or roles.board_among(sample, held), sample.notation)
    # So that a forgotten board does not pass for a deal before the flop.
    if wants_board and not layout.board and sample.size(*seats[0]) not in sample.game.hand_sizes:
        unused = [name for name in rest if most(c.is_cards for c in sample.cells[name])]
        unused += numeric.more_cards(sample, layout.columns)
        if sample.size(*unused) >= roles.FLOP_SIZE and sample.game.has_board:
            raise PokerError(
                f"no board is named, but there are more cards in {', '.join(unused)}: "
                f"give {option('board_columns')}, or {option('street', 'preflop')} for no board"
            )
    return layout


def _check(sample: Sample, layout: Layout) -> None:
    """Refuse columns of bare numbers, or a column that is named twice."""
    if repeated := {name for name in layout.columns if layout.columns.count(name) > 1}:
        raise PokerError(f"the column {repeated.pop()!r} is named twice")
    columns = [sample.cells[name] for name in layout.columns if sample.cells[name]]
    if not layout.notation and columns and all(cell.integers for cell in chain(*columns)):
        first = [number for column in columns for number in column[0].integers]
        every = [number for cell in chain(*columns) for number in cell.integers]
        is_uci = numbers.fitting(first) == ["uci"]
        raise numbers.refusal(["uci"] if is_uci else numbers.fitting(every))
