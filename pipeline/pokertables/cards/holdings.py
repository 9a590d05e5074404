"""Hold'em's 1,326 holdings, and their 169 classes."""

from functools import cache
from itertools import combinations

from pokertables.cards.card import JOKER, RANKS, Hand, card, rank_letter, rank_of

HOLDINGS: list[Hand] = [(high, low) for low, high in combinations(range(JOKER), 2)]


def class_name(hole: Hand) -> str:
    """
    >>> class_name((46, 50)), class_name((20, 21))
    ('AKs', '77')
    """
    high, low = max(hole), min(hole)
    suiting = "" if rank_of(high) == rank_of(low) else "s" if high % 4 == low % 4 else "o"
    return rank_letter(rank_of(high)) + rank_letter(rank_of(low)) + suiting


@cache
def classes() -> dict[str, list[Hand]]:
    members: dict[str, list[Hand]] = {}
    for hole in HOLDINGS:
        members.setdefault(class_name(hole), []).append(hole)
    return members


GRID = [
    [class_name((card(row, 0), card(column, row <= column))) for column in reversed(RANKS)]
    for row in reversed(RANKS)
]
"""The classes, row by row: pairs on the diagonal, and suited hands above it."""
