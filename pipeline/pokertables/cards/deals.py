"""Rows of cells as checked hands and deals. A row with a problem is never playable."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import numpy.typing as npt
import polars as pl

from pokertables.cards import problems
from pokertables.cards.card import BAD, BLANK, JOKER, UNKNOWN, HandArray
from pokertables.cards.cells import Cells, as_text, no_problems, read, with_places
from pokertables.cards.deck import Deck
from pokertables.cards.games import BOARD_SIZE, FLOP_SIZE, HAND_SIZE, OMAHA, Game
from pokertables.cards.spellings import SEPARATORS
from pokertables.errors import PokerError, choose
from pokertables.loops import compiled_if_worthwhile, loop

Street = Literal["preflop", "flop", "turn", "river"]
BOARD_CARDS: dict[Street, int] = {"preflop": 0, "flop": FLOP_SIZE, "turn": 4, "river": BOARD_SIZE}

Mask = npt.NDArray[np.bool_]
Counts = npt.NDArray[np.uint8]

_FIRST_GROUPS = [rf"^[{SEPARATORS}]*[^{marks}]*" for marks in (r"|/;\[\](){}", ",", r"\s")]
"""A cell as far as a bar or a bracket; else as far as a comma; else its first word."""


def check_street(street: str | None) -> Street | None:
    return None if street is None else choose(street, BOARD_CARDS, "street")


class BadRows:
    """The first problem found in each row of a batch."""

    def __init__(self, rows: int) -> None:
        self.mask: Mask = np.zeros(rows, dtype=np.bool_)
        self.causes: pl.Series | None = None
        self.culprits: Counts | None = None
        """For each row, the card at fault, or BAD for text that is no card, or else BLANK."""

    def add(self, where: Mask, codes: Counts, say: Callable[[int], str]) -> None:
        """Note `say(code)` against each row where the mask is set."""
        if where.any():
            said = {int(code): say(int(code)) for code in np.unique(codes[where])}
            self.add_texts(where, pl.Series(codes).replace_strict(said, default=None))

    def add_texts(self, where: Mask, texts: pl.Series) -> None:
        rows = np.flatnonzero(where & ~self.mask)
        if len(rows):
            earlier = no_problems(len(where)) if self.causes is None else self.causes
            self.causes = earlier.scatter(rows, texts.gather(rows))
            self.mask |= where


@dataclass(frozen=True)
class Scorable:
    """One hand a row."""

    hole: HandArray
    """Or the whole hand, where the game takes any five and no board is named."""
    board: HandArray
    counts: Counts
    playable: Mask
    bad: BadRows


@dataclass(frozen=True)
class Deals:
    """Several players a row, and the board that they share."""

    players: list[HandArray]
    board: HandArray
    seated: Mask
    """By player and row, who is in the hand."""
    known: Mask
    """Rows with no problem, in which two or more are in the hand and their cards are known."""
    bad: BadRows


def count_known(faces: HandArray) -> Counts:
    counts: Counts = (faces <= JOKER).view(np.uint8).sum(axis=0, dtype=np.uint8)
    return counts


def count_places(faces: HandArray) -> Counts:
    counts: Counts = (faces != BLANK).sum(axis=0, dtype=np.uint8)
    return counts


def stack(cells: Sequence[Cells], rows: int = 0) -> HandArray:
    """The places of several cells in order, with each row's padding moved to its end."""
    if len(cells) <= 1:
        return cells[0].faces if cells else np.empty((0, rows), dtype=np.uint8)
    faces = np.vstack([cell.faces for cell in cells])
    if any(len(cell.faces) > 1 and BLANK in cell.faces for cell in cells[:-1]):
        return np.take_along_axis(faces, np.argsort(faces == BLANK, axis=0, kind="stable"), axis=0)
    return faces


def known_first(faces: HandArray, places: int) -> HandArray:
    """Exactly that many places: each row's known cards, then blanks."""
    if faces.size and faces.max() > JOKER:
        faces = np.minimum(np.sort(faces, axis=0), BLANK)
    return with_places(faces, places)


def check_cards(faces: HandArray, cells: Sequence[Cells], deck: Deck, bad: BadRows) -> Counts:
    """Note text that is no card, and cards that the deck cannot supply. Count the known ones."""
    for cell in cells:
        if cell.problems is not None:
            unread = cell.problems.is_not_null().to_numpy() & (faces == BAD).any(axis=0)
            bad.add_texts(unread, cell.problems)
    rows = faces.shape[1]
    counts, culprits = np.zeros(rows, dtype=np.uint8), np.full(rows, BLANK, dtype=np.uint8)
    lowest, decks, jokers = map(np.uint8, (deck.cards[0], deck.decks, deck.jokers))
    compiled_if_worthwhile(rows, _count_copies)(
        np.ascontiguousarray(faces), lowest, decks, jokers, counts, culprits
    )
    bad.culprits = np.where(bad.mask, np.uint8(BAD), culprits) if bad.mask.any() else culprits
    bad.add(culprits != BLANK, culprits, lambda face: problems.too_often(face, deck))
    return counts


