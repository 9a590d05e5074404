"""Equity among weighted ranges: counted where that takes seconds, and else sampled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import comb

import numpy as np

from pokertables.cards.card import BLANK, JOKER, Hand, HandArray
from pokertables.cards.games import FLOP_SIZE
from pokertables.kernels import boards
from pokertables.kernels.boards import Array
from pokertables.kernels.equity import known_hands, runouts, sampling
from pokertables.kernels.equity.known_hands import Rules
from pokertables.kernels.equity.seatings import Seat, Seatings, credit
from pokertables.kernels.pots import PARTS, POT, RECORD
from pokertables.kernels.preflop import MOST_SHARING_PLAYERS, TERMS, Preflop
from pokertables.kernels.rank_sets import combinations
from pokertables.parallel import CORES, in_parts

SAMPLES = 400_000
_SAMPLES_A_PART = 20_000

# Work is reckoned from counts, in rough nanoseconds of one core, so every machine answers alike.
MOST_WORK = 30e9
_WORK_OF_A_TERM = 20_000
_WORK_OF_A_PART = 500_000
_MOST_PARTS = 400
_EFFORT_FOR_A_CARD = 0.05

Counter = Callable[[Array], Array]
"""From seatings to their records."""


@dataclass(frozen=True)
class Tally:
    """A row for each player, or for each holding of each. All are 0 if nothing can be dealt."""

    deals: Array
    records: Array
    standard_errors: Array | None = None
    """Of the equity, if the deals were sampled."""


@dataclass(frozen=True)
class Spot:
    """The seats' ranges hold no card of the board, and no dead one."""

    rules: Rules
    seats: Sequence[Seat]
    board: Hand
    dead: Hand

    @property
    def hole_size(self) -> int:
        return int(self.seats[0].holes.shape[1])

    @property
    def boards_left(self) -> int:
        held = len(self.seats) * self.hole_size
        return self.rules.boards_left(len(self.board), held + len(self.dead))

    @property
    def live(self) -> int:
        return boards.live_bits(self.rules.deck, self.board + self.dead)

    def after(self, card: int) -> "Spot | None":
        """With one more card on the board, if that leaves everyone a holding."""
        kept = [(seat.holes != card).all(axis=1) for seat in self.seats]
        if not self.live >> card & 1 or any(len(each) and not each.any() for each in kept):
            return None
        seats = [Seat(s.holes[k], s.weights[k]) for s, k in zip(self.seats, kept, strict=True)]
        return replace(self, seats=seats, board=(*self.board, card))

    def owners(self, by_holding: bool) -> Array:
        """For each holding, the row of the tally that it adds to."""
        sizes = [max(len(seat.holes), 1) for seat in self.seats]
        return np.arange(sum(sizes)) if by_holding else np.arange(len(sizes)).repeat(sizes)


def tally(spot: Spot, seed: int, *, by_holding: bool = False, effort: float = 1) -> Tally:
    """`effort` scales the most work that is counted, and the size of a sample."""
    if all(len(seat.holes) == 1 for seat in spot.seats):
        return _of_known_hands(spot)
    counted = _counted(spot, by_holding, effort * MOST_WORK)
    return counted or _sampled(spot, by_holding, seed, int(effort * SAMPLES))


def by_next_card(spot: Spot, seed: int) -> tuple[list[int], Tally]:
    """The cards that can come next, highest first, and a row for each player and card."""
    spots = {card: spot.after(card) for card in reversed(spot.rules.deck.cards)}
    possible = {card: after for card, after in spots.items() if after}
    if not possible:
        return [], Tally(np.zeros(0), np.zeros((0, RECORD)))
    tallies = in_parts(
        lambda after: tally(after, seed, effort=_EFFORT_FOR_A_CARD),
        list(possible.values()),
        "Counting each next card",
        cores=1,
    )
    deals, records = zip(*((each.deals, each.records) for each in tallies), strict=True)
    errors = [each.standard_errors for each in tallies]
    padded = [np.zeros(len(spot.seats)) if each is None else each for each in errors]
    return list(possible), Tally(
        np.stack(deals, axis=1).ravel(),
        np.stack(records, axis=1).reshape(-1, RECORD),
        None if all(each is None for each in errors) else np.stack(padded, axis=1).ravel(),
    )


