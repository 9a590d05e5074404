"""The ways to count an equity, and the choice among them. What would take too long is sampled."""

from collections.abc import Callable, Iterable, Sequence
from math import comb, fsum, inf
from typing import NamedTuple

import numpy as np

from pokertables.cards.card import BLANK, JOKER, HandArray
from pokertables.cards.games import BOARD_SIZE, FLOP_SIZE
from pokertables.kernels import pots, rank_sets
from pokertables.kernels.boards import Array, live_bits
from pokertables.kernels.equity import omaha_sweep, runouts, sampling, terms
from pokertables.kernels.equity.seatings import Seatings, credit
from pokertables.kernels.equity.spot import Counter, Pool, Rules, Spot, Tally, TooMuchWork
from pokertables.kernels.pots import RECORD
from pokertables.loops import is_worth_compiling
from pokertables.parallel import CORES, in_parts, spans

SAMPLES = 400_000

# Work is reckoned from counts, in rough nanoseconds of one core, so every machine answers alike.
MOST_WORK = 30e9
_MOST_OMAHA_WORK = 3e9  # Its ranges are so wide that most questions would come near the limit.
_WORK_OF_A_PART = 500_000
_MOST_PARTS = 400
_EFFORT_FOR_A_CARD = 0.05
_HANDS_LIKE_A_DEAL = 150
"""About as many uncompiled hands as take the time of one deal counted without Numba."""


class AllAtOnce(NamedTuple):
    """A method that counts a whole spot in one go, and is never too slow."""

    applies: Callable[[Spot, bool], bool]
    tally: Callable[[Spot, bool], Tally]
    """Both are told whether each holding needs a row."""


class BySeating(NamedTuple):
    """A method that counts each way to give every player a holding."""

    applies: Callable[[Pool], bool]
    cost: Callable[[Pool], float]
    """The work for one player of one seating."""
    counter: Callable[[Pool, Sequence[Iterable[Array]], float], Counter]
    """It is told the seatings that will come, in parts, and the most work that it may do."""


def _is_heads_up(spot: Spot, hole_size: int, *, has_flop: bool = True) -> bool:
    are_two = [seat.holes.shape[1] for seat in spot.seats] == [hole_size] * 2
    return are_two and not spot.rules.game.is_split and has_flop == (len(spot.board) >= FLOP_SIZE)


def _is_ranked(spot: Spot, by_holding: bool) -> bool:
    has_random = not all(len(seat.holes) for seat in spot.seats)
    is_whole_deck = spot.live.bit_count() == JOKER
    return _is_heads_up(spot, 4, has_flop=False) and has_random and is_whole_deck and not by_holding


def _cost_of_omaha(pool: Pool) -> float:
    """It is set high, since each seating may bring holdings of its own, whose rows are all kept."""
    picks = comb(pool.holes.shape[2], 2) * len(pool.rules.game.rankings)
    return min(30 * picks * pool.runouts, 2e6)


def _from_ranking(spot: Spot, _by_holding: bool) -> Tally:
    """Read an Omaha range's record against a random hand, before any card is seen."""
    assert spot.rules.against_random
    turn = 1 if len(spot.seats[0].holes) else -1
    mine = spot.with_random_hands_listed().seats[::turn][0]
    each = spot.rules.against_random(mine.holes) * mine.weights
    return Tally.of_both(np.array(list(map(fsum, each)))[::turn])


def _of_known_hands(spot: Spot, _by_holding: bool) -> Tally:
    """Count one seating. The first few in Hold'em go as `odds` counts, which needs no Numba."""
    pool = spot.pool()
    if len(set(pool.holes.flat)) < pool.holes.size:
        return Tally(np.zeros(pool.players), np.zeros((pool.players, RECORD)))
    if spot.rules.game.must_play or is_worth_compiling(_HANDS_LIKE_A_DEAL):
        [records] = _seated_in_order(pool)
    else:
        records = _by_rank_sets(spot)
    weight = np.prod([seat.weights for seat in spot.seats])
    return Tally(np.full(pool.players, weight * pool.runouts), weight * records)