@loop
def _count_copies(
    faces: HandArray,
    lowest: np.uint8,
    decks: np.uint8,
    jokers: np.uint8,
    counts: Counts,
    culprits: Counts,
) -> None:
    """Count each hand's known cards, and find the lowest that it has more of than the deck.

    The hands are the innermost loop, so that the processor takes many at a time.
    """
    none, earlier = np.uint8(0), np.empty(len(counts), np.uint8)
    for place in range(len(faces)):
        earlier[:] = 0
        for other in range(place):
            for hand in range(len(counts)):
                earlier[hand] += faces[other, hand] == faces[place, hand]
        for hand in range(len(counts)):
            face = faces[place, hand]
            copies = jokers if face == JOKER else decks if face >= lowest else none
            culprits[hand] = min(
                culprits[hand], face if earlier[hand] >= copies else culprits[hand]
            )
            counts[hand] += face <= JOKER


def _check_board_use(game: Game, has_board: bool, street: Street | None) -> None:
    if not game.has_board and (has_board or street):
        given, sizes = "board" if has_board else "streets", problems.in_words(game.hand_sizes)
        raise PokerError(f"{game.title} has no {given}: give each hand whole, with {sizes} cards")


def _check_sizes(holes: Sequence[HandArray], board: HandArray, game: Game, bad: BadRows) -> Counts:
    """Note hole cards and boards of a size that the game does not have. Count the board."""
    on_board = count_known(board)
    for hole in holes if game.has_board else ():
        held = count_known(hole)
        is_too_few = (held > 1) & (held < min(game.hole_sizes)) & (held == count_places(hole))
        is_wrong = is_too_few | (held > max(game.hole_sizes))
        is_hole = (on_board > 0) | (not game.hand_sizes)
        bad.add(is_hole & is_wrong, held, lambda count: problems.hole_size(count, game))
    bad.add(on_board > BOARD_SIZE, on_board, problems.board_size)
    return on_board


def _check_total(counts: Counts, game: Game, bad: BadRows) -> None:
    if game.hand_sizes:
        bad.add(counts > max(game.hand_sizes), counts, lambda n: problems.too_many(n, game))


def _is_shown(hole: HandArray, written: Iterable[HandArray], game: Game) -> Mask:
    """Enough cards are known, and no `??` in a cell with them stands for one more."""
    held, sizes = count_known(hole), game.hole_sizes or game.hand_sizes
    is_whole = held >= min(sizes)
    for cell in written:
        if len(cell) > 1:
            is_whole &= ~(cell == UNKNOWN).any(axis=0) | (count_known(cell) == 0)
    return is_whole | (held >= max(sizes))


def read_hands(
    own: Sequence[Cells], shared: Sequence[Cells], street: Street | None, deck: Deck, game: Game
) -> Scorable:
    """With no `shared` board columns, a row begins with its hole cards."""
    _check_board_use(game, bool(shared), street)
    if game.hand_sizes and not (own and shared):
        return _read_whole_hands(own, shared, street, deck, game)
    faces = stack(own or shared)
    if own and shared:
        hole, board, written = faces, stack(shared), [cell.faces for cell in own]
    else:
        hole, board = _split(faces, _hole_places(own or shared, count_places(faces), game))
        written = [hole]
    board, bad = board[: BOARD_CARDS[street] if street else None], BadRows(faces.shape[1])
    counts = check_cards(np.vstack([hole, board]), [*own, *shared], deck, bad)
    if not shared:
        in_a_run = count_known(faces) * (count_places(hole) == 0)
        could_play = in_a_run >= min(game.hole_sizes) + FLOP_SIZE
        bad.add(could_play, in_a_run, lambda count: problems.unsplit(count, game))
        board = np.where(in_a_run > 0, np.uint8(BLANK), board)
    on_board = _check_sizes([hole], board, game, bad)
    _check_total(counts, game, bad)
    has_five = on_board + (game.must_play or count_known(hole)) >= HAND_SIZE
    playable = has_five & _is_shown(hole, written, game) & ~bad.mask
    return Scorable(hole, board, counts, playable, bad)


