"""A plain evaluator, straight from the rules of poker. It shares nothing with the product."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
HANDS = [
    *("High Card", "Pair", "Two Pair", "Three of a Kind", "Straight", "Flush", "Full House"),
    *("Four of a Kind", "Straight Flush", "Royal Flush", "Five of a Kind"),
]
SHORT_HANDS = [*HANDS[:5], "Full House", "Flush", *HANDS[7:]]
BY_COUNTS = {
    (5,): "Five of a Kind",
    (4, 1): "Four of a Kind",
    (3, 2): "Full House",
    (3, 1, 1): "Three of a Kind",
    (2, 2, 1): "Two Pair",
    (2, 1, 1, 1): "Pair",
    (1, 1, 1, 1, 1): "High Card",
}


def rank(card):
    return RANKS.index(card[0]) + 2


@cache
def five(ranks, suited, short=False):
    """(place of the category, ranks that break ties, category) of five ranks."""
    order = SHORT_HANDS if short else HANDS
    counts = Counter(ranks)
    falling = tuple(sorted(ranks, reverse=True))
    grouped = tuple(sorted(ranks, key=lambda r: (counts[r], r), reverse=True))
    fits = [(BY_COUNTS[tuple(sorted(counts.values(), reverse=True))], grouped)]
    if suited:
        fits.append(("Flush", falling))
    is_wheel = falling == ((14, 9, 8, 7, 6) if short else (14, 5, 4, 3, 2))
    if is_wheel or (len(counts) == 5 and falling[0] - falling[4] == 4):
        top = falling[is_wheel]
        name = "Straight" if not suited else "Royal Flush" if top == 14 else "Straight Flush"
        fits.append((name, (top,)))
    return max((order.index(name), ties, name) for name, ties in fits)


def best(cards, short=False):
    return max(
        five(tuple(sorted(map(rank, pick))), len({card[1] for card in pick}) == 1, short)
        for pick in combinations(cards, 5)
    )


def best_with_wilds(cards, wild=None):
    naturals = [card for card in cards if card != "Jk" and card[0] != wild]
    one_suit = len({card[1] for card in naturals}) <= 1
    plays = (
        tuple(sorted([*map(rank, naturals), *taken]))
        for taken in combinations_with_replacement(range(2, 15), 5 - len(naturals))
    )
    return max(five(ranks, one_suit and len(set(ranks)) == 5) for ranks in plays)


@cache
def _strengths():
    sets = [r for r in combinations_with_replacement(range(2, 15), 5) if len(set(r)) > 1]
    values = {five(r, False) for r in sets} | {five(r, True) for r in sets if len(set(r)) == 5}
    return {value: place for place, value in enumerate(sorted(values), 1)}


def strength(cards):
    return _strengths()[best(cards)]


def score(value):
    """The DAX model's score, from its bands."""
    _, ties, name = value
    if name == "Two Pair":
        return 400 + 10 * ties[0] + ties[2]
    return 200 * min(HANDS.index(name), 8) + ties[0]


def showdowns(holes, board, dead=()):
    """Deals, and each player's wins, ties and pots, by dealing every board."""
    left = [card for card in DECK if card not in {*board, *dead, *(c for h in holes for c in h)}]
    deals, wins, ties, pots = 0, *([0] * len(holes) for _ in range(3))
    for rest in combinations(left, 5 - len(board)):
        values = [best([*hole, *board, *rest]) for hole in holes]
        winners = [seat for seat, value in enumerate(values) if value == max(values)]
        deals += 1
        for seat in winners:
            (wins if len(winners) == 1 else ties)[seat] += 1
            pots[seat] += Fraction(1, len(winners))
    return deals, wins, ties, pots
