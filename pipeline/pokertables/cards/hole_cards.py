"""Where the hole cards end, in a game in which it matters and a row that names no board.

The first group of cards is the hole cards. Nine cards in one run may be four and five, five and
four or six and three, and are refused.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import numpy.typing as npt

from pokertables.cards import cells
from pokertables.cards.card import BLANK, HandArray
from pokertables.cards.cells import Cells
from pokertables.cards.games import Game
from pokertables.cards.spellings import SEPARATORS

Counts = npt.NDArray[np.uint8]

_BOARD_SIZES = (3, 4, 5)
_FIRST_GROUPS = [rf"^[{SEPARATORS}]*[^{marks}]*" for marks in (r"|/;\[\](){}", ",", r"\s")]
"""A cell as far as a bar or a bracket; else as far as a comma; else its first word."""


def count_places(faces: HandArray) -> Counts:
    counts: Counts = (faces != BLANK).sum(axis=0, dtype=np.uint8)
    return counts


def hole_places(given: Sequence[Cells], places: Counts, game: Game) -> Counts:
    """How many of each row's `places` are its hole cards; 0 where nothing tells."""
    found = np.zeros_like(places)
    for first in _first_groups(given):
        found = np.where((found == 0) & (first > 1) & (first < places), first, found)
        if found.all():
            break
    for total in np.unique(places[found == 0]).tolist():
        fits = [size for size in game.hole_sizes if total - size in _BOARD_SIZES]
        if len(fits) <= 1 and total <= max(game.hole_sizes) + max(_BOARD_SIZES):
            found[(found == 0) & (places == total)] = fits[0] if fits else total
    return found


def _first_groups(given: Sequence[Cells]) -> Iterator[Counts]:
    first = given[0]
    if len(given) > 1 or first.column is None:
        yield count_places(first.faces)
        return
    for pattern in _FIRST_GROUPS:
        head = cells.as_text(first.column).str.extract(pattern, 0)
        yield count_places(cells.read([head], first.notation)[0].faces)


def split(faces: HandArray, held: Counts) -> tuple[HandArray, HandArray]:
    """Each row's first `held` places, and the rest."""
    places = np.arange(len(faces))[:, None]
    hole = np.where(places < held, faces, np.uint8(BLANK))[: held.max(initial=0)]
    padded = cells.with_places(faces, 2 * len(faces))
    rest = places[: len(faces) - int(held.min(initial=len(faces)))] + held
    return hole, np.take_along_axis(padded, rest, axis=0)
