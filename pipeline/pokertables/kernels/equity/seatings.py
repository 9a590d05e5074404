"""The ways to give each player a holding from their range, with no card in two hands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from pokertables.kernels.boards import Array
from pokertables.kernels.equity.spot import Seat, TooMuchWork
from pokertables.kernels.pots import RECORD
from pokertables.loops import loop

_MOST_TRIED_FOR_A_HALF = 30_000_000
_MOST_IN_A_HALF = 3_000_000
_TRIED_AT_A_TIME = 30_000
_ROWS_FOR_AN_ESTIMATE = 500


class Half(NamedTuple):
    """The seatings of some of the players. The other players' holdings stand as 0."""

    holdings: Array
    bits: Array
    weights: Array


@dataclass(frozen=True)
class Seatings:
    """Every seating of some ranges: a row that gives each player a holding, by its number.

    All are too many to hold, so those of two halves of the table are paired as needed. Holdings
    are numbered through all the seats. Players with the same range are twins. They take the first
    twin's numbers, and only in rising order.
    """

    left: Half
    right: Half
    twins: Array
    """For each player, the first with the same range."""
    sizes: list[int]

    @classmethod
    def of(cls, seats: Sequence[Seat]) -> "Seatings":
        ranges = [(seat.holes.tobytes(), seat.weights.tobytes()) for seat in seats]
        twins, sizes = list(map(ranges.index, ranges)), [len(seat.holes) for seat in seats]
        sides: list[list[int]] = [[], []]
        for player in sorted(range(len(seats)), key=lambda p: -sizes[p]):
            min(sides, key=lambda side: (prod(sizes[p] for p in side), len(side))).append(player)
        one, other = (_half(seats, twins, side[::-1]) for side in sides)
        left, right = (one, other) if len(one.bits) > len(other.bits) else (other, one)
        return cls(left, right, np.array(twins), sizes)

    @property
    def tries(self) -> int:
        return len(self.left.bits) * len(self.right.bits)

    def estimate(self) -> float:
        """Estimate how many there are, from the same random rows of each half every time."""
        chance, sizes = np.random.default_rng(0), (len(self.left.bits), len(self.right.bits))
        rows, others = (chance.choice(n, min(n, _ROWS_FOR_AN_ESTIMATE), False) for n in sizes)
        _, weights = _pair(self.left, rows, Half(*(a[others] for a in self.right)), self.twins)
        return len(weights) * self.tries / max(len(rows) * len(others), 1)

    def parts(self, count: int) -> list[range]:
        """Share out the work: up to that many sets of the left half's rows, about equally long."""
        rows = len(self.left.bits)
        return [range(first, rows, count) for first in range(min(count, rows))]

    def batches(self, part: range) -> Iterator[tuple[Array, Array]]:
        """A part's seatings, and their weights."""
        step = 1 + _TRIED_AT_A_TIME // max(len(self.right.bits), 1)
        for start in range(0, len(part), step):
            rows = np.array(part[start : start + step])
            seatings, weights = _pair(self.left, rows, self.right, self.twins)
            if len(weights):
                yield seatings, weights

    def in_every_order(self, sums: Array, owners: Array) -> Array:
        """Give each twin its sums over all their orders, from what the first was credited."""
        twins, sizes = self.twins.tolist(), self.sizes
        if len(set(twins)) == len(twins):
            return sums
        orders = prod(factorial(twins.count(first)) for first in set(twins))
        whole = np.empty_like(sums)
        for player, first in enumerate(twins):
            own, credited = (owners[sum(sizes[:p]) :][: sizes[p]] for p in (player, first))
            whole[own] = sums[credited] * (orders // twins.count(first))
        return whole


def _half(seats: Sequence[Seat], twins: list[int], players: list[int]) -> Half:
    """List the seatings of some of the players, or raise TooMuchWork."""

    def numbers_of(player: int) -> Array:
        first = sum(len(seat.holes) for seat in seats[: twins[player]])
        return np.arange(first, first + len(seats[player].holes))

    seat = seats[players[0]]
    half = Half(np.zeros((len(seat.holes), len(seats)), dtype=np.int32), seat.bits, seat.weights)
    half.holdings[:, players[0]] = numbers_of(players[0])
    for place, player in enumerate(players[1:], 1):
        seat = seats[player]
        if len(half.bits) * len(seat.holes) > _MOST_TRIED_FOR_A_HALF:
            raise TooMuchWork
        numbers, bits = numbers_of(player), seat.bits
        fits = half.bits[:, None] & bits == 0
        for twin in (other for other in players[:place] if twins[other] == twins[player]):
            fits &= (half.holdings[:, twin, None] < numbers) == (twin < player)
        earlier, added = np.nonzero(fits)
        if len(added) > _MOST_IN_A_HALF:
            raise TooMuchWork
        weights = half.weights[earlier] * seat.weights[added]
        half = Half(half.holdings[earlier], half.bits[earlier] | bits[added], weights)
        half.holdings[:, player] = numbers[added]
    return half


@loop
def _pair(left: Half, rows: Array, right: Half, twins: Array) -> tuple[Array, Array]:
    """Join some `rows` of one half to all of the other that fit. Give those, and their weights."""
    weights = np.empty(len(rows) * len(right.bits))
    seatings, found = np.empty((len(weights), len(twins)), dtype=np.int64), 0
    highest = np.empty(len(twins), dtype=np.int64)
    has_twins = (twins != np.arange(len(twins))).any()
    for one in rows:
        taken, held = left.bits[one], left.holdings[one]
        for other in range(len(right.bits)):
            if taken & right.bits[other]:
                continue
            seating, is_rising = seatings[np.uint64(found)], True
            for player in range(len(twins)):
                seating[player] = held[player] + right.holdings[other, player]
            for player in range(len(twins) if has_twins else 0):
                first = twins[player]
                is_rising &= player == first or seating[player] > highest[first]
                highest[first] = seating[player]
            weights[found] = left.weights[one] * right.weights[other]
            found += is_rising
    return seatings[:found], weights[:found]


@loop
def credit(
    seatings: Array, weights: Array, records: Array, boards: int, owners: Array, sums: Array
) -> None:
    """Add each player's weighted record, and then their deals, to the `sums` of their holding."""
    for seating, weight in enumerate(weights):
        for player in range(seatings.shape[1]):
            owner = np.uint64(owners[np.uint64(seatings[seating, player])])
            for figure in range(RECORD):
                sums[owner, figure] += weight * records[seating, player, figure]
            sums[owner, RECORD] += weight * boards
