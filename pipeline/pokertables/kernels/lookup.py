"""A number for each rank key, found without a search."""

from functools import cache

import numpy as np
import numpy.typing as npt
import polars as pl

from pokertables.cards.card import Ints
from pokertables.loops import inner

Strengths = npt.NDArray[np.int16]
LookupArrays = tuple[npt.NDArray[np.int32], npt.NDArray[np.int32], Strengths]

MOST_CARDS = 7

_HALF = 21  # Bits in seven octal digits.
_LOW_HALF = 2**_HALF - 1
_SLOTS = 116_280  # Multisets of up to seven cards over fourteen digits: C(21, 7).


@cache
def _slot_tables() -> tuple[npt.NDArray[np.int32], npt.NDArray[np.int32]]:
    """A perfect hash of rank keys: the low half picks a run of slots, the high half one of them."""
    halves, cards = np.zeros(1, dtype=np.int64), np.zeros(1, dtype=np.int64)
    for digit in range(7):
        halves = (halves[:, None] + np.arange(8) * 8**digit).ravel()
        cards = (cards[:, None] + np.arange(8)).ravel()
        halves, cards = halves[cards <= 7], cards[cards <= 7]
    order = np.argsort(cards, kind="stable")
    halves, cards = halves[order], cards[order]
    runs = np.searchsorted(cards, 7 - cards, side="right")  # The high halves that still fit.
    starts, places = np.zeros((2, 2**_HALF), dtype=np.int32)
    starts[halves], places[halves] = runs.cumsum() - runs, np.arange(len(halves))
    return starts, places


def _slots(rank_keys: Ints) -> npt.NDArray[np.int32]:
    starts, places = _slot_tables()
    low, high = rank_keys & _LOW_HALF, rank_keys >> _HALF
    slots: npt.NDArray[np.int32] = starts.take(low, mode="clip")
    slots += places.take(high, mode="clip")
    return slots


class Lookup:
    """A number by key, and 0 for any other: as a strength, that is no hand."""

    def __init__(self, rank_keys: pl.Series, values: pl.Series, dtype: type = np.int16) -> None:
        self._values: Strengths = np.zeros(_SLOTS, dtype=dtype)
        self._values[_slots(rank_keys.to_numpy())] = values.to_numpy()

    def __getitem__(self, rank_keys: Ints) -> Strengths:
        return self._values.take(_slots(rank_keys), mode="clip")

    @property
    def arrays(self) -> LookupArrays:
        """As a loop takes it, for `looked_up`."""
        return (*_slot_tables(), self._values)


@inner
def looked_up(lookup: LookupArrays, key: int) -> int:
    """The key is of seven cards at most."""
    starts, places, values = lookup
    value: int = values[np.uint32(starts[key & _LOW_HALF] + places[key >> _HALF])]
    return value
