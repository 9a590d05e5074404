"""Hands that differ only by the names of their suits."""

from itertools import permutations

import numpy as np
import numpy.typing as npt

from pokertables.cards.card import JOKER, HandArray

SUIT_ORDERS = list(permutations(range(4)))
"""Every renaming of the suits. The first changes nothing."""

RENAMED = np.arange(JOKER) // 4 * 4 + np.array(SUIT_ORDERS)[:, np.arange(JOKER) % 4]
"""By renaming and card: what the card becomes."""

Masks = npt.NDArray[np.int64]


def renamed_masks(hands: HandArray) -> Masks:
    """By renaming and hand: its cards, a bit each."""
    masks = np.zeros((len(RENAMED), hands.shape[1]), dtype=np.int64)
    for faces in hands:
        masks |= (1 << RENAMED)[:, faces]
    return masks


def stands_for(masks: Masks) -> npt.NDArray[np.int64]:
    """Of hands that these renamings make alike, the highest stands for all, and the rest for 0.

    >>> stands_for(renamed_masks(np.array([[51, 51, 50], [47, 46, 47]], dtype=np.uint8))).tolist()
    [4, 12, 0]
    """
    unchanged = (masks == masks[0]).sum(axis=0)
    return np.where(masks[0] == masks.max(axis=0), len(masks) // unchanged, 0)
