"""Count heads-up Omaha exactly: two ranges on a board, and every hand against a random one.

Both sweep each full board's holdings from the weakest up. A holding beats the opponents swept so
far, less those that share a card with it. Those are found by inclusion and exclusion, from the
weight of the opponents who hold each subset of its four cards.
"""

from functools import reduce
from math import comb

import numpy as np

from pokertables.cards.card import JOKER
from pokertables.cards.games import BOARD_SIZE, OMAHA
from pokertables.cards.omaha_ranges import SIZE as HOLE_SIZE
from pokertables.kernels.boards import NO_RANK, Array, lookups
from pokertables.kernels.equity.runouts import on_boards
from pokertables.kernels.equity.spot import Seat, Spot, Tally
from pokertables.kernels.rank_sets import combinations, multiset_numbers, multisets, repeats
from pokertables.kernels.scorer import Scorer
from pokertables.loops import inner, loop
from pokertables.parallel import CORES, in_parts, spans

_HOLDINGS_A_PART = 10_000_000

_OUT = 7463
"""In place of a strength, and above them all, for a holding that clashes with the board."""

_UNIT = 10**10
"""A weight of 1 as a whole number. Then no sum rounds, and what cancels is 0."""

_KINDS = np.arange(26)
"""The kinds of card that a board tells apart: 2 × a rank + whether it is in the flush suit."""

_PARTS = 12
"""A card is counted in twelfths, so that it divides evenly among the one to four of its kind."""
_WHOLE = _PARTS**3

_SECOND, _THIRD = (np.array([comb(c + n - 1, n) for c in range(53)], np.uint32) for n in (2, 3))
"""What a card adds to a subset's slot, by its place. The slots are in the order of `multisets`."""


def two_ranges(spot: Spot, by_holding: bool) -> Tally:
    """Count two ranges from the flop on, over every way to finish the board."""
    one, other = spot.with_random_hands_listed().seats
    if by_holding:
        return Tally.heads_up(np.hstack([_against(spot, one, other), _against(spot, other, one)]))
    turn = 1 if len(one.holes) < len(other.holes) else -1  # It is quicker to ask of the narrower.
    return Tally.of_both(_against(spot, *(one, other)[::turn]).sum(axis=1)[::turn])


