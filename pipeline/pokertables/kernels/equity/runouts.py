"""Count an equity from the flop on, where the boards are few enough to deal them all."""

from functools import reduce
from math import comb

import numpy as np

from pokertables.cards.card import JOKER
from pokertables.cards.games import BOARD_SIZE
from pokertables.kernels import boards, pots
from pokertables.kernels.boards import Array, Groups, Lookups
from pokertables.kernels.equity.spot import Counter, Pool, Spot, Tally
from pokertables.kernels.pots import CLASH
from pokertables.kernels.rank_sets import combinations
from pokertables.loops import inner, loop
from pokertables.parallel import in_parts, spans

AT_A_TIME = 100_000
"""How many runouts are scored in one call, of several deals together."""

STRIDE = 64
"""Runouts are padded to a multiple of this, or the processor would take the last one by one."""

SCORING_ROWS = JOKER + 3
_TOO_FEW_TO_SHARE = 16
_PAIRS_A_PART = 20_000

CARDS, RANKS, SHIFT, MASK = range(4)
"""Noted of a full board: its bits, its set of ranks, and any flush suit's place and mask."""


def two_ranges(spot: Spot, by_holding: bool) -> Tally:
    """Count heads-up Hold'em, by comparing the rows of every two holdings that share no card."""
    pool, (one, other) = spot.pool(), spot.seats
    [strengths] = _scored(pool)
    # Where just one of two holdings clashes with the runout, it would seem to win.
    clashes = comb(spot.live.bit_count() - 2, BOARD_SIZE - len(spot.board)) - pool.runouts
    bits, weights = map(np.concatenate, [(one.bits, other.bits), (one.weights, other.weights)])
    rows, size = np.arange(len(one.holes)), _PAIRS_A_PART // len(other.holes) + 1

    def compare(span: slice) -> Array:
        return _compare(strengths, bits, weights, rows[span], len(rows), pool.runouts, clashes)

    results = reduce(np.add, in_parts(compare, spans(len(rows), size), "Counting the deals"))
    return (
        Tally.heads_up(results)
        if by_holding
        else Tally.of_both(results[:, : len(rows)].sum(axis=1))
    )


def scored_once(pool: Pool) -> Counter:
    """Count Hold'em seatings, by scoring each holding once and comparing the players' rows."""
    strengths = _scored(pool)
    once = np.ones(strengths.shape[2], dtype=np.int16)
    return lambda seatings: pots.records(strengths.reshape(1, -1, len(once)), seatings, once)


def _scored(pool: Pool) -> Array:
    """Each holding's strength on the runouts of any seating, with CLASH on its own cards."""
    tables = boards.groups(), boards.lookups(pool.rules.scorers[0])
    count = comb(int(pool.live[0]).bit_count(), BOARD_SIZE - pool.boards.shape[1])
    holes, shared = np.ascontiguousarray(pool.holes), np.ascontiguousarray(pool.boards)
    return _strengths(*tables, holes, shared, pool.live, count)


@loop
def _compare(
    strengths: Array, bits: Array, weights: Array, rows: Array, first: int, deals: int, clashes: int
) -> Array:
    """The wins, ties and losses of each holding, when `rows` meet those from the `first` on."""
    results = np.zeros((3, len(bits)))
    for other in range(first, len(bits)):
        for one in rows:
            if bits[one] & bits[other]:
                continue
            own, theirs, won, lost = strengths[one], strengths[other], np.int16(0), np.int16(0)
            for runout in range(len(own)):
                won = np.int16(won + (own[runout] > theirs[runout]))
                lost = np.int16(lost + (own[runout] < theirs[runout]))
            counts = won - clashes, deals + 2 * clashes - won - lost, lost - clashes
            for figure in range(3):
                results[figure, one] += weights[one] * weights[other] * counts[figure]
                results[2 - figure, other] += weights[one] * weights[other] * counts[figure]
    return results


def dealt_out(pool: Pool) -> Counter:
    """Count seatings of any game, by dealing and scoring the runouts of each."""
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
    """Note what scoring needs to know of a full board."""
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
    noted[SHIFT] = 13 * suit
    noted[MASK] = masks >> 13 * suit & 2**13 - 1 if lengths >> 4 * suit & 15 >= 3 else 0


@inner
def score(lookups: Lookups, holes: Array, noted: Array, scratch: Array, strengths: Array) -> None:
    """Score each Hold'em holding on each `noted` board, into `strengths`.

    Looking up is the slow part, so holdings share it: what their ranks make, and, unless they are
    suited, the flush that each card makes alone.
    """
    plain, together, cards_done, last_ranks = scratch[JOKER], scratch[JOKER + 1], 0, -1
    suited, count = scratch[JOKER + 2], 0
    for board in range(len(noted)):
        suited[count] = board
        count += noted[board, MASK] > 0
    for holding in range(len(holes)):
        one, other = holes[holding, 0], holes[holding, 1]
        ranks = 13 * (one // 4) + other // 4
        if ranks != last_ranks:
            by_set, last_ranks = lookups.plain[ranks], ranks
            for board in range(len(noted)):
                plain[board] = by_set[np.uint16(noted[board, RANKS])]
        if one % 4 == other % 4 or len(holes) <= _TOO_FEW_TO_SHARE:
            _flushes(lookups, one, other, noted, suited[:count], together)
            first = second = together
        else:
            for card in (one, other):
                if not cards_done >> card & 1:
                    _flushes(lookups, card, card, noted, suited[:count], scratch[card])
                    cards_done |= 1 << card
            first, second = scratch[one], scratch[other]
        own = strengths[holding]
        for board in range(len(noted)):
            own[board] = max(plain[board], first[board], second[board])


@inner
def _flushes(
    lookups: Lookups, one: int, other: int, noted: Array, suited: Array, strengths: Array
) -> None:
    """Score the cards' flush on each `suited` board, and CLASH on any that holds one of them."""
    cards = 1 << one | 1 << other
    masks = 1 << 13 * (one % 4) + one // 4 | 1 << 13 * (other % 4) + other // 4
    for board in range(len(noted)):
        strengths[board] = CLASH if noted[board, CARDS] & cards else 0
    for place in suited:
        at = np.uint16(place)
        held = (noted[at, MASK] | masks >> noted[at, SHIFT]) & 2**13 - 1
        strengths[at] = max(strengths[at], lookups.flush[np.uint16(held)])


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
    """Score each board's holdings on its runouts. The result is by board, holding and runout."""
    noted = np.empty((runouts, 4), dtype=np.int64)
    scratch = np.empty((SCORING_ROWS, runouts), dtype=np.int16)
    padded = runouts + -runouts % STRIDE if runouts > STRIDE // 4 else runouts
    strengths = np.empty((*holes.shape[:2], padded), dtype=np.int16)
    strengths[:, :, runouts:] = CLASH
    for board in range(len(shared)):
        _deal(every, shared[board], live[board], noted)
        score(lookups, holes[board], noted, scratch, strengths[board])
    return strengths
