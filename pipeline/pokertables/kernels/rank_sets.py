"""What known cards can become, counted exactly by weighing sets of ranks instead of dealing."""

from collections import Counter
from functools import cache
from math import comb, prod

import numpy as np
import numpy.typing as npt

from pokertables.cards.card import JOKER, Hand, Ints
from pokertables.cards.deck import Deck
from pokertables.kernels.lookup import Strengths
from pokertables.kernels.scorer import Scorer

Floats = npt.NDArray[np.float64]
"""Counts are held as floats for speed. All stay below 2 ** 53, so they are exact."""

_DIGITS = 3 * np.arange(13)


def multisets(size: int, choices: int) -> npt.NDArray[np.uint8]:
    """Every sorted pick of `size` from `range(choices)`, repeats allowed, in colex order.

    >>> multisets(2, 3).T.tolist()
    [[0, 0], [0, 1], [1, 1], [0, 2], [1, 2], [2, 2]]
    """
    picks = np.zeros((0, 1), dtype=np.uint8)
    for place in range(size):
        # The picks that can go under a top choice are a prefix, since the order is by the top.
        fitting = [comb(top + place, place) for top in range(choices)]
        under = np.hstack([picks[:, :count] for count in fitting])
        picks = np.vstack([under, np.repeat(np.arange(choices, dtype=np.uint8), fitting)])
    return picks


def combinations(size: int, choices: int) -> npt.NDArray[np.uint8]:
    """Likewise, with no repeats.

    >>> combinations(2, 3).T.tolist()
    [[0, 1], [0, 2], [1, 2]]
    """
    return multisets(size, choices - size + 1) + np.arange(size, dtype=np.uint8)[:, None]


def multiset_numbers(picks: npt.NDArray[np.integer]) -> Ints:
    """Each row's place among the `multisets`.

    >>> multiset_numbers(np.array([[1, 1], [2, 1]])).tolist()
    [2, 4]
    """
    places = np.arange(picks.shape[1])
    before = [[comb(pick + n, n + 1) for pick in range(int(picks.max()) + 1)] for n in places]
    numbers: Ints = np.array(before)[places, np.sort(picks)].sum(axis=1)
    return numbers


def repeats(picks: npt.NDArray[np.integer]) -> npt.NDArray[np.uint8]:
    """For each pick of a sorted row, how many before it are the same."""
    earlier = np.zeros(picks.shape, dtype=np.uint8)
    for place in range(1, picks.shape[1]):
        earlier[:, place] = (earlier[:, place - 1] + 1) * (picks[:, place] == picks[:, place - 1])
    return earlier


@cache
def _rank_sets(size: int, most_of_a_rank: int) -> tuple[Ints, Ints, Floats]:
    """Each set's key, its cards, and the orders in which those of equal rank can come.

    A card is 8 × its rank's place + the number of that rank before it.
    """
    ranks = multisets(size, 13).astype(np.int64)
    earlier = repeats(ranks.T).T
    kept = (earlier < most_of_a_rank).all(axis=0)
    ranks, earlier = ranks[:, kept], earlier[:, kept]
    return (8**ranks).sum(axis=0), 8 * ranks + earlier, (earlier + 1.0).prod(axis=0)


def rank_keys(size: int, most_of_a_rank: int) -> Ints:
    """Of every set of so many ranks, rising."""
    return _rank_sets(size, most_of_a_rank)[0]


def _drawable(size: int, most_of_a_rank: int, left: Ints) -> tuple[Ints, Floats]:
    """The keys that `left` cards of each rank allow, with the product of C(left, count)."""
    keys, cards, orders = _rank_sets(size, most_of_a_rank)
    choices = np.maximum(left[:, None] - np.arange(8.0), 0)
    ways = prod(map(choices.take, cards)) / orders
    return keys[ways > 0], ways[ways > 0]


def rank_counts(keys: Ints) -> Ints:
    """How many of each rank each key holds, along a new last axis."""
    return (keys[..., None] >> _DIGITS) & 7


def cards_left(deck: Deck, gone: Hand) -> Ints:
    """By rank and suit."""
    held = np.array(deck.copies[:JOKER]) - np.bincount(
        np.array(gone, dtype=np.int64), minlength=JOKER
    )
    return np.asarray(held, dtype=np.int64).reshape(13, 4)


def _keys(hands: list[Hand], suit: int | None = None) -> Ints:
    return np.array(
        [sum(8 ** (f // 4) for f in hand if suit in (None, f % 4)) for hand in hands], np.int64
    )


def outcomes(
    scorer: Scorer, hands: list[Hand], left: Ints, to_come: int
) -> tuple[Strengths, Floats]:
    """Each hand's final strength (a row a hand) over weighted draws that they all share.

    Every draw is first counted as if there were no flushes. At most one suit can make a flush,
    so then, suit by suit, the draws that can are taken away (a negative weight) and added again
    with their flushes.
    """
    copies, any_suit = scorer.deck.decks, left.sum(axis=1)
    held = _keys(hands)[:, None]
    drawn, ways = _drawable(to_come, 4 * copies, any_suit)
    strengths, weights = [scorer.plain[held + drawn]], [ways]
    # Suits that stand alike are counted once.
    standing = [_keys(hands, suit).tobytes() + left[:, suit].tobytes() for suit in range(4)]
    for suit, alike in Counter(map(standing.index, standing)).items():
        most_suited = max(sum(face % 4 == suit for face in hand) for hand in hands)
        for count in range(max(5 - most_suited, 0), to_come + 1):
            suited, suited_ways = _drawable(count, copies, left[:, suit])
            others, other_ways = _drawable(to_come - count, 3 * copies, any_suit - left[:, suit])
            plain = scorer.plain[held[:, :, None] + np.add.outer(others, suited)]
            flush = scorer.flush[_keys(hands, suit)[:, None] + suited]
            ways = np.outer(alike * other_ways, suited_ways).ravel()
            strengths += [
                s.reshape(len(hands), -1) for s in (plain, np.maximum(plain, flush[:, None]))
            ]
            weights += [-ways, ways]
    return np.concatenate(strengths, axis=1), np.concatenate(weights)


def deals_by_strength(scorer: Scorer, seen: Hand, left: Ints, size: int) -> Ints:
    """How many ways the seen cards complete to each Strength."""
    strengths, weights = outcomes(scorer, [seen], left, size - len(seen))
    return np.bincount(strengths[0], weights, minlength=scorer.results.height).astype(np.int64)


def by_category(scorer: Scorer, counts: Ints) -> Ints:
    """Counts by Strength added up by category, weakest first."""
    return np.bincount(scorer.hand_orders, counts)[1:].astype(np.int64)
