"""The ways to give each player a holding from their range, with no card in two hands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

import numpy as np

from pokertables.kernels.boards import Array
from pokertables.kernels.compiler import loop
from pokertables.kernels.pots import RECORD

_MOST_TRIED_FOR_A_HALF = 30_000_000
_MOST_IN_A_HALF = 3_000_000
_TRIED_AT_A_TIME = 30_000
_TRIED_FOR_AN_ESTIMATE = 300_000


@dataclass(frozen=True)
class Seat:
    holes: Array
    """A row a holding. With no rows, the player gets that many cards at random."""
    weights: Array

    @property
    def bits(self) -> Array:
        bits: Array = (1 << self.holes).sum(axis=1)
        return bits


class Half(NamedTuple):
    """The seatings of some of the players. The other players' holdings stand as 0."""

    holdings: Array
    bits: Array
    weights: Array


@dataclass(frozen=True)
class Seatings:
    """All are too many to hold, so those of two halves of the table are paired as needed.

    A seating is a row that gives each player a holding, numbered through all the seats.
    """

    left: Half
    right: Half

    @classmethod
    def of(cls, seats: Sequence[Seat]) -> "Seatings | None":
        """None if even a half is too many."""
        sides: list[list[int]] = [[], []]
        for player in sorted(range(len(seats)), key=lambda p: -len(seats[p].holes)):
            min(sides, key=lambda side: prod(len(seats[p].holes) for p in side)).append(player)
        one, other = (_half(seats, side) for side in sides)
        if one is None or other is None:
            return None
        return cls(*sorted([one, other], key=lambda half: -len(half.bits)))

    @property
    def tries(self) -> int:
        return len(self.left.bits) * len(self.right.bits)

    def estimate(self) -> float:
        """About how many there are, from evenly spaced rows of the left half."""
        spaced = self.left.bits[:: 1 + self.tries // _TRIED_FOR_AN_ESTIMATE]
        fitting = np.count_nonzero(np.bitwise_and.outer(spaced, self.right.bits) == 0)
        return fitting * len(self.left.bits) / max(len(spaced), 1)

    def parts(self, count: int) -> list[range]:
        """Up to that many sets of rows of the left half, which take about equally long."""
        rows = len(self.left.bits)
        return [range(first, rows, count) for first in range(min(count, rows))]

    def batches(self, part: range) -> Iterator[tuple[Array, Array]]:
        """A part's seatings, and their weights."""
        step = 1 + _TRIED_AT_A_TIME // max(len(self.right.bits), 1)
        for start in range(0, len(part), step):
            rows = part[start : start + step]
            seatings, weights = _pair(
                self.left, np.arange(rows.start, rows.stop, rows.step), self.right
            )
            if len(weights):
                yield seatings, weights


def _half(seats: Sequence[Seat], players: list[int]) -> Half | None:
    half = Half(np.zeros((1, len(seats)), dtype=np.int32), np.zeros(1, dtype=np.int64), np.ones(1))
    for player in reversed(players):
        seat, first = seats[player], sum(len(seat.holes) for seat in seats[:player])
        if len(half.bits) * len(seat.holes) > _MOST_TRIED_FOR_A_HALF:
            return None
        earlier, added = np.nonzero(np.bitwise_and.outer(half.bits, bits := seat.bits) == 0)
        if len(added) > _MOST_IN_A_HALF:
            return None
        weights = half.weights[earlier] * seat.weights[added]
        half = Half(half.holdings[earlier], half.bits[earlier] | bits[added], weights)
        half.holdings[:, player] = first + added
    return half


@loop
def _pair(left: Half, rows: Array, right: Half) -> tuple[Array, Array]:
    players = left.holdings.shape[1]
    weights = np.empty(len(rows) * len(right.bits))
    seatings, found = np.empty((len(weights), players), dtype=np.int64), 0
    for one in rows:
        for other in range(len(right.bits)):
            if left.bits[one] & right.bits[other] == 0:
                for player in range(players):
                    seatings[found, player] = (
                        left.holdings[one, player] + right.holdings[other, player]
                    )
                weights[found] = left.weights[one] * right.weights[other]
                found += 1
    return seatings[:found], weights[:found]


@loop
def credit(
    seatings: Array, weights: Array, records: Array, boards: int, owners: Array, sums: Array
) -> None:
    """Add each player's weighted record, and then their deals, to the `sums` of their holding."""
    for seating, weight in enumerate(weights):
        for player in range(seatings.shape[1]):
            owner = owners[seatings[seating, player]]
            for figure in range(RECORD):
                sums[owner, figure] += weight * records[seating, player, figure]
            sums[owner, RECORD] += weight * boards