def _by_rank_sets(spot: Spot) -> Array:
    holes = [tuple(seat.holes[0].tolist()) for seat in spot.seats]
    left = rank_sets.cards_left(spot.rules.deck, sum(holes, spot.board + spot.dead))
    hands, to_come = [hole + spot.board for hole in holes], BOARD_SIZE - len(spot.board)
    return pots.record_uncompiled(*rank_sets.outcomes(spot.rules.scorers[0], hands, left, to_come))


METHODS: list[AllAtOnce | BySeating] = [
    AllAtOnce(lambda spot, _: all(len(seat.holes) == 1 for seat in spot.seats), _of_known_hands),
    AllAtOnce(_is_ranked, _from_ranking),
    AllAtOnce(lambda spot, _: _is_heads_up(spot, 4), omaha_sweep.two_ranges),
    AllAtOnce(lambda spot, _: _is_heads_up(spot, 2), runouts.two_ranges),
    BySeating(
        applies=lambda pool: bool(pool.rules.game.must_play) and pool.has_flop,
        cost=_cost_of_omaha,
        counter=runouts.of_those_seated,
    ),
    BySeating(
        applies=lambda pool: bool(pool.rules.game.must_play),
        cost=_cost_of_omaha,
        counter=lambda pool, *_: terms.apart(pool),
    ),
    BySeating(
        applies=lambda pool: pool.has_flop,
        cost=lambda pool: 15 + pool.runouts / 4,
        counter=lambda pool, *_: runouts.counter(pool),
    ),
    BySeating(applies=lambda _: True, cost=lambda pool: 20 * pool.players, counter=terms.shared),
]
"""The first that applies is used."""


def _by_seating(pool: Pool) -> BySeating:
    return next(each for each in METHODS if isinstance(each, BySeating) and each.applies(pool))


def tally(spot: Spot, seed: int, *, by_holding: bool = False, effort: float = 1) -> Tally:
    """Count a spot, or sample it. `effort` scales the most work to count, and a sample's size."""
    for method in METHODS:
        if isinstance(method, AllAtOnce) and method.applies(spot, by_holding):
            return method.tally(spot, by_holding)
    most_work = _MOST_OMAHA_WORK if spot.rules.game.must_play else MOST_WORK
    try:
        return _of_seatings(spot, by_holding, effort * most_work)
    except TooMuchWork:
        return sampling.sampled(spot, by_holding, seed, int(effort * SAMPLES))


def by_next_card(spot: Spot, seed: int) -> tuple[list[int], Tally]:
    """Count a spot after each card that can come: those cards, and a row a player and card."""

    def count(card: int) -> Tally | None:
        after = spot.after(card)
        return tally(after, seed, effort=_EFFORT_FOR_A_CARD) if after else None

    cards = spot.rules.deck.cards[::-1]
    counted = in_parts(count, cards, "Counting each next card", cores=1)
    tallies = {card: each for card, each in zip(cards, counted, strict=True) if each}
    if not tallies:
        return [], Tally(np.zeros(0), np.zeros((0, RECORD)))
    deals, records = zip(*((each.deals, each.records) for each in tallies.values()), strict=True)
    errors = [each.standard_errors for each in tallies.values()]
    padded = [np.zeros(len(spot.seats)) if each is None else each for each in errors]
    return list(tallies), Tally(
        np.stack(deals, axis=1).ravel(),
        np.stack(records, axis=1).reshape(-1, RECORD),
        None if all(each is None for each in errors) else np.stack(padded, axis=1).ravel(),
    )


