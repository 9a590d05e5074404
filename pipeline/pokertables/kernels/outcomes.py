"""What known hands can become, counted exactly by reweighing rank sets instead of dealing."""

from collections import Counter

import numpy as np

from pokertables.cards.card import Hand, Ints
from pokertables.kernels.lookup import Strengths
from pokertables.kernels.rank_sets import Floats, rank_sets
from pokertables.kernels.scorer import Scorer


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
    drawn, ways = rank_sets(to_come, 4 * copies).drawable(any_suit)
    strengths, weights = [scorer.plain[held + drawn]], [ways]
    # Suits that stand alike are counted once.
    standing = [_keys(hands, suit).tobytes() + left[:, suit].tobytes() for suit in range(4)]
    for suit, alike in Counter(map(standing.index, standing)).items():
        most_suited = max(sum(face % 4 == suit for face in hand) for hand in hands)
        for count in range(max(5 - most_suited, 0), to_come + 1):
            suited, suited_ways = rank_sets(count, copies).drawable(left[:, suit])
            others, other_ways = rank_sets(to_come - count, 3 * copies).drawable(
                any_suit - left[:, suit]
            )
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
