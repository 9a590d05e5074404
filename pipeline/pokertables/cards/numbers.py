"""Cards written as numbers. Which notation is meant is never guessed, only suggested."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
import polars as pl

from pokertables.cards.card import ACE, JOKER, RANKS, card
from pokertables.cards.spellings import integers
from pokertables.errors import PokerError, choose, option

Notation = Literal["code", "id", "uci"]

UCI_PAIR = 100
"""A UCI suit,rank pair is looked up as the one number 100 × suit + rank."""

FACES_OF: dict[Notation, dict[int, int]] = {
    "code": {10 * rank + suit + 1: card(rank, suit) for rank in RANKS for suit in range(4)},
    "id": {face: face for face in range(JOKER)},
    "uci": {
        UCI_PAIR * number + (1 if rank == 14 else rank): card(rank, suit)
        for number, suit in enumerate([2, 3, 1, 0], 1)  # hearts, spades, diamonds, clubs
        for rank in RANKS
    },
}

MEANINGS: dict[Notation, str] = {
    "code": "10 × rank + suit, so 123 is the queen of hearts",
    "id": "0 to 51, 4 × (rank − 2) + suit",
    "uci": "suit,rank pairs",
}


def check_notation(notation: str | None) -> Notation | None:
    return None if notation is None else choose(notation, FACES_OF, "notation")


def one_a_card(columns: list[pl.Series], notation: Notation | None) -> list[pl.Series] | None:
    """A column of keys into FACES_OF for each card, if the columns are integers that NumPy has."""
    if not all(c.dtype.is_integer() and c.dtype not in (pl.Int128, pl.UInt128) for c in columns):
        return None
    if notation != "uci":
        return columns
    if len(columns) % 2 or any(column.has_nulls() for column in columns):
        return None
    # Clipped first, so that what is no suit or rank cannot add up to a card.
    small = [column.to_numpy().clip(0, ACE).astype(np.int16) for column in columns]
    pairs = zip(small[::2], small[1::2], strict=True)
    return [pl.Series(suit * UCI_PAIR + rank) for suit, rank in pairs]


def fitting(numbers: Sequence[int]) -> list[Notation]:
    """The notations in which these numbers, in this order, are cards.

    >>> fitting([123, 121, 84]), fitting([1, 10, 4, 13])
    (['code'], ['uci'])
    """
    pairs = [
        UCI_PAIR * suit + rank for suit, rank in zip(numbers[::2], numbers[1::2], strict=False)
    ]
    if len(numbers) > 2 and len(numbers) % 2 == 0 and all(p in FACES_OF["uci"] for p in pairs):
        return ["uci"]
    singles: list[Notation] = ["code", "id"]
    return [name for name in singles if all(number in FACES_OF[name] for number in numbers)]


def refusal(fits: Iterable[Notation]) -> PokerError:
    options = [f"{option('notation', name)} ({MEANINGS[name]})" for name in list(fits) or FACES_OF]
    return PokerError(
        f"cards written as bare numbers are never guessed: give {' or '.join(options)}"
    )


def refuse_bare(texts: Iterable[str]) -> None:
    """Raise if the texts hold nothing but whole numbers."""
    found = [integers(text) or [] for text in texts]
    if found and all(found):
        raise refusal(fitting([number for numbers in found for number in numbers]))


def spelling(notation: Notation) -> list[str]:
    """How each face is written.

    >>> spelling("code")[42], spelling("uci")[42]
    ('123', '1,12')
    """
    in_order = sorted(FACES_OF[notation], key=FACES_OF[notation].__getitem__)
    return ["{},{}".format(*divmod(n, UCI_PAIR)) if notation == "uci" else str(n) for n in in_order]
