"""Cards as small numbers: 4 × (rank − 2) + suit, with the suits in the order c d h s."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

if TYPE_CHECKING:  # NumPy is slow to import, and a Deck does not need it.
    import numpy as np
    import numpy.typing as npt

RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "cdhs"
RANKS = range(2, 15)
ACE = 14

JOKER = 52
FACES = 53
# What else a place for a card can hold.
BLANK = 53  # padding after a short hand
UNKNOWN = 54  # an empty cell, or a word for a card that was not dealt or not shown
BAD = 55  # text that is no card

NAMES = (*(rank + suit for rank in RANK_LETTERS for suit in SUIT_LETTERS), "Jk")

Ints = Annotated["npt.NDArray[np.int64]", "whole numbers, in any shape"]

Hand = tuple[int, ...]
HandArray = Annotated["npt.NDArray[np.uint8]", "a row for each place, a column for each hand"]


def card(rank: int, suit: int) -> int:
    return 4 * (rank - 2) + suit


def rank_of(face: int) -> int:
    return face // 4 + 2


def rank_letter(rank: int) -> str:
    return RANK_LETTERS[rank - 2]


def spell(hand: Iterable[int], separator: str = " ") -> str:
    """
    >>> spell([card(14, 2), card(10, 0)])
    'Ah Tc'
    """
    return separator.join(NAMES[face] for face in hand)


def as_hands(*hands: Hand) -> HandArray:
    """Hands of any lengths side by side, the short ones padded with blanks."""
    import numpy as np

    width = max(map(len, hands), default=0)
    rows = [hand + (BLANK,) * (width - len(hand)) for hand in hands]
    return np.array(rows, dtype=np.uint8).reshape(len(hands), width).T
