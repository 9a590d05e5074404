"""The other games, by trying every legal five. It shares nothing with the product.

Cards are texts such as "Ah". In every ranking a greater value wins, and None does not qualify.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import plain


def high(five):
    return plain.best(five)


@cache
def _badness(ranks):
    """Pairs count against a low, and then the highest card."""
    counts = Counter(ranks)
    shape = tuple(sorted(counts.values(), reverse=True))
    return shape, tuple(sorted(ranks, key=lambda rank: (counts[rank], rank), reverse=True))


def _negated(numbers):
    return tuple(-number for number in numbers)


def _ace_low(five):
    return tuple(sorted(1 if card[0] == "A" else plain.rank(card) for card in five))


def ace_to_five(five):
    return tuple(map(_negated, _badness(_ace_low(five))))


def eight_or_better(five):
    ranks = _ace_low(five)
    return ace_to_five(five) if len(set(ranks)) == 5 and max(ranks) <= 8 else None


def deuce_to_seven(five):
    place, ties, _ = high(five)
    if sorted(map(plain.rank, five)) == [2, 3, 4, 5, 14]:  # The ace is only high.
        is_suited = len({card[1] for card in five}) == 1
        place, ties = plain.HANDS.index("Flush" if is_suited else "High Card"), (14, 5, 4, 3, 2)
    return -place, _negated(ties)


RANKINGS = {
    "holdem": [high],
    "omaha": [high],
    "omaha-hi-lo": [high, eight_or_better],
    "stud-hi-lo": [high, eight_or_better],
    "razz": [ace_to_five],
    "2-7": [deuce_to_seven],
}


def cards(text):
    """The cards of "AhKd" or "Ah Kd"."""
    packed = text.replace(" ", "")
    return [packed[place : place + 2] for place in range(0, len(packed), 2)]


def legal_fives(game, hole, board=()):
    if game.startswith("omaha"):
        return [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]
    return list(combinations([*hole, *board], 5))


def values(game, hole, board=()):
    """The player's best value for each half of the pot."""
    fives = legal_fives(game, hole, board)
    return [max(filter(None, map(ranking, fives)), default=None) for ranking in RANKINGS[game]]


def shares_by_half(game, holes, board=()):
    """For each ranking, each player's share of the whole pot that it wins."""
    halves = list(zip(*(values(game, hole, board) for hole in holes), strict=True))
    bests = [max(filter(None, half), default=None) for half in halves]
    awarded = len(list(filter(None, bests)))
    return [
        [Fraction(1, awarded * half.count(best)) if best and best == own else 0 for own in half]
        for half, best in zip(halves, bests, strict=True)
    ]


def shares(game, holes, board=()):
    return list(map(sum, zip(*shares_by_half(game, holes, board), strict=True)))


def best_with_wilds(hand, wild=None):
    """The best five of five to seven cards, of which jokers and the rank `wild` are wild."""
    return max(plain.best_with_wilds(five, wild) for five in combinations(hand, 5))
