"""Every holding on one flop, against one random hand."""

from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.cards import suits
from pokertables.cards.card import JOKER, Hand, as_hands
from pokertables.cards.games import BOARD_SIZE
from pokertables.cards.holdings import HOLDINGS
from pokertables.kernels import boards, runouts
from pokertables.kernels.boards import Array
from pokertables.kernels.compiler import inner, loop
from pokertables.kernels.pots import CLASH
from pokertables.kernels.scorer import Scorer

_HOLES = np.array(HOLDINGS)
_MASKS = suits.renamed_masks(as_hands(*HOLDINGS))


class OnAFlop(NamedTuple):
    """A row for each holding that differs, on this flop, by more than suit names."""

    holes: Array
    alike: Array
    """How many holdings it stands for."""
    ahead: Array
    """The share of opponents that it beats now. A tie is half."""
    equity: Array


def against_random(scorer: Scorer, flop: Hand) -> OnAFlop:
    flop_masks = suits.renamed_masks(as_hands(flop))[:, 0]
    is_live = _MASKS[0] & flop_masks[0] == 0
    # Only a renaming that leaves the flop as it is makes two holdings alike, or two runouts.
    holes, masks = _HOLES[is_live], _MASKS[flop_masks == flop_masks[0]][:, is_live]
    alike, (_, kinds) = suits.stands_for(masks), np.unique(masks.max(axis=0), return_inverse=True)
    kept, unseen = alike > 0, scorer.deck.size - len(flop) - holes.shape[1]

    def share_beaten(strengths: Array, ways: Array, to_come: int) -> Array:
        points = _points(holes.astype(np.uint8), *_levels(strengths, ways), ways[ways > 0])
        deals = comb(unseen, to_come) * comb(unseen - to_come, holes.shape[1])
        shares: Array = np.bincount(kinds, points)[kinds[kept]] / (2 * deals * alike[kept])
        return shares

    board, live = np.array(flop, dtype=np.int64), boards.live_bits(scorer.deck, flop)
    five = np.vstack([holes.T, np.repeat(board[:, None], len(holes), axis=1)]).astype(np.uint8)
    ahead = share_beaten(scorer.strengths(five).reshape(-1, 1), np.ones(1, dtype=np.int64), 0)
    by_river = runouts.strengths_on(boards.groups(), boards.lookups(scorer), holes, board, live)
    # Runouts are the same pairs of cards as the holdings, dealt in the order of their masks.
    equity = share_beaten(by_river, alike[masks[0].argsort()], BOARD_SIZE - len(flop))
    return OnAFlop(holes[kept], alike[kept], ahead, equity)


@loop
def _levels(strengths: Array, ways: Array) -> tuple[Array, int]:
    """The strengths numbered with no gaps, and the number of CLASH, which is the last.

    They are by board, for those with any `ways`, and by holding. One flop leads to few of all the
    strengths, so their numbers are quicker to sort by counting.
    """
    is_met = np.zeros(CLASH + 1, dtype=np.uint16)
    for strength in strengths.ravel():
        is_met[np.uint16(strength)] = 1
    numbers = (np.cumsum(is_met) - is_met).astype(np.uint16)
    levels = np.empty((np.count_nonzero(ways), len(strengths)), dtype=np.uint16)
    for row, board in enumerate(np.flatnonzero(ways)):
        for holding in range(len(strengths)):
            levels[row, holding] = numbers[np.uint16(strengths[holding, board])]
    return levels, int(numbers[CLASH])


@loop
def _points(holes: Array, levels: Array, clash: int, ways: Array) -> Array:
    """Over all the boards, 2 for each opponent that a holding beats and 1 for each that it ties.

    Going up from the weakest, a holding beats all those passed, less those that share its cards.
    That is done twice, with equals in opposite orders, so that it passes each of those just once.
    """
    points, holders = np.zeros(len(holes), dtype=np.int64), np.empty(JOKER, dtype=np.int64)
    orders, room = np.empty((2, len(holes)), np.uint16), np.empty((2, clash + 1), np.uint16)
    for board, weight in enumerate(ways):
        dealt = _sort(levels[board], orders, room)
        for order in orders:
            holders[:] = 0
            for passed in range(dealt):
                holding = order[passed]
                one, other = holes[holding, 0], holes[holding, 1]
                points[holding] += weight * (passed - holders[one] - holders[other])
                holders[one] += 1
                holders[other] += 1
    return points


@inner
def _sort(levels: Array, orders: Array, room: Array) -> int:
    """Fill both `orders` with the holdings, weakest first. Returns how many do not clash."""
    places, mirrors = room[0], room[1]
    places[:] = 0
    for level in levels:
        places[level] += 1
    first = 0
    for level in range(len(places)):
        count = places[level]
        places[level], mirrors[level] = first, 2 * first + count - 1
        first += count
    dealt = int(places[-1])
    for holding, level in enumerate(levels):
        place = places[level]
        orders[0, place] = orders[1, np.uint16(mirrors[level] - place)] = holding
        places[level] += 1
    return dealt
