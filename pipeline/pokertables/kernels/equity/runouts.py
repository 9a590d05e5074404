"""Count an equity from the flop on, where the boards are few enough to deal them all."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain
from math import comb

import numpy as np

from pokertables.cards.card import JOKER
from pokertables.cards.games import BOARD_SIZE, OMAHA
from pokertables.kernels import pots
from pokertables.kernels.boards import NO_CARD, SUITED_RANK, Array, Lookups
from pokertables.kernels.equity.spot import Counter, Pool, Spot, Tally
from pokertables.kernels.pots import CLASH
from pokertables.kernels.rank_sets import combinations
from pokertables.loops import inner, loop
from pokertables.parallel import in_parts, spans

AT_A_TIME = 100_000
"""How many runouts are scored in one call, of several deals together."""

STRIDE = 64
"""Runouts are padded to a multiple of this, or the processor would take the last one by one."""

_SCORING_ROWS = JOKER + 3
_BOARDS_AT_A_TIME = 96
_TOO_FEW_TO_SHARE = 16
_PAIRS_A_PART = 20_000

_PAIRS = combinations(2, max(OMAHA.hole_sizes))
"""The places of each two hole cards. Those of a smaller holding come first."""

_CARDS, _RANKS, _SUIT, _MASK = range(4)
"""Noted of a full board: its bits, its set of ranks, and any flush suit with its mask's number."""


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


def counter(pool: Pool) -> Counter:
    """Count seatings by scoring each holding once, and comparing the players' rows."""
    strengths = _scored(pool)
    once = np.ones(strengths.shape[2], dtype=np.int16)
    return lambda seatings: pots.records(strengths, seatings, once)


def of_those_seated(pool: Pool, parts: Sequence[Iterable[Array]], _most_work: float) -> Counter:
    """Likewise, but score only the holdings that these seatings use. Omaha's may be few of many."""
    is_seated = np.zeros(pool.holes.shape[:2], dtype=np.bool_)
    for seatings in chain(*parts):
        is_seated.flat[seatings] = True
    kept = is_seated.any(axis=0)
    numbers = np.tile(kept, len(pool.boards)).cumsum() - 1
    count = counter(replace(pool, holes=pool.holes[:, kept]))
    return lambda seatings: count(numbers[seatings])


def _scored(pool: Pool) -> Array:
    """By half of the pot, holding and runout of any seating: a strength, or CLASH."""
    count = comb(int(pool.live[0]).bit_count(), BOARD_SIZE - pool.boards.shape[1])
    holes, shared = np.ascontiguousarray(pool.holes), np.ascontiguousarray(pool.boards)
    strengths = _on_runouts(pool.rules.lookups, holes, shared, pool.live, count)
    return strengths.reshape(len(strengths), -1, strengths.shape[-1])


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


@loop
def _on_runouts(lookups: Lookups, holes: Array, shared: Array, live: Array, runouts: int) -> Array:
    """Score each board's holdings on its runouts: by half, board, holding and runout."""
    noted = np.empty((4, runouts), dtype=np.int64)
    scratch = np.empty((_SCORING_ROWS, runouts), dtype=np.int16)
    padded = runouts + -runouts % STRIDE if runouts > STRIDE // 4 else runouts
    strengths = np.empty((len(lookups.plain), *holes.shape[:2], padded), dtype=np.int16)
    strengths[..., runouts:] = CLASH
    for board in range(len(shared)):
        _deal(lookups, shared[board], live[board], noted)
        for half in range(len(strengths)):
            _score(lookups, half, holes[board], noted, scratch, strengths[half, board])
    return strengths


@loop
def on_boards(lookups: Lookups, holes: Array, full_boards: Array) -> Array:
    """Score the holdings for the high hand on full boards. The result is by board and holding."""
    count, step = full_boards.shape[1], _BOARDS_AT_A_TIME
    strengths = np.empty((count, len(holes)), dtype=np.int16)
    noted, by_holding = np.zeros((4, step), np.int64), np.empty((len(holes), step), np.int16)
    scratch = np.empty((_SCORING_ROWS, step), dtype=np.int16)
    for start in range(0, count, step):
        some = range(min(step, count - start))
        for board in some:
            a, b, c, d, e = full_boards[:, start + board]
            _note(lookups, (a, b, c, d, e), noted[:, board])
        _score(lookups, 0, holes, noted, scratch, by_holding)
        for board in some:
            for holding in range(len(holes)):
                strengths[start + board, holding] = by_holding[holding, board]
    return strengths


