"""Count heads-up Hold'em on every flop, from one sweep of each full board.

On a board, the holdings fall into tiers by strength. A holding beats all those below it, less those
that hold its first card, less those that hold its second. The result belongs to each of the
board's ten flops, and of boards that the players cannot tell apart only one is swept.
"""

from collections.abc import Callable
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.cards import suits
from pokertables.cards.card import JOKER, HandArray, as_hands
from pokertables.cards.games import BOARD_SIZE, FLOP_SIZE, HOLDEM
from pokertables.cards.holdings import HOLDINGS
from pokertables.kernels.boards import Array, Lookups, lookups
from pokertables.kernels.equity import runouts
from pokertables.kernels.equity.spot import Spot, Tally
from pokertables.kernels.pots import CLASH
from pokertables.kernels.rank_sets import combinations
from pokertables.kernels.scorer import Scorer
from pokertables.loops import inner, loop
from pokertables.parallel import in_parts, spans

_HOLES = np.array(HOLDINGS)
_FLOPS_OF_A_BOARD = combinations(FLOP_SIZE, BOARD_SIZE)

_UNIT = 2**51
"""The greatest weight of a range, as a whole number. Then no sum rounds, and what cancels is 0."""

_HANDS_A_PART = 10_000_000
_MOST_BOARDS_A_PART = 100_000
_ANYONE, _SLOTS = JOKER, 56
"""A tier has a slot for each card and one for any, in whole vectors."""


def by_flop(spot: Spot, flops: HandArray) -> Tally:
    """Count two ranges on every flop: a row a player and each of the `flops`, for all its kind."""
    numbers = _holding_numbers()
    weights = np.zeros((2, len(HOLDINGS)))
    for own, seat in zip(weights, spot.seats, strict=True):
        own[numbers[tuple(seat.holes.T)]] = seat.weights
    is_live = spot.live >> np.arange(JOKER) & 1
    keeps_ranges = (weights[:, _renamed_holdings()] == weights[:, None]).all(axis=(0, 2))
    renamings = suits.RENAMED[keeps_ranges & (is_live[suits.RENAMED] == is_live).all(axis=1)]

    is_held = weights.any(axis=0)
    holes, mine, theirs = _HOLES[is_held], weights[0, is_held], weights[1, is_held]
    cards = np.ascontiguousarray(holes.T, dtype=np.uint8)
    scale = 2.0 ** np.ceil(np.log2(theirs.max()))
    units = np.ceil(theirs / scale * _UNIT).astype(np.int64)
    kinds, _ = _flop_kinds(flops)

    def add_up(strengths: Array, ways: Array, real_flops: Array) -> Array:
        sums = np.zeros((flops.shape[1], 3))
        _add_ranges(
            strengths, cards, mine, units, ways, kinds[real_flops], _Tiers.empty(units), sums
        )
        return sums

    sums = _over_boards(add_up, spot.rules.lookups, holes, np.flatnonzero(is_live), renamings)
    return Tally.of_both(sums.T / _UNIT * scale)


class OnFlops(NamedTuple):
    """How holdings fare on flops: a row for each that differs there by more than suit names."""

    flops: Array
    """The flop's place among those given."""
    holes: Array
    alike: Array
    """How many holdings it stands for."""
    ahead: Array
    """The share of opponents that it beats now. A tie is half."""
    equity: Array


def against_random(scorer: Scorer, flops: HandArray) -> OnFlops:
    """Count every holding against a random hand on `flops`, which have one of each kind."""
    renamed, (kinds, renamings) = _renamed_holdings(), _flop_kinds(flops)
    holes, anyone = as_hands(*HOLDINGS).copy(), np.ones(len(HOLDINGS), dtype=np.int16)
    hole_masks, flop_masks = suits.renamed_masks(holes), suits.renamed_masks(flops)

    def add_up(strengths: Array, ways: Array, real_flops: Array) -> Array:
        present, rows = np.unique(real_flops, return_inverse=True)
        as_dealt = np.zeros((len(present), len(HOLDINGS)), dtype=np.int32)
        _add_points(strengths, holes, anyone, ways, rows, _Tiers.empty(anyone), as_dealt)
        points = np.zeros((flops.shape[1], len(HOLDINGS)), dtype=np.int32)
        _add_renamed(as_dealt, kinds[present], renamings[present], renamed, points)
        return points

    is_live = flop_masks[0, :, None] & hole_masks[0] == 0
    fives = np.vstack([np.tile(holes, len(is_live)), flops.repeat(len(HOLDINGS), axis=1)])
    strengths = scorer.strengths(fives).reshape(is_live.shape)
    strengths[~is_live] = CLASH
    real_flops = _flop_numbers(np.sort(flops, axis=0).astype(np.int64))[:, None]
    now = add_up(strengths, np.ones(len(strengths), dtype=np.int64), real_flops)
    swept = _over_boards(add_up, lookups(HOLDEM, scorer), _HOLES, np.arange(JOKER), suits.RENAMED)

    # A renaming that leaves a flop as it is makes holdings alike. The highest stands for them.
    by_river, unchanged = np.zeros_like(swept), np.zeros(swept.shape, dtype=np.uint8)
    is_kept, keeps_flop = is_live.copy(), flop_masks == flop_masks[0]
    for kept, masks, holdings in zip(keeps_flop, hole_masks, renamed, strict=True):
        by_river[kept] += swept[kept][:, holdings]
        unchanged[kept] += masks == hole_masks[0]
        is_kept[kept] &= masks <= hole_masks[0]
    flop, holding = np.nonzero(is_kept)
    unseen, to_come = JOKER - FLOP_SIZE - 2, BOARD_SIZE - FLOP_SIZE
    deals = len(renamed) * comb(unseen, to_come) * comb(unseen - to_come, 2)
    return OnFlops(
        flop,
        _HOLES[holding],
        keeps_flop.sum(axis=0)[flop] // unchanged[is_kept],
        now[is_kept] / (2 * comb(unseen, 2)),
        by_river[is_kept] / (2 * deals),
    )


