"""The ways to count an equity, and the choice among them. What would take too long is sampled."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import comb, fsum, inf

import numpy as np

from pokertables.cards.card import BLANK, JOKER, HandArray
from pokertables.cards.games import BOARD_SIZE
from pokertables.kernels import omaha_boards, pots, rank_sets
from pokertables.kernels.boards import Array, live_bits
from pokertables.kernels.equity import omaha_sweep, runouts, sampling, terms
from pokertables.kernels.equity.seatings import Seatings, credit
from pokertables.kernels.equity.spot import (
    Counter,
    Pool,
    Rules,
    Spot,
    Tally,
    TooMuchWork,
    Upcoming,
)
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


@dataclass(frozen=True)
class AllAtOnce:
    """A method that counts a whole spot in one go, and is never too slow."""

    applies: Callable[[Spot, bool], bool]
    tally: Callable[[Spot, bool], Tally]
    """Both are told whether each holding needs a row."""


@dataclass(frozen=True)
class BySeating:
    """A method that counts each way to give every player a holding."""

    applies: Callable[[Pool], bool]
    cost: Callable[[Pool], float]
    """The work for one player of one seating."""
    counter: Callable[[Pool, Upcoming], Counter]


def _is_heads_up(spot: Spot, hole_size: int) -> bool:
    sizes = [seat.holes.shape[1] for seat in spot.seats]
    return sizes == [hole_size] * 2 and not spot.rules.game.is_split


def _is_ranked(spot: Spot, by_holding: bool) -> bool:
    has_random = not all(len(seat.holes) for seat in spot.seats)
    is_whole_deck = spot.live.bit_count() == JOKER
    return _is_heads_up(spot, 4) and has_random and is_whole_deck and not by_holding


def _from_ranking(spot: Spot, _by_holding: bool) -> Tally:
    assert spot.rules.against_random
    turn = 1 if len(spot.seats[0].holes) else -1
    mine = spot.with_random_hands_listed().seats[::turn][0]
    each = spot.rules.against_random(mine.holes) * mine.weights
    return Tally.of_both(np.array(list(map(fsum, each)))[::turn])


def _is_one_of_a_few(spot: Spot, _by_holding: bool) -> bool:
    is_holdem = not spot.rules.game.must_play
    return spot.is_known and is_holdem and not is_worth_compiling(_HANDS_LIKE_A_DEAL)


def _of_known_hands(count: Callable[[Spot], Array], spot: Spot, _by_holding: bool) -> Tally:
    pool = spot.pool()
    if len(set(pool.holes.flat)) < pool.holes.size:
        return Tally(np.zeros(pool.players), np.zeros((pool.players, RECORD)))
    weight = np.prod([seat.weights for seat in spot.seats])
    return Tally(np.full(pool.players, weight * pool.runouts), weight * count(spot))


def _by_rank_sets(spot: Spot) -> Array:
    holes = [tuple(seat.holes[0].tolist()) for seat in spot.seats]
    left = rank_sets.cards_left(spot.rules.deck, sum(holes, spot.board + spot.dead))
    hands, to_come = [hole + spot.board for hole in holes], BOARD_SIZE - len(spot.board)
    return pots.record_uncompiled(*rank_sets.outcomes(spot.rules.scorers[0], hands, left, to_come))


def _cost_of_picking(pool: Pool) -> float:
    game = pool.rules.game
    picks = comb(pool.holes.shape[2], game.must_play or 0) * len(game.rankings)
    return min(30 * picks * pool.runouts, 2e6)


def _omaha_counter(pool: Pool) -> Counter:
    def count(holes: list[list[int]]) -> Array:
        board, live = pool.boards[0].tolist(), int(pool.live[0])
        halves, ways = omaha_boards.outcomes(pool.rules.scorers, holes, board, live)
        return pots.records(halves, np.arange(pool.players)[None], ways)

    holes = np.concatenate(pool.holes)
    return lambda seatings: np.concatenate(
        in_parts(count, holes[seatings].tolist(), "Counting the deals")
    )


METHODS: list[AllAtOnce | BySeating] = [
    # The first few deals of known Hold'em hands: as `odds` counts, which needs no Numba.
    AllAtOnce(applies=_is_one_of_a_few, tally=partial(_of_known_hands, _by_rank_sets)),
    # Other known hands: their one seating.
    AllAtOnce(
        applies=lambda spot, _: spot.is_known,
        tally=partial(_of_known_hands, lambda spot: _seated_in_order(spot.pool())[0]),
    ),
    # Omaha against a random hand, before any card is seen: read the ranking.
    AllAtOnce(applies=_is_ranked, tally=_from_ranking),
    # Two Omaha ranges from the flop on: sweep their holdings on each full board.
    AllAtOnce(
        applies=lambda spot, _: _is_heads_up(spot, 4) and spot.has_flop,
        tally=omaha_sweep.two_ranges,
    ),
    # Two Hold'em ranges from the flop on: as below, with no seatings to list.
    AllAtOnce(
        applies=lambda spot, _: _is_heads_up(spot, 2) and spot.has_flop, tally=runouts.two_ranges
    ),
    # Hold'em from the flop on: score each holding on every runout, and compare the players' rows.
    BySeating(
        applies=lambda pool: pool.any_cards_play and pool.has_flop,
        cost=lambda pool: 15 + pool.runouts / 4,
        counter=lambda pool, _: runouts.scored_once(pool),
    ),
    # Hold'em before the flop: add up five terms, which many seatings share.
    BySeating(
        applies=lambda pool: pool.any_cards_play,
        cost=lambda pool: 20 * pool.players,
        counter=terms.counter,
    ),
    # Omaha from the flop on: deal every runout of each seating.
    BySeating(
        applies=lambda pool: pool.has_flop,
        cost=_cost_of_picking,
        counter=lambda pool, _: runouts.dealt_out(pool),
    ),
    # Omaha before the flop: weigh groups of boards, for each seating.
    BySeating(
        applies=lambda pool: True,
        cost=_cost_of_picking,
        counter=lambda pool, _: _omaha_counter(pool),
    ),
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
    return _by_seating(pool).counter(pool, Upcoming([[seatings]], most_work=inf))(seatings)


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
    count = method.counter(pool, Upcoming(upcoming, most_work))
    owners = spot.owners(by_holding)

    def add_up(part: range) -> Array:
        sums = np.zeros((owners[-1] + 1, RECORD + 1))
        for seated, weights in seatings.batches(part):
            credit(seated, weights, count(seated), pool.runouts, owners, sums)
        return sums

    sums = sum(in_parts(add_up, parts, "Counting the deals"), add_up(range(0)))
    sums = seatings.in_every_order(sums, owners)
    return Tally(sums[:, RECORD], sums[:, :RECORD])