def _against(spot: Spot, mine: Seat, theirs: Seat) -> Array:
    """The wins, ties and losses of each of my holdings."""
    live = np.flatnonzero(spot.live >> np.arange(JOKER) & 1)
    to_come = BOARD_SIZE - len(spot.board)
    runouts = live[combinations(to_come, len(live)).T]
    boards = np.hstack([np.tile(spot.board, (len(runouts), 1)), runouts])
    asking, opposing = (np.sort(seat.holes.astype(np.uint8, order="C")) for seat in (mine, theirs))
    units = (theirs.weights * _UNIT).round().clip(1).astype(np.int64)
    signs = ((-1) ** (multisets(3, JOKER + 1) > 0).sum(axis=0)).astype(np.int8)
    pairs = np.argwhere(np.ones((JOKER, JOKER))).copy()

    def sweep(some: Array) -> Array:
        strengths = on_boards(spot.rules.lookups, pairs, some.T.copy()).reshape(-1, JOKER, JOKER)
        return _sweep_ranges(strengths.clip(max=_OUT), asking, opposing, units, signs)

    size = min(_HOLDINGS_A_PART // (len(asking) + len(opposing)), -(-len(boards) // CORES))
    parts = [boards[span] for span in spans(len(boards), size)]
    won, tied = reduce(np.add, in_parts(sweep, parts, "Sweeping the boards")).T
    all_level = np.zeros((1, JOKER, JOKER), dtype=np.int16)
    _, opponents = _sweep_ranges(all_level, asking, opposing, units, signs).T
    # The sweep leaves out the subset of all four cards: the same holding in their range.
    _, own, same = np.intersect1d(mine.bits, theirs.bits, assume_unique=True, return_indices=True)
    opponents[own] += units[same]
    tied[own] += units[same] * comb(len(live) - HOLE_SIZE, to_come)
    lost = opponents * comb(len(live) - 2 * HOLE_SIZE, to_come) - won - tied
    whole, rest = np.divmod([won, tied, lost], _UNIT)
    results: Array = (whole + rest / _UNIT) * mine.weights
    return results


def against_anyone(scorer: Scorer, holes: Array) -> Array:
    """Count the wins, ties and deals of `holes`, a row each, against a random hand before the flop.

    Boards and holdings are swept as kinds of card, each for all the real ones that it stands for.
    Every board is first counted as if there were no flushes. Those with three or more of a suit
    then add the difference that flushes make, which a holding takes once for each suit.
    """
    kinds, boards = (multisets(size, len(_KINDS)).T for size in (HOLE_SIZE, BOARD_SIZE))
    tables, own = lookups(OMAHA, scorer), _KINDS // 2
    suited = np.where(_KINDS % 2, own, NO_RANK)
    plain = np.moveaxis(tables.plain[0, own[:, None], own], -1, 0).copy()
    flush = np.moveaxis(tables.flush[0, suited[:, None], suited], -1, 0).copy()
    ranks = multiset_numbers(kinds // 2)
    without_flushes = np.zeros((len(plain), ranks.max() + 1, 2), dtype=np.int32)

    def add_up(every: Array, copies: Array, *, is_plain: bool) -> Array:
        every = every[_ways(every, copies) > 0]
        # A part's boards share three cards, so the holdings that need those can be left out.
        shared = np.sort(every if is_plain else every * (every % 2))[:, -3:]
        part_of = multiset_numbers(shared)

        def sweep(part: int) -> tuple[Array, Array]:
            some = every[part_of == part].astype(np.int64)
            left = copies - (some[..., None] == _KINDS).sum(axis=1)
            held = np.flatnonzero(_ways(kinds, left.max(axis=0)))
            sets = tables.set_of[some // 2 @ 13 ** np.arange(BOARD_SIZE)]
            masks = (some % 2 << some // 2).sum(axis=1)
            strengths = np.maximum(plain[sets], flush[tables.number_of[masks]])
            of_boards = strengths, left, _ways(some, copies), sets
            of_kinds = kinds[held], ranks[held]
            return held, _sweep_kinds(*of_boards, *of_kinds, without_flushes, is_plain)

        sums = np.zeros((len(kinds), 3), dtype=np.int64)
        for held, found in in_parts(sweep, np.unique(part_of).tolist(), "Sweeping the boards"):
            sums[held] += found
        each: Array = sums // _ways(kinds, copies).clip(1)[:, None] // _WHOLE
        return each

    counts = add_up(boards, np.tile([4, 0], 13), is_plain=True)[multiset_numbers(holes // 4 * 2)]
    flush_boards = boards[(boards % 2).sum(axis=1) >= 3]
    differences = add_up(flush_boards, np.tile([3, 1], 13), is_plain=False)
    for suit in range(4):
        counts += differences[multiset_numbers(holes // 4 * 2 + (holes % 4 == suit))]
    return counts.T


def _ways(picks: Array, copies: Array) -> Array:
    """For each row of rising kinds, the ways to deal it from so many `copies` of each kind."""
    ways = np.ones(len(picks), dtype=np.int64)
    for kinds, run in zip(picks.T, repeats(picks).T, strict=True):
        ways = ways * (copies[kinds] - run) // (run + 1)
    return ways


@loop
def _sweep_ranges(
    strengths: Array, mine: Array, theirs: Array, weights: Array, signs: Array
) -> Array:
    """The wins and ties of each of my holdings, over boards that have these pair `strengths`."""
    counts, holders = np.zeros((len(mine), 2), np.int64), np.empty(len(signs), np.int64)
    asking = np.empty((2, len(mine)), np.uint32), np.empty(_OUT + 2, np.uint32)
    opposing = np.empty((2, len(theirs)), np.uint32), np.empty(_OUT + 2, np.uint32)
    for board in range(len(strengths)):
        _line_up(strengths[board], mine, *asking)
        _line_up(strengths[board], theirs, *opposing)
        _sweep(mine, asking, theirs, opposing, weights, signs, holders, counts)
    return counts


@loop
def _sweep_kinds(
    strengths: Array,
    left: Array,
    ways: Array,
    board_ranks: Array,
    kinds: Array,
    ranks: Array,
    without_flushes: Array,
    fills: bool,
) -> Array:
    """Add up the wins, ties and deals of each kind's real holdings, beyond those `without_flushes`.

    The first sweep `fills` that table, by the ranks of board and holding. All are in _WHOLEs.
    """
    sums, counts = np.zeros((len(kinds), 3), np.int64), np.zeros((len(kinds), 2), np.int64)
    slots = _slot(len(_KINDS), len(_KINDS), len(_KINDS)) + 1
    holders, shares = np.empty(slots, np.int64), np.empty(slots, np.int16)
    line = np.empty((2, len(kinds)), np.uint32), np.empty(_OUT + 2, np.uint32)
    weights = np.empty(len(kinds), np.int32)
    for board in range(len(strengths)):
        _weigh(left[board], kinds, shares, weights)
        _line_up(strengths[board], kinds, *line)
        _sweep(kinds, line, kinds, line, weights, shares, holders, counts)
        known, dealt = without_flushes[board_ranks[board]], ways[board]
        for kind in range(len(kinds)):
            # The subset of all four cards is the holding itself: one more tie, and one more deal.
            won, tied = counts[kind, 0], counts[kind, 1] + _WHOLE
            real, own = dealt * weights[kind], np.uint32(ranks[kind])
            counts[kind, 0] = counts[kind, 1] = 0
            sums[kind, 0] += real * (won - known[own, 0])
            sums[kind, 1] += real * (tied - known[own, 1])
            if fills:
                known[own, 0], known[own, 1] = won, tied
                sums[kind, 2] += real * (_apart(kinds, kind, holders, shares, 0) + _WHOLE)
    return sums


@inner
def _weigh(copies: Array, kinds: Array, shares: Array, weights: Array) -> None:
    """Fill in how many real holdings each kind stands for, and each subset's share of those.

    A share is the subset's sign, over the number of real subsets that it stands for.
    """
    for z in range(len(copies) + 1):
        for y in range(z + 1):
            both = _share(copies, z, 0) * _share(copies, y, y == z)
            for x in range(y + 1):
                shares[_slot(x, y, z)] = both * _share(copies, x, (x == y) + (x == z))
    for kind in range(len(kinds)):
        a, b, c, d = kinds[kind, 0], kinds[kind, 1], kinds[kind, 2], kinds[kind, 3]
        i, j, k = int(a == b), (a == c) + (b == c), (a == d) + (b == d) + (c == d)
        ordered = copies[a] * (copies[b] - i) * (copies[c] - j) * (copies[d] - k)
        weights[kind] = np.uint32(ordered) // np.uint32((i + 1) * (j + 1) * (k + 1))


@inner
def _share(copies: Array, card: int, run: int) -> int:
    share: int = -_PARTS * (run + 1) // max(copies[card - 1] - run, 1) if card else _PARTS
    return share


@inner
def _slot(x: int, y: int, z: int) -> np.uint64:
    """Where a subset of up to three rising cards is kept. Cards count from 1, and 0 is none."""
    return np.uint64(x + _SECOND[y] + _THIRD[z])


@inner
def _apart(holes: Array, holding: int, holders: Array, shares: Array, weight: int) -> int:
    """The weight of the opponents swept so far who have none of a holding's cards.

    With a `weight`, it joins them. The subsets are spelt out, since a loop is half as fast.
    """

    def of(x: int, y: int, z: int) -> int:
        slot = _slot(x, y, z)
        if weight:
            holders[slot] += weight * shares[slot]
        held: int = holders[slot]
        return held

    hole = holes[holding]
    a, b, c, d = hole[0] + 1, hole[1] + 1, hole[2] + 1, hole[3] + 1
    ones = of(0, 0, a) + of(0, 0, b) + of(0, 0, c) + of(0, 0, d)
    twos = of(0, a, b) + of(0, a, c) + of(0, a, d) + of(0, b, c) + of(0, b, d) + of(0, c, d)
    return of(0, 0, 0) + ones + twos + of(a, b, c) + of(a, b, d) + of(a, c, d) + of(b, c, d)


@inner
def _line_up(pairs: Array, holes: Array, rows: Array, ends: Array) -> None:
    """Sort the holdings into the first of two `rows`, and note where each strength `ends`."""
    order, strengths = rows[0], rows[1]
    ends[:] = 0
    for holding in range(len(holes)):
        a, b, c, d = holes[holding, 0], holes[holding, 1], holes[holding, 2], holes[holding, 3]
        best = max(pairs[a, b], pairs[a, c], pairs[a, d], pairs[b, c], pairs[b, d], pairs[c, d])
        strengths[holding] = best
        ends[np.uint32(best + 1)] += 1
    for strength in range(_OUT):
        ends[strength + 1] += ends[strength]
    for holding in range(len(holes)):
        order[ends[strengths[holding]]] = holding
        ends[strengths[holding]] += 1


@inner
def _sweep(
    mine: Array,
    asking: tuple[Array, Array],
    theirs: Array,
    opposing: tuple[Array, Array],
    weights: Array,
    shares: Array,
    holders: Array,
    counts: Array,
) -> None:
    """Add to the `counts` of each of my holdings the weight that it beats, and that it ties."""
    holders[:] = 0
    asked = swept = np.uint32(0)
    for strength in range(_OUT):
        to_ask, to_sweep = asking[1][strength], opposing[1][strength]
        if to_ask == asked and to_sweep == swept:
            continue
        level = asking[0][0, asked:to_ask]
        for holding in level:
            beaten = _apart(mine, holding, holders, shares, 0)
            counts[holding, 0] += beaten
            counts[holding, 1] -= beaten
        for holding in opposing[0][0, swept:to_sweep]:
            _apart(theirs, holding, holders, shares, weights[holding])
        for holding in level:
            counts[holding, 1] += _apart(mine, holding, holders, shares, 0)
        asked, swept = to_ask, to_sweep
