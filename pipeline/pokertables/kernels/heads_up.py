"""Two holdings that differ from two others only by the names of the suits."""

from functools import cache
from itertools import permutations

import numpy as np
import numpy.typing as npt

from pokertables.cards.card import JOKER, Hands
from pokertables.kernels.keys import Ints

SUIT_ORDERS = list(permutations(range(4)))


def card_bits(hands: Hands) -> Ints:
    bits: Ints = (1 << hands.astype(np.int64)).sum(axis=0)
    return bits


def compatible(first: Hands, second: Hands) -> npt.NDArray[np.bool_]:
    """Whether each of the first holdings can be dealt beside each of the second."""
    apart: npt.NDArray[np.bool_] = np.bitwise_and.outer(card_bits(first), card_bits(second)) == 0
    return apart


def matchup_keys(first: Hands, second: Hands) -> npt.NDArray[np.int32]:
    """A number that two seated matchups share when they differ only by suit names.

    It is the lowest that the four cards make, in base 52, under any renaming of the suits.
    """
    ones, others = (hole[0].astype(np.intp) * JOKER + hole[1] for hole in (first, second))
    lowest = np.full(len(ones), JOKER**4, dtype=np.int32)
    for renamed in _renamed_holdings():
        np.minimum(lowest, renamed.take(ones) * JOKER**2 + renamed.take(others), out=lowest)
    return lowest


@cache
def _renamed_holdings() -> npt.NDArray[np.int32]:
    faces = np.arange(JOKER)
    renamed = faces // 4 * 4 + np.array(SUIT_ORDERS)[:, faces % 4]
    one, other = renamed[:, :, None], renamed[:, None, :]
    holdings = np.maximum(one, other) * JOKER + np.minimum(one, other)
    return np.asarray(holdings, dtype=np.int32).reshape(len(SUIT_ORDERS), -1)
