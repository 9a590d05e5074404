"""Every holding on one flop, against one random hand."""

from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.cards import suits
from pokertables.cards.card import Hand, as_hands
from pokertables.cards.games import BOARD_SIZE
from pokertables.cards.holdings import HOLDINGS
from pokertables.kernels import boards
from pokertables.kernels.boards import Array
from pokertables.kernels.equity import runouts
from pokertables.kernels.pots import CLASH
from pokertables.kernels.scorer import Scorer
from pokertables.loops import inner, loop

_HOLES = np.array(HOLDINGS)
_MASKS = suits.renamed_masks(as_hands(*HOLDINGS))
_CARD_SLOTS = 64
"""More than the cards, so that the processor takes them in whole vectors."""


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


@inner
def _number(values: Array, numbers: Array) -> int:
    """Set each `numbers[n]` to how many different `values` are below n, and return the last."""
    numbers[:] = 0
    for value in values:
        numbers[np.uint16(value)] = 1
    below = 0
    for value in range(len(numbers)):
        numbers[value], below = below, below + numbers[value]
    return int(numbers[-1])


@loop
def _levels(strengths: Array, ways: Array) -> tuple[Array, int]:
    """The strengths numbered with no gaps, and the number of CLASH, which is the last.

    They are by board, for those with any `ways`, and by holding. One flop leads to few of all the
    strengths, so these are quicker to number again for each board.
    """
    numbers = np.empty(CLASH + 1, dtype=np.uint16)
    clash = _number(strengths.ravel(), numbers)
    levels = np.empty((np.count_nonzero(ways), len(strengths)), dtype=np.uint16)
    for row, board in enumerate(np.flatnonzero(ways)):
        for holding in range(len(strengths)):
            levels[row, holding] = numbers[np.uint16(strengths[holding, board])]
    return levels, clash


@loop
def _points(holes: Array, levels: Array, clash: int, ways: Array) -> Array:
    """Over all the boards, 2 for each opponent that a holding beats and 1 for each that it ties.

    On a board, equal holdings form a tier. A holding wins what its tier wins from everyone, less
    what it wins from the holders of its two cards. That counts its tie with itself once and
    takes it away twice, so 1 is added back.
    """
    points, tiers = np.zeros(len(holes), dtype=np.int64), np.empty(clash + 1, dtype=np.uint16)
    from_all = np.empty(len(holes) + 1, dtype=np.int64)
    from_holders = np.empty((len(from_all), _CARD_SLOTS), dtype=np.uint8)
    weaker = np.empty(_CARD_SLOTS, dtype=np.uint8)
    for board, weight in enumerate(ways):
        clashing = _number(levels[board], tiers)
        from_holders[: clashing + 1] = weaker[:] = 0
        for holding, level in enumerate(levels[board]):
            tier, one, other = tiers[level], holes[holding, 0], holes[holding, 1]
            from_holders[tier, one] += 1
            from_holders[tier, other] += 1
        for tier in range(clashing):  # Each opponent is a holder twice.
            from_all[tier] = _holders_to_points(from_holders[tier], weaker) // 2 + 1
        from_all[clashing] = from_holders[clashing] = 0
        for holding, level in enumerate(levels[board]):
            tier, one, other = tiers[level], holes[holding, 0], holes[holding, 1]
            won = from_all[tier] - from_holders[tier, one] - from_holders[tier, other]
            points[holding] += weight * won
    return points


@inner
def _holders_to_points(holders: Array, weaker: Array) -> int:
    """By card, a tier's `holders` become the points that it wins, and join the `weaker` ones."""
    total = np.uint16(0)
    for card in range(_CARD_SLOTS):
        equal = holders[card]
        holders[card] = 2 * weaker[card] + equal
        weaker[card] += equal
        total = np.uint16(total + holders[card])
    return int(total)
