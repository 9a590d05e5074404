"""Hands that differ only by the names of their suits: one for all, or ranks and a suit pattern."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations

import numpy as np
import numpy.typing as npt

from pokertables.cards.card import JOKER, RANK_LETTERS, Hand, HandArray
from pokertables.cards.deck import Deck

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


def class_keys(hands: HandArray) -> Masks:
    """A number that hands share if they differ only by suit names: each suit's ranks, sorted."""
    held = (1 << np.arange(JOKER) % 4 * 13 + np.arange(JOKER) // 4)[hands].sum(axis=0)
    shifts = 13 * np.arange(4)
    keys: Masks = np.sort(held[:, None] >> shifts & 2**13 - 1) @ (1 << shifts)
    return keys


WILD_SUIT = "W"
CORE_TYPES = {
    (5,): "Five of a Kind",
    (4, 1): "Four of a Kind",
    (3, 2): "Full House",
    (3, 1, 1): "Three of a Kind",
    (2, 2, 1): "Two Pair",
    (2, 1, 1, 1): "Pair",
    (1, 1, 1, 1, 1): "No Pair",
}

Groups = list[tuple[int, int]]
"""Each rank (from 0; a joker is 13) with its count, largest group first and then highest."""


def rank_groups(ranks: Iterable[int]) -> Groups:
    return sorted(Counter(ranks).items(), key=lambda group: group[::-1], reverse=True)


def ranks_text(groups: Groups) -> str:
    return "".join((RANK_LETTERS + "*")[rank] * count for rank, count in groups)


def suit_pattern(suits_by_group: Sequence[Sequence[int]]) -> str:
    """A is the first suit to appear, B the second, and so on. Suit 4 is that of wild cards.

    >>> suit_pattern([(2, 3), (0, 3), (4,)])
    'ABACW'
    """
    return min(
        "".join(
            "".join(sorted((*names, WILD_SUIT)[suit] for suit in suits)) for suits in suits_by_group
        )
        for names in permutations("ABCD")
    )


def simplified(hand: Hand, deck: Deck) -> tuple[str, str]:
    """The ranks and the suit pattern of five cards."""
    groups = rank_groups(face // 4 for face in hand)
    suits = [
        [4 if deck.is_wild(f) else f % 4 for f in hand if f // 4 == rank] for rank, _ in groups
    ]
    return ranks_text(groups), suit_pattern(suits)