def _holding_numbers() -> Array:
    """Each holding's number, by its two cards in either order."""
    numbers = np.zeros((JOKER, JOKER), dtype=np.uint16)
    numbers[tuple(_HOLES.T)] = range(len(HOLDINGS))
    return numbers + numbers.T


def _renamed_holdings() -> Array:
    """What each holding becomes under each renaming of the suits."""
    renamed: Array = _holding_numbers()[tuple(suits.RENAMED[:, cards] for cards in _HOLES.T)]
    return np.ascontiguousarray(renamed)


def _flop_numbers(rising: Array) -> Array:
    numbers: Array = (rising[0] * JOKER + rising[1]) * JOKER + rising[2]
    return numbers


def _flop_kinds(flops: HandArray) -> tuple[Array, Array]:
    """Find which of the `flops` each real one is like, and a renaming that makes it so."""
    kinds, renamings = np.zeros((2, JOKER**FLOP_SIZE), dtype=np.uint16)
    # The last to be written is no renaming at all, so each of the `flops` keeps its own suits.
    for renaming, cards in reversed(list(enumerate(suits.RENAMED))):
        real_flops = _flop_numbers(np.sort(cards.argsort()[flops], axis=0))
        kinds[real_flops], renamings[real_flops] = range(flops.shape[1]), renaming
    return kinds, renamings


