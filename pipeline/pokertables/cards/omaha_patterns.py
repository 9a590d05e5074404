"""Omaha's 270,725 holdings, and which of them fit a pattern of up to four cards, such as AxAyxy.

A set of holdings is one long number with a bit for each, so that & and | combine sets at once.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from pokertables.cards.card import JOKER, RANK_LETTERS, SUIT_LETTERS, HandArray
from pokertables.cards.holdings import HOLDINGS

SIZE = 4
ANY, LISTED = "*", "["
RANK_VARIABLES, SUIT_VARIABLES = "RON", "wxyz"
_DECK = frozenset(range(JOKER))


class Part(NamedTuple):
    """One card of a pattern. Its rank and suit are each a letter, a variable, ANY or LISTED."""

    rank: str
    suit: str
    among: frozenset[int] = _DECK

    @property
    def cards(self) -> frozenset[int]:
        rank, suit = RANK_LETTERS.find(self.rank), SUIT_LETTERS.find(self.suit)
        return frozenset(c for c in self.among if rank in (-1, c // 4) and suit in (-1, c % 4))


@cache
def every_holding() -> HandArray:
    """A holding's cards fall, and the highest holdings come first."""
    pairs = np.array(sorted(HOLDINGS, reverse=True), dtype=np.uint8)
    high, low = np.nonzero(pairs[:, 1, None] > pairs[:, 0])
    return np.vstack([pairs[high].T, pairs[low].T])


def as_set(is_held: npt.NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(is_held))


def members(held: int) -> npt.NDArray[np.bool_]:
    count = every_holding().shape[1]
    return np.unpackbits(np.frombuffer(held.to_bytes(-(-count // 8)), np.uint8))[:count] > 0


def fitting(parts: Sequence[Part]) -> int:
    """The holdings that have a card of their own for each part."""
    choices, found = [part.cards for part in parts], 0
    # A variable is tied to each other part that says anything of rank, or of suit.
    ties = [
        (one, other, side, parts[one][side] == parts[other][side])
        for one, other in combinations(range(len(parts)), 2)
        for side, variables in enumerate([RANK_VARIABLES, SUIT_VARIABLES])
        if ANY not in (both := {parts[one][side], parts[other][side]}) and both & set(variables)
    ]
    for places in permutations(range(SIZE), len(parts)):
        fits, *others = map(_holding, places, choices)
        for held in others:
            fits &= held
        for one, other, side, is_same in ties:
            fits &= _alike(places[one], places[other], side, is_same)
        found |= fits
    return found


@lru_cache(maxsize=1024)
def _holding(place: int, cards: frozenset[int]) -> int:
    return as_set(np.isin(range(JOKER), list(cards)).take(every_holding()[place]))


@cache
def _alike(place: int, other: int, side: int, is_same: bool) -> int:
    """The holdings whose cards in two places share, or do not, their rank (side 0) or suit."""
    first, second = np.divmod(every_holding()[[place, other]], 4)[side]
    return as_set((first == second) == is_same)