def _read_whole_hands(
    own: Sequence[Cells],
    shared: Sequence[Cells],
    street: Street | None,
    deck: Deck,
    game: Game,
) -> Scorable:
    """Any five may play, so the hole cards matter only to a `street`, and in being known."""
    faces = stack(own or shared)
    bad, hole_size = BadRows(faces.shape[1]), min(game.hole_sizes, default=0)
    if street:
        faces = faces[: BOARD_CARDS[street] + hole_size * bool(own)]
    counts = check_cards(faces, [*own, *shared], deck, bad)
    if len(own) == 2 and game.has_board and not street:  # Omaha, under any headings.
        held, rest = (count_known(cell.faces) for cell in own)
        is_other_game = (held == min(OMAHA.hole_sizes)) & (rest >= FLOP_SIZE)
        bad.add(is_other_game, held, lambda count: problems.hole_size(count, game))
    _check_total(counts, game, bad)
    playable = (counts >= HAND_SIZE) & ~bad.mask
    if int(counts.min(initial=255)) < len(faces):
        playable &= (faces[:hole_size] != UNKNOWN).all(axis=0)
    return Scorable(faces, faces[:0], counts, playable, bad)


def _hole_places(given: Sequence[Cells], places: Counts, game: Game) -> Counts:
    """How many of each row's `places` are its hole cards, where no board is named; else 0.

    They are the first group. In one cell, a run of cards begins with them, if only one split fits.
    """
    found = np.zeros_like(places)
    for first in _first_groups(given):
        found = np.where((found == 0) & (first > 1) & (first < places), first, found)
        if found.all():
            break
    is_one_cell = len(given) == 1 and given[0].column is not None
    for total in np.unique(places[found == 0]).tolist():
        fits = [size for size in game.hole_sizes if FLOP_SIZE <= total - size <= BOARD_SIZE]
        if len(fits) <= is_one_cell and total <= max(game.hole_sizes) + BOARD_SIZE:
            found[(found == 0) & (places == total)] = fits[0] if fits else total
    return found


def _first_groups(given: Sequence[Cells]) -> Iterator[Counts]:
    first = given[0]
    if len(given) > 1 or first.column is None:
        yield count_places(first.faces)
        return
    for pattern in _FIRST_GROUPS:
        head = as_text(first.column).str.extract(pattern, 0)
        yield count_places(read([head], first.notation)[0].faces)


def _split(faces: HandArray, held: Counts) -> tuple[HandArray, HandArray]:
    """Each row's first `held` places, and the rest."""
    places = np.arange(len(faces))[:, None]
    hole = np.where(places < held, faces, np.uint8(BLANK))[: held.max(initial=0)]
    padded = with_places(faces, 2 * len(faces))
    rest = places[: len(faces) - int(held.min(initial=len(faces)))] + held
    return hole, np.take_along_axis(padded, rest, axis=0)


def read_deals(
    players: Sequence[Sequence[Cells]],
    shared: Sequence[Cells],
    street: Street | None,
    deck: Deck,
    *,
    skip_unknown: bool,
    game: Game,
) -> Deals:
    """One group of cells is ten cards: two hands of five."""
    _check_board_use(game, bool(shared), street)
    holes = [stack(cells) for cells in players]
    rows, written = holes[0].shape[1], [[cell.faces for cell in cells] for cells in players]
    board = stack(shared, rows)[: BOARD_CARDS[street] if street else None]
    bad = BadRows(rows)
    every_cell = [cell for cells in (*players, shared) for cell in cells]
    counts = check_cards(np.vstack([*holes, board]), every_cell, deck, bad)
    if len(holes) == 1:
        is_not_ten = (counts > 0) & (count_places(holes[0]) != 2 * HAND_SIZE)
        bad.add(is_not_ten, counts, lambda n: f"{n} cards, not two hands of five")
        holes, written = [holes[0][:HAND_SIZE], holes[0][HAND_SIZE:]], [[], []]
    on_board = _check_sizes(holes, board, game, bad)
    held = np.array(list(map(count_known, holes)))
    for total in held + on_board:
        _check_total(total, game, bad)
    seated = (held > 0) | (not skip_unknown)
    shown = np.array([_is_shown(*each, game) for each in zip(holes, written, strict=True)])
    if len(game.hole_sizes) > 1:  # A missed card is likelier than a mixed game.
        most = (held * shown).max(axis=0)
        bad.add((shown & (held < most)).any(axis=0), most, problems.unequal_holes)
    known = (shown == seated).all(axis=0) & (seated.sum(axis=0) >= 2)
    return Deals(holes, board, seated, known & ~bad.mask, bad)
