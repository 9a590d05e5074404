"""Rows of cells as checked hands and deals. A row with a problem is never playable."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import numpy.typing as npt
import polars as pl

from pokertables.cards import problems
from pokertables.cards.card import BAD, BLANK, JOKER, UNKNOWN, Hands
from pokertables.cards.deck import Deck
from pokertables.errors import choose
from pokertables.kernels.batches import suited_to
from pokertables.kernels.faces import check
from pokertables.parsing.cells import Cells, no_problems, with_places

Street = Literal["preflop", "flop", "turn", "river"]
BOARD_CARDS: dict[Street, int] = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}

Mask = npt.NDArray[np.bool_]
Counts = npt.NDArray[np.uint8]


def check_street(street: str | None) -> Street | None:
    return None if street is None else choose(street, BOARD_CARDS, "street")


class Findings:
    """The first problem found in each row of a batch."""

    def __init__(self, rows: int) -> None:
        self.bad: Mask = np.zeros(rows, dtype=np.bool_)
        self.problems: pl.Series | None = None

    def add(self, where: Mask, codes: Counts, say: Callable[[int], str]) -> None:
        """Note `say(code)` against each row where the mask is set."""
        if where.any():
            said = {int(code): say(int(code)) for code in np.unique(codes[where])}
            self.add_texts(where, pl.Series(codes).replace_strict(said, default=None))

    def add_texts(self, where: Mask, texts: pl.Series) -> None:
        rows = np.flatnonzero(where & ~self.bad)
        if len(rows):
            earlier = no_problems(len(where)) if self.problems is None else self.problems
            self.problems = earlier.scatter(rows, texts.gather(rows))
            self.bad |= where


@dataclass(frozen=True)
class Scorable:
    """One hand a row."""

    hands: Hands
    counts: Counts
    playable: Mask
    findings: Findings


@dataclass(frozen=True)
class Deals:
    """Several players a row, and the board that they share."""

    players: list[Hands]
    board: Hands
    seated: Mask
    """By player and row, who is in the hand."""
    known: Mask
    """Rows with no problem, in which two or more are in the hand and their cards are known."""
    findings: Findings


def count_known(faces: Hands) -> Counts:
    counts: Counts = (faces <= JOKER).view(np.uint8).sum(axis=0, dtype=np.uint8)
    return counts


def stack(cells: Sequence[Cells], rows: int = 0) -> Hands:
    """The places of several cells in order, with each row's padding moved to its end."""
    if len(cells) <= 1:
        return cells[0].faces if cells else np.empty((0, rows), dtype=np.uint8)
    faces = np.vstack([cell.faces for cell in cells])
    if any(len(cell.faces) > 1 and BLANK in cell.faces for cell in cells[:-1]):
        return np.take_along_axis(faces, np.argsort(faces == BLANK, axis=0, kind="stable"), axis=0)
    return faces


def known_first(faces: Hands, places: int) -> Hands:
    """Exactly that many places: each row's known cards, then blanks."""
    if faces.size and faces.max() > JOKER:
        faces = np.minimum(np.sort(faces, axis=0), BLANK)
    return with_places(faces, places)


def check_cards(faces: Hands, cells: Sequence[Cells], deck: Deck, findings: Findings) -> Counts:
    """Note text that is no card, and cards that the deck cannot supply. Count the known ones."""
    for cell in cells:
        if cell.problems is not None:
            unread = cell.problems.is_not_null().to_numpy() & (faces == BAD).any(axis=0)
            findings.add_texts(unread, cell.problems)
    rows = faces.shape[1]
    counts, culprits = np.zeros(rows, dtype=np.uint8), np.full(rows, BLANK, dtype=np.uint8)
    lowest, decks, jokers = map(np.uint8, (deck.cards[0], deck.decks, deck.jokers))
    suited_to(rows, check)(np.ascontiguousarray(faces), lowest, decks, jokers, counts, culprits)
    findings.add(culprits != BLANK, culprits, lambda face: problems.too_often(face, deck))
    return counts


def _check_holdem(holes: Sequence[Hands], board: Hands, findings: Findings) -> Mask:
    """Note sizes that Hold'em does not have. Return the rows that have a board."""
    on_board = count_known(board)
    for hole in holes:
        held = count_known(hole)
        findings.add((on_board > 0) & (held > 2), held, problems.hole_size)
    findings.add(on_board > 5, on_board, problems.board_size)
    return on_board > 0


def read_hands(
    own: Sequence[Cells], shared: Sequence[Cells], street: Street | None, deck: Deck
) -> Scorable:
    """With no `shared` board columns, a row's first two places stand for its hole cards."""
    faces = stack(own or shared)
    findings = Findings(faces.shape[1])
    has_board = bool(own and shared)
    if has_board:
        hole, board = faces, stack(shared)[: BOARD_CARDS[street] if street else None]
        faces = np.vstack([hole, board])
    elif street:
        faces = faces[: BOARD_CARDS[street] + 2 * bool(own)]
    counts = check_cards(faces, [*own, *shared], deck, findings)
    if has_board:
        hidden = _check_holdem([hole], board, findings) & (count_known(hole) < 2)
    else:
        hidden = (faces[:2] == UNKNOWN).any(axis=0)
        if len(own) == 2 and not street:  # Four cards and then a flop are Omaha, by any name.
            held, rest = (count_known(cell.faces) for cell in own)
            findings.add((held == 4) & (rest >= 3), held, problems.hole_size)
    most = max(deck.hand_sizes)
    findings.add(counts > most, counts, lambda count: problems.too_many(count, deck))
    playable = (counts >= 5) & ~hidden & ~findings.bad
    return Scorable(
        known_first(faces, most) if len(faces) > most else faces, counts, playable, findings
    )


def read_deals(
    players: Sequence[Sequence[Cells]],
    shared: Sequence[Cells],
    street: Street | None,
    deck: Deck,
    *,
    skip_unknown: bool,
) -> Deals:
    """One group of cells is ten cards: two hands of five."""
    holes = [stack(cells) for cells in players]
    rows = holes[0].shape[1]
    board = stack(shared, rows)[: BOARD_CARDS[street] if street else None]
    findings = Findings(rows)
    every_cell = [cell for cells in (*players, shared) for cell in cells]
    counts = check_cards(np.vstack([*holes, board]), every_cell, deck, findings)
    if len(holes) == 1:
        places = (holes[0] != BLANK).sum(axis=0, dtype=np.uint8)
        findings.add(
            (counts > 0) & (places != 10), counts, lambda n: f"{n} cards, not two hands of five"
        )
        holes = [holes[0][:5], holes[0][5:]]
    _check_holdem(holes, board, findings)
    held = np.array(list(map(count_known, holes)))
    for total in held + count_known(board):
        findings.add(total > max(deck.hand_sizes), total, lambda n: problems.too_many(n, deck))
    seated = (held > 0) | (not skip_unknown)
    known = ((held >= 2) == seated).all(axis=0) & (seated.sum(axis=0) >= 2)
    return Deals(holes, board, seated, known & ~findings.bad, findings)
