"""Whose cards the columns hold: each player's, and the board's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import polars as pl

from pokertables.cards import numbers
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError, choose
from pokertables.files import cardlike
from pokertables.files.survey import Survey, looks_of, uci_columns, usual_size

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
    board = sorted(filter(cardlike.names_board, names), key=cardlike.street_order)
    if not board and any(map(cardlike.names_hole, names)):
        board = [name for name in names if not cardlike.names_hole(name)]
    own = tuple(name for name in names if name not in board)
    return Layout((own,), tuple(board), notation or ("uci" if uci_columns(names) else None))


def _one_hand(sample: pl.DataFrame, names: Sequence[str], notation: Notation | None) -> Layout:
    """Where names do not tell, three to five cards beside a pair of them are the board."""
    layout, groups = by_name(names, notation), cardlike.grouped(names)
    if layout.board or len(groups) != 2:
        return layout
    sizes = [usual_size((looks_of(sample[name]) for name in group), notation) for group in groups]
    if min(sizes) == 2 and 3 <= max(sizes) <= 5:
        hole, board = groups if sizes[0] == 2 else groups[::-1]
        return Layout((hole,), board, notation)
    return layout


def _checked(layout: Layout, sample: pl.DataFrame) -> Layout:
    """Refuse named columns of bare numbers, or a column that is named twice."""
    if repeated := {name for name in layout.columns if layout.columns.count(name) > 1}:
        raise PokerError(f"the column {repeated.pop()!r} is named twice")
    looks = [look for name in layout.columns for look in looks_of(sample[name])]
    if layout.notation is None and looks and all(look.integers for look in looks):
        first = [
            n
            for name in layout.columns
            for look in looks_of(sample[name])[:1]
            for n in look.integers
        ]
        every = [number for look in looks for number in look.integers]
        raise numbers.refusal(
            ["uci"] if numbers.fitting(first) == ["uci"] else numbers.fitting(every)
        )
    return layout


def of_hands(sample: pl.DataFrame, columns: Names | None, notation: Notation | None) -> Layout:
    """One hand a row."""
    if columns is not None:
        return _checked(_one_hand(sample, resolve(columns, sample.columns), notation), sample)
    survey = Survey(sample, notation, "--columns")
    layout = _one_hand(sample, survey.names, survey.notation)
    [own], listed = layout.players, ", ".join(survey.names)
    if layout.board and not own:
        raise survey.cannot_tell(f"only the board is found ({listed})")
    if layout.board and len(own) > 1 and survey.size(*own) > 2:
        raise survey.cannot_tell(
            f"{', '.join(own)} hold more than two hole cards: several players, or Omaha, "
            "which is not supported"
        )
    if layout.notation and sample.height and not layout.board and survey.size(*own) < 5:
        raise survey.cannot_tell(f"only {listed} fit the notation {layout.notation}")
    if len(own) > 1 and (held := survey.size(*own)) > 7:
        raise survey.cannot_tell(f"{listed} hold {held} cards, and a hand has at most seven")
    if len(own) > 1 and (whole := [name for name in own if survey.size(name) >= 5]):
        raise survey.cannot_tell(f"{listed} all look like cards, but {whole[0]} is a whole hand")
    return Layout(layout.players, layout.board, layout.notation, survey.unseen)


def of_deals(
    sample: pl.DataFrame,
    players: Sequence[Names] | None,
    board: Names | None,
    notation: Notation | None,
) -> Layout:
    """Several players a row. One group of columns stands for ten cards: two hands of five."""
    shared = resolve(board, sample.columns) if board else ()
    if players:
        seats = tuple(resolve(names, sample.columns) for names in players)
        rest = [name for name in sample.columns if all(name not in seat for seat in seats)]
        shared = shared or _board_among(sample, rest)
        return _checked(Layout(seats, shared, notation), sample)
    survey = Survey(sample, notation, "--player-columns (once a player) and --board-columns")
    shared = shared or _board_among(sample, survey.names)
    own = [name for name in survey.names if name not in shared]
    if out_of_play := [name for name in own if re.search("(?i)dead|burn|muck|discard", name)]:
        raise survey.cannot_tell(f"{out_of_play[0]} holds cards, but seems to be no player")
    groups = cardlike.grouped(own)
    for seats in (tuple((name,) for name in own), tuple(groups)):
        sizes = {survey.size(*seat) for seat in seats}
        are_holes = bool(shared) or (len(seats) == 2 and sizes == {2})
        if 2 <= len(seats) <= 10 and (sizes <= {5, 6, 7} or (are_holes and min(sizes) >= 2)):
            return Layout(seats, shared, survey.notation, survey.unseen)
    # Ten cards in a run, and not three players with a turn, or hands dealt alternately.
    is_run = len(own) in (1, 9, 10) or 5 in accumulate(map(survey.size, own))
    is_run = survey.notation == "uci" or (is_run and len(groups) in (1, len(own)))
    if not shared and survey.size(*own) == 10 and is_run:
        return Layout((tuple(own),), (), survey.notation, survey.unseen)
    raise survey.cannot_tell(f"{', '.join(survey.names)} hold cards, but whose is not clear")


def _board_among(sample: pl.DataFrame, names: list[str]) -> tuple[str, ...]:
    """So that a forgotten --board-columns does not pass for a deal with no board."""

    def holds_cards(name: str) -> bool:
        return cardlike.names_only_cards(name) or any(k.is_clean for k in looks_of(sample[name]))

    return by_name(list(filter(holds_cards, filter(cardlike.names_board, names))), None).board
