"""Every five-card board, in groups that a hand cannot tell apart.

Without a flush only a board's ranks matter: 6,175 sets. At most one suit can make a flush, and
then it also matters which three or more of the ranks are in that suit. Ranks count from 0 here,
and the ranks of one suit are a mask with a bit for each.
"""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from math import comb
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from pokertables.cards.card import JOKER, Hand
from pokertables.cards.deck import Deck
from pokertables.kernels.rank_sets import rank_counts, rank_sets
from pokertables.kernels.scorer import Scorer
from pokertables.loops import inner

Array = npt.NDArray[Any]
"""Any array that a loop reads or fills."""

MASKS = 2**13
MOST_GROUPS = 36_608
"""The boards with three or more cards of a given suit, when the other suits are alike."""
IN_SUIT, OUTSIDE = 0, 1
NO_SUIT = 4

_CHOOSE = np.array([[comb(cards, taken) for taken in range(5)] for cards in range(5)])


class Groups(NamedTuple):
    keys: Array
    """The rank key of each set of five ranks."""
    counts: Array
    """By set, how many of each rank it holds."""
    set_of: Array
    """The set of five ranks that are written, in any order, as a number in base 13."""
    suited: Array
    """The masks of three, four and five ranks."""
    others: Array
    """The counts of the two, one and no ranks that go with those."""
    suited_starts: Array
    other_starts: Array
    joined: Array
    """The set that `suited` and `others` make together."""


@cache
def groups() -> Groups:
    keys = np.sort(rank_sets(5, 4).keys)

    def set_of(rank_keys: Array) -> Array:
        return np.searchsorted(keys, rank_keys).clip(0, len(keys) - 1).astype(np.uint16)

    suited = [rank_sets(size, 1).keys for size in (3, 4, 5)]
    others = [rank_sets(size, 3).keys for size in (2, 1, 0)]
    return Groups(
        keys,
        rank_counts(keys).astype(np.uint8),
        set_of(reduce(np.add.outer, [8 ** np.arange(13)] * 5).ravel()),
        (rank_counts(np.concatenate(suited)) @ 2 ** np.arange(13)).astype(np.uint16),
        rank_counts(np.concatenate(others)).astype(np.uint8),
        np.cumsum([0, *map(len, suited)]),
        np.cumsum([0, *map(len, others)]),
        set_of(np.add.outer(np.concatenate(suited), np.concatenate(others))),
    )


@cache
def mask_keys() -> Array:
    """The rank key of each mask."""
    keys: Array = (np.arange(MASKS)[:, None] >> np.arange(13) & 1) @ 8 ** np.arange(13)
    return keys


class Lookups(NamedTuple):
    """A Hold'em hand's strength is the greater of the two."""

    plain: Array
    """By the hole cards' ranks in base 13, and the board's set of ranks."""
    flush: Array
    """By the mask of the hole cards and the board in one suit."""


@lru_cache(maxsize=8)
def lookups(scorer: Scorer) -> Lookups:
    holes = np.add.outer(8 ** np.arange(13), 8 ** np.arange(13)).ravel()
    fits = np.bitwise_count(np.arange(MASKS)) <= 7
    return Lookups(
        scorer.plain[np.add.outer(holes, groups().keys)], scorer.flush[mask_keys() * fits]
    )


def bits(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)


def live_bits(deck: Deck, gone: Hand) -> int:
    """A bit for each card that can still be dealt."""
    return (1 << JOKER) - (1 << deck.cards[0]) - bits(gone)


@inner
def count_by_rank(cards: int, suit: int, counts: Array) -> None:
    """Fill `counts` with how many of each rank the `cards` have in the suit, and outside it."""
    counts[:] = 0
    for card in range(JOKER):
        counts[IN_SUIT if card % 4 == suit else OUTSIDE, card // 4] += cards >> card & 1


@inner
def _ways(wanted: Array, seen: Array, left: Array) -> int:
    """The ways to fill up the `seen` ranks to the `wanted` ones."""
    ways = 1
    for rank in range(13):
        missing = wanted[rank] - seen[rank]
        ways *= _CHOOSE[left[rank], missing] if missing >= 0 else 0
    return ways


@inner
def plain_boards(every: Groups, seen: Array, left: Array, sets: Array, ways: Array) -> int:
    """List the sets of ranks that the board can end as, with the ways to deal each."""
    found = 0
    for ranks in range(len(every.counts)):
        sets[found] = ranks
        ways[found] = _ways(every.counts[ranks], seen[OUTSIDE], left[OUTSIDE])
        found += ways[found] > 0
    return found


@inner
def flush_boards(
    every: Groups, seen: Array, left: Array, fewest: int, sets: Array, masks: Array, ways: Array
) -> int:
    """Likewise the boards with at least `fewest` cards in the suit, and the masks of those."""
    on_board = allowed = found = 0
    for rank in range(13):
        on_board |= seen[IN_SUIT, rank] << rank
        allowed |= (seen[IN_SUIT, rank] + left[IN_SUIT, rank]) << rank
    for size in range(fewest - 3, 3):
        start, stop = every.other_starts[size], every.other_starts[size + 1]
        other_ways = ways[found : found + stop - start]  # The same for every mask of this size.
        for other in range(len(other_ways)):
            other_ways[other] = _ways(every.others[start + other], seen[OUTSIDE], left[OUTSIDE])
        for place in range(every.suited_starts[size], every.suited_starts[size + 1]):
            mask, joined = every.suited[place], every.joined[place, start:stop]
            if mask & (on_board | ~allowed) == on_board:
                for other in range(len(other_ways)):
                    group = np.uint64(found + other)
                    sets[group], masks[group], ways[group] = joined[other], mask, other_ways[other]
                found += len(other_ways)
    return found
