"""Equity among weighted ranges: exact for two, and for more where that is quick; else sampled."""

from dataclasses import dataclass

import numpy as np

from pokertables.cards.card import Hand, Hands, as_hands
from pokertables.cards.ranges import Range
from pokertables.kernels import heads_up
from pokertables.kernels.equity import POT, boards_left, many_deals, one_deal, settle, stubs
from pokertables.kernels.rank_sets import Floats, cards_left
from pokertables.kernels.scorer import Scorer
from pokertables.kernels.shuffle import deal

SAMPLES = 400_000
# Each is a few seconds' work. They are counts, not times, so that every machine answers alike.
_MOST_PREFLOP_HANDS = 4_500
_MOST_HANDS_SCORED = 100_000_000
_MOST_SEATINGS = 3_000_000
_TRIES_AT_A_TIME = 20_000
_MOST_TRIES = 5_000_000
_NARROW = 150


@dataclass(frozen=True)
class Tally:
    deals: float
    """0 if the ranges cannot be dealt together."""
    totals: Floats
    """Wins, ties and parts of the pot (the first axis) of each player."""
    standard_errors: Floats | None = None


@dataclass(frozen=True)
class _Seat:
    holes: Hands
    weights: Floats

    @classmethod
    def of(cls, weights: Range) -> "_Seat":
        return cls(as_hands(*weights), np.array(list(weights.values())))


def tally(scorer: Scorer, ranges: list[Range], board: Hand, dead: Hand, seed: int) -> Tally:
    """The ranges hold no card of the board, and no dead one."""
    seats = [_Seat.of(weights) for weights in ranges]
    boards = boards_left(2 * len(seats) + len(board) + len(dead), len(board))
    if all(len(weights) == 1 for weights in ranges):
        weight = float(np.prod([seat.weights for seat in seats]))
        holes = [next(iter(weights)) for weights in ranges]
        weight *= len({face for hole in holes for face in hole}) == 2 * len(holes)
        return Tally(
            weight * boards,
            weight * one_deal(scorer, holes, board, dead) if weight else np.zeros(0),
        )
    if len(seats) == 2:
        return _two_ranges(scorer, seats[0], seats[1], board, dead, boards)
    hands = _MOST_PREFLOP_HANDS if len(board) < 3 else _MOST_HANDS_SCORED // boards
    if (seatings := _seatings(seats, min(hands // len(seats), _MOST_SEATINGS))) is None:
        return _sampled(scorer, seats, board, dead, np.random.default_rng(seed))
    seated, weights = seatings
    shared = np.broadcast_to(as_hands(board), (len(board), len(weights)))
    return Tally(weights.sum() * boards, many_deals(scorer, seated, shared, dead) @ weights)


def _two_ranges(
    scorer: Scorer, one: _Seat, other: _Seat, board: Hand, dead: Hand, boards: int
) -> Tally:
    left = cards_left(scorer.deck, board + dead)
    weights = np.outer(one.weights, other.weights) * heads_up.compatible(one.holes, other.holes)
    won, tied = (weights * heads_up.record(scorer, one.holes, other.holes, board, left)).sum(
        axis=(1, 2)
    )
    lost = max(weights.sum() * boards - won - tied, 0)
    parts = [(won + tied / 2) * POT, (lost + tied / 2) * POT]
    return Tally(weights.sum() * boards, np.array([[won, lost], [tied, tied], parts]))


def _seatings(seats: list[_Seat], most: int) -> tuple[Hands, Floats] | None:
    """Every way to seat the ranges together, with its weight; None if there are too many."""
    order = np.argsort([len(seat.weights) for seat in seats], kind="stable")
    holes, weights = np.zeros((0, 1), dtype=np.uint8), np.ones(1)
    for seat in (seats[place] for place in order):
        if len(weights) * len(seat.weights) > 4 * _MOST_SEATINGS:
            return None
        earlier, added = np.nonzero(heads_up.compatible(holes, seat.holes))
        holes = np.vstack([holes[:, earlier], seat.holes[:, added]])
        weights = weights[earlier] * seat.weights[added]
    if len(weights) > most:
        return None
    return holes.reshape(len(seats), 2, len(weights))[np.argsort(order)], weights


def _sampled(
    scorer: Scorer, seats: list[_Seat], board: Hand, dead: Hand, random: np.random.Generator
) -> Tally:
    results, weights = [], []
    for _ in range(_MOST_TRIES // _TRIES_AT_A_TIME):
        holes, weight = _random_seatings(seats, random)
        if len(weight):
            shared = np.broadcast_to(as_hands(board), (len(board), len(weight)))
            rest = deal(random, stubs(np.vstack([*holes, shared]), dead), 5 - len(board))
            results.append(
                settle(np.array([scorer.strengths(np.vstack([h, shared, rest])) for h in holes]))
            )
            weights.append(weight)
        if sum(map(len, weights)) >= SAMPLES:
            break
    if not weights:
        return Tally(0, np.zeros(0))
    result, weight = np.concatenate(results, axis=2), np.concatenate(weights)
    weight /= weight.sum()
    means = np.einsum("kpn,n->kp", result, weight)
    errors = np.sqrt((((result[2] - means[2][:, None]) * weight) ** 2).sum(axis=1)) / POT
    return Tally(len(weight), means * len(weight), errors)


def _random_seatings(seats: list[_Seat], random: np.random.Generator) -> tuple[Hands, Floats]:
    """Independent seatings, with the weights that make them a fair sample.

    A wide range is drawn blind, and a clash drops the seating. Narrow ones would clash nearly
    always, so they are drawn from what still fits, and weighed by how much of them that is.
    """
    holes = np.empty((len(seats), 2, _TRIES_AT_A_TIME), dtype=np.uint8)
    taken, weights = np.zeros(_TRIES_AT_A_TIME, dtype=np.int64), np.ones(_TRIES_AT_A_TIME)
    for place, seat in sorted(enumerate(seats), key=lambda seated: len(seated[1].weights)):
        bits, chances = heads_up.card_bits(seat.holes), seat.weights / seat.weights.sum()
        if len(bits) <= _NARROW:
            running = ((np.bitwise_and.outer(bits, taken) == 0) * chances[:, None]).cumsum(axis=0)
            chosen = (running > random.random(len(taken)) * running[-1]).argmax(axis=0)
            weights = weights * running[-1]
        else:
            chosen = random.choice(len(bits), len(taken), p=chances)
        holes[place] = seat.holes[:, chosen]
        fits = taken & bits[chosen] == 0
        holes, taken, weights = holes[:, :, fits], (taken | bits[chosen])[fits], weights[fits]
    return holes, weights