def of_known_deals(rules: Rules, holes: HandArray, shared: HandArray, in_pot: Array) -> Tally:
    """By player and row, and NaN for a player who is not in the pot: their cards are dead.

    `holes` is by player, place and row, `shared` by place and row, and `in_pot` by player and
    row. A place that holds no card may stand anywhere.
    """
    deals = np.full(in_pot.shape, np.nan)
    records = np.full((*deals.shape, RECORD), np.nan)
    holes, shared = np.sort(holes.clip(max=BLANK), axis=1), np.sort(shared.clip(max=BLANK), axis=0)
    dead = ((holes < JOKER) & ~in_pot[:, None]) * 1 << holes
    seats = np.argsort(~in_pot, axis=0, kind="stable")  # Those in the pot come first.
    holes = np.take_along_axis(holes, seats[:, None], axis=0)
    sizes = [each.sum(axis=0) for each in (in_pot, holes[0] < JOKER, shared < JOKER)]
    shapes = np.array([*sizes, dead.sum(axis=(0, 1))]).T
    for players, size, on_board, gone in np.unique(shapes[sizes[0] > 0], axis=0).tolist():
        rows = np.flatnonzero((shapes == (players, size, on_board, gone)).all(axis=1))
        cards = np.vstack([*holes[:players, :size, rows], shared[:on_board, rows]])
        # A log repeats a deal on every action.
        different, place_of = np.unique(cards.T.astype(np.int64), axis=0, return_inverse=True)
        held, board = (part.copy() for part in np.hsplit(different, [players * size]))
        buried = tuple(card for card in range(JOKER) if gone >> card & 1)
        found = known_hands.records(rules, held.reshape(-1, players, size), board, buried)
        records[seats[:players, rows], rows] = found[place_of].swapaxes(0, 1)
        deals[seats[:players, rows], rows] = rules.boards_left(
            on_board, players * size + len(buried)
        )
    return Tally(deals, records)


def _of_known_hands(spot: Spot) -> Tally:
    holes, players = np.concatenate([seat.holes for seat in spot.seats]), len(spot.seats)
    if len(set(holes.flat)) < holes.size:
        return Tally(np.zeros(players), np.zeros((players, RECORD)))
    weight = np.prod([seat.weights for seat in spot.seats])
    [records] = _as_known_hands(spot, holes)(np.arange(players)[None])
    return Tally(np.full(players, weight * spot.boards_left), weight * records)


def _as_known_hands(spot: Spot, holes: Array) -> Counter:
    board = np.array([spot.board], dtype=np.int64)
    return lambda seatings: known_hands.records(
        spot.rules, holes[seatings], board.repeat(len(seatings), axis=0), spot.dead
    )


def _counted(spot: Spot, by_holding: bool, most_work: float) -> Tally | None:
    """None if it would take too long."""
    each = _work_of_a_seating(spot)
    if not all(len(seat.holes) for seat in spot.seats):
        known = {card for seat in spot.seats for card in seat.holes.flat}
        left = np.array([c for c in spot.rules.deck.cards if spot.live >> c & 1 and c not in known])
        if comb(len(left), spot.hole_size) * each > most_work / 10:
            return None
        holes = left[combinations(spot.hole_size, len(left)).T]
        anything = Seat(holes, np.ones(len(holes)))
        spot = replace(spot, seats=[s if len(s.holes) else anything for s in spot.seats])
    seatings = Seatings.of(spot.seats)
    if seatings is None or seatings.tries > most_work:
        return None
    if (work := seatings.tries + seatings.estimate() * each) > most_work:
        return None
    parts = seatings.parts(min(CORES * int(work / _WORK_OF_A_PART / CORES) or 1, _MOST_PARTS))
    if (count := _counter(spot, seatings, parts, most_work)) is None:
        return None
    owners = spot.owners(by_holding)

    def add_up(part: range) -> Array:
        sums = np.zeros((owners[-1] + 1, RECORD + 1))
        for seated, weights in seatings.batches(part):
            credit(seated, weights, count(seated), spot.boards_left, owners, sums)
        return sums

    sums = sum(in_parts(add_up, parts, "Counting the deals"), add_up(range(0)))
    sums = seatings.in_every_order(sums, owners)
    return Tally(sums[:, RECORD], sums[:, :RECORD])