@inner
def _deal(lookups: Lookups, board: Array, live: int, noted: Array) -> None:
    """Note each way to finish the board from the `live` cards."""
    turns = 1 << board[3] if len(board) > 3 else live
    rivers = 1 << board[4] if len(board) > 4 else live
    found = 0
    for turn in range(JOKER):
        if not turns >> turn & 1:
            continue
        for river in range(JOKER if len(board) > 3 else turn):
            if rivers >> river & 1:
                _note(lookups, (board[0], board[1], board[2], turn, river), noted[:, found])
                found += 1


@inner
def _note(lookups: Lookups, board: tuple[int, ...], noted: Array) -> None:
    """Note what scoring needs to know of a full board."""
    cards = ranks = masks = 0
    for card in board:
        cards |= 1 << card
        ranks = 13 * ranks + card // 4
        masks |= 1 << 13 * (card % 4) + card // 4
    flush_suit = flush_mask = 0
    for suit in range(4):  # All but one at most have the number 0.
        number = lookups.number_of[masks >> 13 * suit & 2**13 - 1]
        flush_suit, flush_mask = flush_suit + suit * (number > 0), flush_mask + number
    noted[_CARDS], noted[_RANKS] = cards, lookups.set_of[np.uint32(ranks)]
    noted[_SUIT], noted[_MASK] = flush_suit, flush_mask


@inner
def _score(
    lookups: Lookups, half: int, holes: Array, noted: Array, scratch: Array, strengths: Array
) -> None:
    """Score each holding on each `noted` board, as the best of its pairs, into `strengths`.

    Looking up is the slow part, so pairs share it: what their ranks make, and, unless they are
    suited, the flush that each card makes alone.
    """
    plain, together, cards_done, last_ranks = scratch[JOKER], scratch[JOKER + 1], 0, (-1, -1)
    flush, suited, count = lookups.flush[half], scratch[JOKER + 2], 0
    for board in range(noted.shape[1]):
        suited[count] = board
        count += noted[_MASK, board] > 0
    for holding, hole in enumerate(holes):
        own = strengths[holding, : noted.shape[1]]
        own[:] = 0
        for pair in range(len(hole) * (len(hole) - 1) // 2):
            one, other = hole[_PAIRS[0, pair]], hole[_PAIRS[1, pair]]
            if (one // 4, other // 4) != last_ranks:
                last_ranks = one // 4, other // 4
                by_set = lookups.plain[half, one // 4, other // 4]
                for board in range(noted.shape[1]):
                    plain[board] = by_set[np.uint16(noted[_RANKS, board])]
            if one % 4 == other % 4 or len(holes) <= _TOO_FEW_TO_SHARE:
                _flushes(flush, one, other, noted, suited[:count], together)
                first = second = together
            else:
                for card in (one, other):
                    if not cards_done >> card & 1:
                        _flushes(flush, card, NO_CARD, noted, suited[:count], scratch[card])
                        cards_done |= 1 << card
                first, second = scratch[one], scratch[other]
            for board in range(noted.shape[1]):
                own[board] = max(own[board], plain[board], first[board], second[board])


@inner
def _flushes(
    flush: Array, one: int, other: int, noted: Array, suited: Array, strengths: Array
) -> None:
    """Score the cards' flush on each `suited` board, and CLASH on any that holds one of them."""
    cards = 1 << one | 1 << other
    for board in range(noted.shape[1]):
        strengths[board] = CLASH if noted[_CARDS, board] & cards else 0
    for place in suited:
        at = np.uint16(place)
        ranks, mask = SUITED_RANK[np.uint16(noted[_SUIT, at])], np.uint16(noted[_MASK, at])
        strength = flush[ranks[np.uint8(one)], ranks[np.uint8(other)], mask]
        strengths[at] = max(strengths[at], strength)