def _over_boards(
    add_up: Callable[[Array, Array, Array], Array],
    tables: Lookups,
    holes: Array,
    cards: Array,
    renamings: Array,
) -> Array:
    """The sum of `add_up` over the boards of these `cards` that the `renamings` leave different.

    It is given, by board: the holdings' strengths, the ways to deal it, and its flops' numbers.
    """
    every_board = cards.astype(np.uint8)[combinations(BOARD_SIZE, len(cards))]
    ways = _stands_for(every_board, 1 << renamings)
    different = np.flatnonzero(ways)

    def sweep(part: slice) -> Array:
        chosen = every_board.take(different[part], axis=1).astype(np.int64)
        real_flops = _flop_numbers(chosen[_FLOPS_OF_A_BOARD]).T.copy()
        return add_up(runouts.on_boards(tables, holes, chosen), ways[different[part]], real_flops)

    parts = spans(len(different), min(_HANDS_A_PART // len(holes), _MOST_BOARDS_A_PART))
    first, *others = in_parts(sweep, parts, "Sweeping the boards")
    return sum(others, first)


@loop
def _stands_for(full_boards: HandArray, renamed_bits: Array) -> Array:
    """Count the boards that each stands for, as suits.stands_for does for fewer."""
    ways = np.zeros(full_boards.shape[1], dtype=np.int64)
    for board in range(len(ways)):
        own = unchanged = 0
        for renaming in range(len(renamed_bits)):
            bits = 0
            for place in range(BOARD_SIZE):
                bits |= renamed_bits[renaming, full_boards[place, board]]
            own = own or bits
            unchanged += bits == own
            if bits > own:
                break
        else:
            ways[board] = len(renamed_bits) // unchanged
    return ways


class _Tiers(NamedTuple):
    """A board's holdings in tiers of equal strength, from 1 for the weakest. CLASH comes last."""

    strengths: Array
    of_strength: Array
    """All 0 between boards."""
    of_holding: Array
    holders: Array
    """By tier and card: the weight of the opponents who hold that card, in this tier or below."""

    @classmethod
    def empty(cls, weights: Array) -> "_Tiers":
        strengths, of_holding = np.empty((2, len(weights) + runouts.STRIDE), dtype=np.uint16)
        holders = np.empty((len(weights) + 1) * _SLOTS, dtype=weights.dtype)
        return cls(strengths, np.zeros(CLASH + 1, dtype=np.uint16), of_holding, holders)


@inner
def _sweep(strengths: Array, holes: Array, theirs: Array, tiers: _Tiers) -> int:
    """Fill in the `tiers`, and give the top one short of CLASH."""
    count, holders = _number_tiers(strengths, tiers), tiers.holders
    for slot in range(_SLOTS * (count + 1)):
        holders[slot] = 0
    ones, others = holes[0], holes[1]
    for holding in range(len(strengths)):
        tier, weight = tiers.of_strength[np.uint16(strengths[holding])], theirs[holding]
        tiers.of_holding[holding] = tier
        for card in (ones[holding], others[holding], np.uint8(_ANYONE)):
            holders[_slot(tier, card)] += weight
    top: int = count - (tiers.of_strength[CLASH] > 0)
    for slot in range(_SLOTS * top):
        holders[slot + _SLOTS] += holders[slot]
    for tier in range(count):
        tiers.of_strength[tiers.strengths[tier]] = 0
    return top


@inner
def _number_tiers(strengths: Array, tiers: _Tiers) -> int:
    """Number the strengths present. They are few, so counting the weaker beats sorting."""
    count = 0
    for holding in range(len(strengths)):
        strength = np.uint16(strengths[holding])
        if not tiers.of_strength[strength]:
            tiers.strengths[count], tiers.of_strength[strength] = strength, 1
            count += 1
    padded = count + -count % runouts.STRIDE
    tiers.strengths[count:padded] = CLASH
    for place in range(count):
        own, tier = tiers.strengths[place], np.uint16(1)
        for other in range(padded):
            tier = np.uint16(tier + (tiers.strengths[other] < own))
        tiers.of_strength[own] = tier
    return count


@inner
def _slot(tier: int, card: int | np.uint8) -> np.uint64:
    return np.uint64(_SLOTS * tier + card)


@inner
def _without(one: int, other: int, tier: int, holders: Array) -> int:
    """The opponents up to a tier who hold neither card, less any who holds both."""
    holding_either = holders[_slot(tier, one)] + holders[_slot(tier, other)]
    left: int = holders[_slot(tier, _ANYONE)] - holding_either
    return left


@loop
def _add_ranges(
    strengths: Array,
    holes: Array,
    mine: Array,
    theirs: Array,
    ways: Array,
    flops: Array,
    tiers: _Tiers,
    sums: Array,
) -> None:
    """Add each board's wins, ties and losses to the `sums` of its `flops`."""
    ones, others = holes[0], holes[1]
    for board in range(len(ways)):
        top = _sweep(strengths[board], holes, theirs, tiers)
        won = tied = lost = 0.0
        for holding in range(len(mine)):
            one, other, tier = ones[holding], others[holding], tiers.of_holding[holding]
            weight = mine[holding] * (tier <= top)
            beaten = _without(one, other, tier - 1, tiers.holders)
            matched = _without(one, other, tier, tiers.holders)
            won += weight * beaten
            tied += weight * (matched - beaten + theirs[holding])
            lost += weight * (_without(one, other, top, tiers.holders) - matched)
        for flop in flops[board]:
            for figure, deals in enumerate((won, tied, lost)):
                sums[flop, figure] += ways[board] * deals


@loop
def _add_points(
    strengths: Array,
    holes: Array,
    anyone: Array,
    ways: Array,
    flops: Array,
    tiers: _Tiers,
    sums: Array,
) -> None:
    """Add 2 for each opponent beaten and 1 for each tied, to the `sums` by flop and holding."""
    ones, others, points = holes[0], holes[1], np.empty(len(anyone), dtype=np.int32)
    for board in range(len(ways)):
        top, weight = _sweep(strengths[board], holes, anyone, tiers), ways[board]
        for holding in range(len(points)):
            one, other, tier = ones[holding], others[holding], tiers.of_holding[holding]
            points[holding] = 0
            if tier <= top:
                beaten = _without(one, other, tier - 1, tiers.holders)
                points[holding] = weight * (beaten + _without(one, other, tier, tiers.holders) + 1)
        for flop in flops[board]:
            own = sums[flop]
            for holding in range(len(points)):
                own[holding] += points[holding]


@loop
def _add_renamed(
    points: Array, flops: Array, renamings: Array, renamed: Array, sums: Array
) -> None:
    for row in range(len(points)):
        own, becomes = sums[flops[row]], renamed[renamings[row]]
        for holding in range(len(becomes)):
            own[becomes[holding]] += points[row, holding]