def _work_of_a_seating(spot: Spot) -> float:
    players, game = len(spot.seats), spot.rules.game
    if game.must_play:
        picks = comb(spot.hole_size, game.must_play) * len(game.rankings)
        return players * min(spot.boards_left * picks * 30, 2e6)
    if len(spot.board) >= FLOP_SIZE:
        return players * (15 + spot.boards_left / (4 if players > 2 else 16))
    return 20 * players**2 if players <= MOST_SHARING_PLAYERS else TERMS * _WORK_OF_A_TERM * players


def _counter(
    spot: Spot, seatings: Seatings, parts: list[range], most_work: float
) -> Counter | None:
    holes, players = np.concatenate([seat.holes for seat in spot.seats]), len(spot.seats)
    scorer = spot.rules.scorers[0]
    if spot.rules.game.must_play:
        return _as_known_hands(spot, holes)
    if len(spot.board) >= FLOP_SIZE:
        strengths = runouts.strengths_on(
            boards.groups(), boards.lookups(scorer), holes, np.array(spot.board), spot.live
        )
        return lambda seated: runouts.seating_records(strengths, seated)
    preflop = Preflop(scorer, holes, spot.board, spot.dead)
    if players > MOST_SHARING_PLAYERS:
        return preflop.records
    terms: set[int] = set()
    most_terms = most_work / (_WORK_OF_A_TERM * players)

    def note_terms(part: range) -> None:
        for seated, _ in seatings.batches(part) if len(terms) <= most_terms else ():
            terms.update(preflop.terms(seated).tolist())

    in_parts(note_terms, parts, "Listing the deals")
    return preflop.sharing(terms, players) if len(terms) <= most_terms else None


def _sampled(spot: Spot, by_holding: bool, seed: int, samples: int) -> Tally:
    owners = spot.owners(by_holding)

    def add_up(part_seed: int) -> tuple[int, Array]:
        sums = np.zeros((2, owners[-1] + 1, RECORD + 1))
        seated, weights, holes, full_boards = sampling.sample(
            spot.seats, spot.board, spot.live, _SAMPLES_A_PART, part_seed
        )
        if len(weights):
            records = spot.rules.settle(holes, full_boards, np.arange(len(weights)))
            credit(seated, weights, records, 1, owners, sums[0])
            powers = (records[..., PARTS, None] / POT) ** np.arange(RECORD)
            credit(seated, weights**2, powers, 1, owners, sums[1])
        return len(weights), sums

    seeds = np.random.default_rng(seed).integers(2**32, size=samples // _SAMPLES_A_PART).tolist()
    counts, parts = zip(*in_parts(add_up, seeds, "Sampling deals"), strict=True)
    sums, moments = np.sum(parts, axis=0)
    weights = sums[:, RECORD]
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = sums[:, PARTS] / POT / weights
        spread = moments[:, 2] - 2 * mean * moments[:, 1] + mean**2 * moments[:, 0]
        errors = np.sqrt(spread.clip(0)) / weights
    scale = sum(counts) * len(spot.seats) / weights.sum() if sum(counts) else 0
    return Tally(weights * scale, sums[:, :RECORD] * scale, errors)
