"""Estimate an equity from random deals, weighted so that they are a fair sample."""

from collections.abc import Sequence

import numpy as np

from pokertables.cards.card import JOKER, HandArray
from pokertables.cards.games import BOARD_SIZE
from pokertables.kernels import pots
from pokertables.kernels.boards import Array
from pokertables.kernels.equity.seatings import credit
from pokertables.kernels.equity.spot import Rules, Seat, Spot, Tally, TooMuchWork
from pokertables.kernels.pots import PARTS, POT, RECORD
from pokertables.loops import inner, loop
from pokertables.parallel import in_parts

MOST_HOLDINGS = 20_000
"""The widest range that is sampled by holding. Each of more would get too few deals."""

_NARROW, _BLOCK = 150, 32
_TRIES_A_DEAL = 12
_SAMPLES_A_PART = 20_000


def sampled(spot: Spot, by_holding: bool, seed: int, samples: int) -> Tally:
    """Estimate a spot that would take too long to count."""
    if by_holding and max(len(seat.holes) for seat in spot.seats) > MOST_HOLDINGS:
        raise TooMuchWork
    chance = np.random.default_rng(seed)
    seeds = chance.integers(2**32, size=samples // _SAMPLES_A_PART).tolist()
    orders = [chance.permutation(len(seat.holes)) for seat in spot.seats]
    seats = [Seat(s.holes[at], s.weights[at]) for s, at in zip(spot.seats, orders, strict=True)]
    owners = spot.owners(by_holding)
    if by_holding:  # Each row goes back to its place before the shuffle.
        owners = np.concatenate([at + sum(map(len, orders[:n])) for n, at in enumerate(orders)])

    def add_up(part_seed: int) -> tuple[int, Array]:
        sums = np.zeros((2, owners.max() + 1, RECORD + 1))
        seated, weights, holes, full_boards = _sample(spot, seats, part_seed)
        if len(weights):
            records = _records(spot.rules, holes, full_boards)
            credit(seated, weights, records, 1, owners, sums[0])
            powers = (records[..., PARTS, None] / POT) ** np.arange(RECORD)
            credit(seated, weights**2, powers, 1, owners, sums[1])
        return len(weights), sums

    counts, parts = zip(*in_parts(add_up, seeds, "Sampling deals"), strict=True)
    sums, moments = np.sum(parts, axis=0)
    weights = sums[:, RECORD]
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = sums[:, PARTS] / POT / weights
        spread = moments[:, 2] - 2 * mean * moments[:, 1] + mean**2 * moments[:, 0]
        errors = np.sqrt(spread.clip(0)) / weights
    scale = sum(counts) * len(spot.seats) / weights.sum() if sum(counts) else 0
    return Tally(weights * scale, sums[:, :RECORD] * scale, errors)


def _records(rules: Rules, holes: HandArray, boards: HandArray) -> Array:
    """Play out the deals. The records are by deal and player."""
    must_play = rules.game.must_play
    halves = np.array([[s.on_boards(h, boards, must_play) for h in holes] for s in rules.scorers])
    seatings = np.arange(halves[0].size).reshape(len(holes), -1).T.copy()
    return pots.records(halves.reshape(len(halves), -1, 1), seatings, np.ones(1, dtype=np.int16))


def _sample(
    spot: Spot, seats: Sequence[Seat], seed: int
) -> tuple[Array, Array, HandArray, HandArray]:
    """Deal one part of a sample, and give the seatings, weights, hole cards and boards.

    A player with no range counts as having one holding.
    """
    size, ranged = seats[0].holes.shape[1], [seat for seat in seats if len(seat.holes)]
    counts = np.array([len(seat.holes) for seat in seats])
    chosen, weights, drawn = _deal(
        np.concatenate([seat.bits for seat in seats]),
        np.concatenate([np.empty(0), *(s.weights.cumsum() / s.weights.sum() for s in ranged)]),
        np.append(0, counts.cumsum()),
        np.argsort(counts, kind="stable"),
        spot.live,
        size * (len(seats) - len(ranged)) + BOARD_SIZE - len(spot.board),
        _SAMPLES_A_PART,
        seed,
    )
    holes = []
    for seat, holdings in zip(seats, chosen.T, strict=True):
        holes.append(seat.holes[holdings].T if len(seat.holes) else drawn[:size])
        drawn = drawn if len(seat.holes) else drawn[size:]
    shared = np.repeat(np.array(spot.board, dtype=np.uint8)[:, None], len(weights), axis=1)
    firsts = counts.clip(1).cumsum() - counts.clip(1)
    return chosen + firsts, weights, np.array(holes, dtype=np.uint8), np.vstack([shared, drawn])


@loop
def _deal(
    bits: Array,
    running: Array,
    starts: Array,
    order: Array,
    live: int,
    cards: int,
    wanted: int,
    seed: int,
) -> tuple[Array, Array, Array]:
    """Draw each player's holding, narrowest range first, and then so many more `cards`."""
    np.random.seed(seed)
    chosen, weights = np.zeros((wanted, len(order)), dtype=np.int64), np.empty(wanted)
    drawn, dealt = np.empty((cards, wanted), dtype=np.uint8), 0
    for _ in range(_TRIES_A_DEAL * wanted):
        left, weight = live, 1.0
        for player in order:
            start, stop = starts[player], starts[player + 1]
            if start < stop:
                holding, share = _draw(bits[start:stop], running[start:stop], left)
                chosen[dealt, player], left = holding, left & ~bits[start + holding]
                weight *= share
        if weight == 0:
            continue
        for place in range(cards):
            card = np.random.randint(0, JOKER)
            while left >> card & 1 == 0:
                card = np.random.randint(0, JOKER)
            drawn[place, dealt], left = card, left & ~(1 << card)
        weights[dealt] = weight
        dealt += 1
        if dealt == wanted:
            break
    return chosen[:dealt], weights[:dealt], drawn[:, :dealt]


@inner
def _draw(bits: Array, running: Array, left: int) -> tuple[int, float]:
    """Draw a holding that the cards `left` allow, and give what it makes the deal weigh.

    A blind draw would often clash. So it is drawn from those that fit, by the `running` total of
    the chances, and weighed by their share. A wide range, which is shuffled, offers only a block.
    """
    block = range(len(bits))
    if len(bits) > _NARROW:
        first = int(np.searchsorted(running[:-1], np.random.random())) // _BLOCK * _BLOCK
        block = range(first, min(first + _BLOCK, len(bits)))
    share = 0.0
    start = before = running[block.start - 1] if block.start else 0.0
    for holding in block:
        share += (running[holding] - before) * (bits[holding] & ~left == 0)
        before = running[holding]
    luck, whole, before = share * np.random.random(), before - start, start
    for holding in block:
        luck -= (running[holding] - before) * (bits[holding] & ~left == 0)
        before = running[holding]
        if luck < 0:
            return holding, share / whole
    return 0, 0.0