def of_known_deals(rules: Rules, holes: HandArray, boards: HandArray, in_pot: Array) -> Tally:
    """Count many deals of known cards together. The tally is by player and row.

    A player who is not in the pot gets NaN, and their cards are dead.
    `holes` is by player, place and row, `boards` by place and row, and `in_pot` by player and
    row. A place that holds no card may stand anywhere.
    """
    deals = np.full(in_pot.shape, np.nan)
    records = np.full((*deals.shape, RECORD), np.nan)
    holes, boards = np.sort(holes.clip(max=BLANK), axis=1), np.sort(boards.clip(max=BLANK), axis=0)
    dead = _bits(np.concatenate(np.where(in_pot[:, None], BLANK, holes)))
    live = live_bits(rules.deck, ()) & ~dead & ~_bits(boards)
    seats = np.argsort(~in_pot, axis=0, kind="stable")  # Those in the pot come first.
    holes = np.take_along_axis(holes, seats[:, None], axis=0)
    sizes = [each.sum(axis=0) for each in (in_pot, holes[0] < JOKER, boards < JOKER)]
    for rows in _alike(*sizes, np.bitwise_count(dead)):
        players, size, on_board = (int(each[rows[0]]) for each in sizes)
        if not players:
            continue
        held = holes[:players, :size, rows].astype(np.int64)
        # A log repeats a deal on every action.
        firsts, place_of = _numbered(*map(_bits, held), dead[rows], live[rows])
        shared = boards[:on_board, rows].T.astype(np.int64)
        pool = Pool(rules, players, held.transpose(2, 0, 1), shared, live[rows])[firsts]
        records[seats[:players, rows], rows] = _of_boards(pool)[place_of].swapaxes(0, 1)
        deals[seats[:players, rows], rows] = pool.runouts
    return Tally(deals, records)


def _bits(cards: Array) -> Array:
    bits: Array = ((cards < JOKER).astype(np.int64) << cards).sum(axis=0)
    return bits


def _numbered(*columns: Array) -> tuple[Array, Array]:
    """Find the rows that are equal: give one of each kind, and each row's kind."""
    order = np.lexsort(columns)
    is_first = np.diff(np.array(columns)[:, order], prepend=-1).any(axis=0)
    return order[is_first], (is_first.cumsum() - 1)[order.argsort()]


def _alike(*columns: Array) -> list[Array]:
    """Group the rows that are equal."""
    _, kinds = _numbered(*columns)
    return np.split(kinds.argsort(kind="stable"), np.bincount(kinds).cumsum())[:-1]


def _of_boards(pool: Pool) -> Array:
    """Count a pool whose boards have one holding a player. The records are by board and player."""
    every = np.arange(len(pool.boards))
    if pool.has_flop:
        parts = [every[span] for span in spans(len(every), runouts.AT_A_TIME // pool.runouts)]
    else:
        parts = _alike(pool.live, *pool.boards.T)
    counted = in_parts(lambda part: _seated_in_order(pool[part]), parts, "Counting the deals")
    records: Array = np.concatenate(counted)[np.concatenate(parts).argsort()]
    return records


def _seated_in_order(pool: Pool) -> Array:
    seatings = np.arange(len(pool.boards) * pool.players).reshape(-1, pool.players)
    return _by_seating(pool).counter(pool, [[seatings]], inf)(seatings)


def _of_seatings(spot: Spot, by_holding: bool, most_work: float) -> Tally:
    """Count every seating of the ranges, or raise TooMuchWork."""
    pool = spot.pool()
    method = _by_seating(pool)
    each = pool.players * method.cost(pool)
    if not all(len(seat.holes) for seat in spot.seats):
        spot = spot.with_random_hands_listed(most_holdings=most_work / each)
        pool = spot.pool()
    seatings = Seatings.of(spot.seats)
    if seatings.tries > most_work:
        raise TooMuchWork
    is_small = seatings.tries * (1 + each) < 2 * _WORK_OF_A_PART
    if (work := 0 if is_small else seatings.tries + seatings.estimate() * each) > most_work:
        raise TooMuchWork
    parts = seatings.parts(min(CORES * int(work / _WORK_OF_A_PART / CORES) or 1, _MOST_PARTS))
    upcoming = [(seated for seated, _ in seatings.batches(part)) for part in parts]
    count = method.counter(pool, upcoming, most_work)
    owners = spot.owners(by_holding)

    def add_up(part: range) -> Array:
        sums = np.zeros((owners[-1] + 1, RECORD + 1))
        for seated, weights in seatings.batches(part):
            credit(seated, weights, count(seated), pool.runouts, owners, sums)
        return sums

    sums = sum(in_parts(add_up, parts, "Counting the deals"), add_up(range(0)))
    sums = seatings.in_every_order(sums, owners)
    return Tally(sums[:, RECORD], sums[:, :RECORD])
