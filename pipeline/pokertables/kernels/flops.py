"""Every holding on one flop, against one random hand."""

import numpy as np

from pokertables.cards.card import JOKER, Hand
from pokertables.cards.holdings import HOLDINGS
from pokertables.kernels import boards, runouts
from pokertables.kernels.boards import Array
from pokertables.kernels.compiler import inner, loop
from pokertables.kernels.pots import CLASH
from pokertables.kernels.rank_sets import Floats
from pokertables.kernels.scorer import Scorer

_HOLES = np.array(HOLDINGS)


def against_random(scorer: Scorer, flop: Hand) -> tuple[Floats, Floats]:
    """The share of opponents that each holding is ahead of now, and its equity by the river.

    They are in the order of `HOLDINGS`, and NaN where a holding has a card of the flop.
    """
    is_live = ~np.isin(_HOLES, flop).any(axis=1)
    holes, board = _HOLES[is_live], np.array(flop, dtype=np.int64)
    five = np.vstack([holes.T, np.repeat(board[:, None], len(holes), axis=1)]).astype(np.uint8)
    by_river = runouts.strengths_on(
        boards.groups(), boards.lookups(scorer), holes, board, boards.live_bits(scorer.deck, flop)
    )
    shares = np.full((2, len(_HOLES)), np.nan)
    for share, strengths in zip(shares, (scorer.strengths(five)[None], by_river.T), strict=True):
        by_board = np.ascontiguousarray(strengths, dtype=np.int16)
        share[is_live] = _share_beaten(holes, by_board, scorer.results.height)
    return shares[0], shares[1]


@loop
def _share_beaten(holes: Array, strengths: Array, levels: int) -> Array:
    """Over the boards, which are the rows of `strengths`. A tie is half.

    Going up from the weakest, a holding beats all those passed, less those that share its cards.
    """
    points, met = np.zeros(len(holes), dtype=np.int64), np.zeros(len(holes), dtype=np.int64)
    order, ends = np.empty(len(holes), dtype=np.uint16), np.empty(levels + 1, dtype=np.uint16)
    holders = np.empty(JOKER, dtype=np.int64)
    for strength in strengths:
        dealt = _sort(strength, order, ends)
        holders[:] = passed = 0
        while passed < dealt:
            equals = order[passed : ends[strength[order[passed]]]]
            for holding in equals:
                points[holding] += _apart(holes[holding], passed, holders)
            for holding in equals:
                passed += 1
                for card in holes[holding]:
                    holders[card] += 1
            for holding in equals:  # Now that it has passed, it is taken away once too often.
                points[holding] += _apart(holes[holding], passed, holders) + 1
        for holding in order[:dealt]:
            met[holding] += _apart(holes[holding], passed, holders) + 1
    return points / (2 * met)


@inner
def _apart(hole: Array, passed: int, holders: Array) -> int:
    return int(passed - holders[hole[0]] - holders[hole[1]])


@inner
def _sort(strengths: Array, order: Array, ends: Array) -> int:
    """Put the holdings that can be dealt in `order`, and note where each strength `ends`."""
    ends[:] = 0
    for strength in strengths:
        if strength != CLASH:
            ends[strength + 1] += 1
    dealt = 0
    for level in range(len(ends)):
        dealt += ends[level]
        ends[level] = dealt
    for holding, strength in enumerate(strengths):
        if strength != CLASH:
            order[ends[strength]] = holding
            ends[strength] += 1
    return dealt
