"""From the flop on, where the boards are few enough to deal them all."""

from math import comb

import numpy as np

from pokertables.cards.card import JOKER
from pokertables.cards.games import BOARD_SIZE
from pokertables.kernels import boards, pots
from pokertables.kernels.boards import Array, Groups, Lookups
from pokertables.kernels.equity.spot import Counter, Pool
from pokertables.kernels.pots import CLASH
from pokertables.kernels.rank_sets import combinations
from pokertables.loops import inner, loop
from pokertables.parallel import in_parts, spans

AT_A_TIME = 100_000
"""Runouts, of several deals together."""

STRIDE = 64
"""Runouts are padded to a multiple of this, or the processor would take the last one by one."""

SCORING_ROWS = JOKER + 2
_TOO_FEW_TO_SHARE = 16

CARDS, RANKS, SHIFT, MASK = range(4)
"""Noted of a full board: its bits, its set of ranks, and its longest suit's place and mask."""


def scored_once(pool: Pool) -> Counter:
    """For Hold'em. A holding is scored on the runouts of any seating, as CLASH on its own cards."""
    tables = boards.groups(), boards.lookups(pool.rules.scorers[0])
    count = comb(int(pool.live[0]).bit_count(), BOARD_SIZE - pool.boards.shape[1])
    holes, shared = np.ascontiguousarray(pool.holes), np.ascontiguousarray(pool.boards)
    strengths = _strengths(*tables, holes, shared, pool.live, count)
    once = np.ones(strengths.shape[2], dtype=np.int16)
    return lambda seatings: pots.records(strengths.reshape(1, -1, len(once)), seatings, once)


def dealt_out(pool: Pool) -> Counter:
    """For any game. Each seating has runouts of its own."""
    every_hole = np.concatenate(pool.holes)

    def count(seatings: Array) -> Array:
        holes, own = every_hole[seatings], seatings[:, 0] // pool.holes.shape[1]
        left = pool.live[own] & ~(1 << holes).sum(axis=(1, 2))
        stubs = np.nonzero(left[:, None] >> np.arange(JOKER) & 1)[1].reshape(len(seatings), -1)
        picks = combinations(BOARD_SIZE - pool.boards.shape[1], stubs.shape[1])
        shared, held = (
            cards.astype(np.uint8).repeat(pool.runouts, axis=-1)
            for cards in (pool.boards[own].T, holes.transpose(1, 2, 0))
        )
        rest = stubs.astype(np.uint8)[:, picks].swapaxes(0, 1).reshape(-1, shared.shape[1])
        return pool.rules.settle(held, np.vstack([shared, rest]), len(seatings))

    def in_batches(seatings: Array) -> Array:
        batches = [seatings[span] for span in spans(len(seatings), AT_A_TIME // pool.runouts)]
        return np.concatenate(in_parts(count, batches, "Counting the deals"))

    return in_batches


@inner
def note(every: Groups, board: tuple[int, ...], noted: Array) -> None:
    cards = ranks = lengths = masks = suit = 0
    for card in board:
        cards |= 1 << card
        ranks = 13 * ranks + card // 4
        lengths += 1 << 4 * (card % 4)
        masks |= 1 << 13 * (card % 4) + card // 4
    for other in range(4):
        if lengths >> 4 * other & 15 >= 3:
            suit = other
    noted[CARDS], noted[RANKS] = cards, every.set_of[ranks]
    noted[SHIFT], noted[MASK] = 13 * suit, masks >> 13 * suit


@inner
def score(lookups: Lookups, holes: Array, noted: Array, scratch: Array, strengths: Array) -> None:
    """Fill `strengths` by holding and `noted` board.

    Looking up is the slow part, so holdings share it: what their ranks make, and, unless they are
    suited, the flush that each card makes alone.
    """
    plain, together, cards_done, last_ranks = scratch[JOKER], scratch[JOKER + 1], 0, -1
    for holding in range(len(holes)):
        one, other = holes[holding, 0], holes[holding, 1]
        ranks = 13 * (one // 4) + other // 4
        if ranks != last_ranks:
            by_set, last_ranks = lookups.plain[ranks], ranks
            for board in range(len(noted)):
                plain[board] = by_set[np.uint16(noted[board, RANKS])]
        if one % 4 == other % 4 or len(holes) <= _TOO_FEW_TO_SHARE:
            _flushes(lookups, one, other, noted, together)
            first = second = together
        else:
            for card in (one, other):
                if not cards_done >> card & 1:
                    _flushes(lookups, card, card, noted, scratch[card])
                    cards_done |= 1 << card
            first, second = scratch[one], scratch[other]
        own = strengths[holding]
        for board in range(len(noted)):
            own[board] = max(plain[board], first[board], second[board])


@inner
def _flushes(lookups: Lookups, one: int, other: int, noted: Array, strengths: Array) -> None:
    """The flush that the cards make on each board, or CLASH if it holds one of them."""
    cards = 1 << one | 1 << other
    masks = 1 << 13 * (one % 4) + one // 4 | 1 << 13 * (other % 4) + other // 4
    for board in range(len(noted)):
        suited = (noted[board, MASK] | masks >> noted[board, SHIFT]) & 2**13 - 1
        flush = lookups.flush[np.uint16(suited)]
        strengths[board] = CLASH if noted[board, CARDS] & cards else flush


@inner
def _deal(every: Groups, board: Array, live: int, noted: Array) -> None:
    """Note each way to finish the board from the `live` cards."""
    turns = 1 << board[3] if len(board) > 3 else live
    rivers = 1 << board[4] if len(board) > 4 else live
    found = 0
    for turn in range(JOKER):
        if not turns >> turn & 1:
            continue
        for river in range(JOKER if len(board) > 3 else turn):
            if rivers >> river & 1:
                note(every, (board[0], board[1], board[2], turn, river), noted[found])
                found += 1


@loop
def _strengths(
    every: Groups, lookups: Lookups, holes: Array, shared: Array, live: Array, runouts: int
) -> Array:
    """By board, holding and runout."""
    noted = np.empty((runouts, 4), dtype=np.int64)
    scratch = np.empty((SCORING_ROWS, runouts), dtype=np.int16)
    padded = runouts + -runouts % STRIDE if runouts > STRIDE // 4 else runouts
    strengths = np.empty((*holes.shape[:2], padded), dtype=np.int16)
    strengths[:, :, runouts:] = CLASH
    for board in range(len(shared)):
        _deal(every, shared[board], live[board], noted)
        score(lookups, holes[board], noted, scratch, strengths[board])
    return strengths
