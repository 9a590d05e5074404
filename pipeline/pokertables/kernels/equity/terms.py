"""Count an equity before the flop, over groups of boards.

Every board is first counted as if there were no flushes. Then, suit by suit, the boards that can
make a flush are taken away, and added again with their flushes. Each of those five terms sees only
the players' ranks and which of them are in its suit, so Hold'em seatings share many.
"""

from collections.abc import Iterable, Sequence
from math import comb

import numpy as np

from pokertables.cards.games import HOLDEM
from pokertables.kernels.boards import NO_SUIT, TERMS, Array, Lookups, Term, bits, fill
from pokertables.kernels.equity.spot import Counter, Pool, TooMuchWork
from pokertables.kernels.pots import RECORD, SCRATCH_ROWS, settle
from pokertables.kernels.rank_sets import multisets
from pokertables.loops import inner, loop
from pokertables.parallel import in_parts, spans

_KINDS = multisets(2, 26).T.astype(np.int64)
"""To a term, a card is 2 × its rank + whether it is in the suit. A kind of holding is two such."""

_KEY_PARTS = np.array(
    [
        [comb(kind + place, place + 1) for kind in range(len(_KINDS))]
        for place in range(HOLDEM.most_players)
    ]
)
"""What a kind adds to a term's key, by its place. The key numbers the players' sorted kinds."""

_CLUBS = sum(1 << 4 * rank for rank in range(13))
_WORK_OF_A_TERM = 20_000
_TERMS_A_PART = 64


def apart(pool: Pool) -> Counter:
    """Count each seating's own terms."""
    holes = np.concatenate(pool.holes)

    def count(seatings: Array) -> Array:
        suits = np.tile(np.arange(TERMS), len(seatings))
        counted = _counted(pool, holes[seatings].repeat(TERMS, axis=0), suits)
        records: Array = counted.reshape(len(seatings), TERMS, -1, RECORD).sum(axis=1)
        return records

    return count


def shared(pool: Pool, parts: Sequence[Iterable[Array]], most_work: float) -> Counter:
    """Count Hold'em's terms once for all the seatings that will come, in these `parts`."""
    board, live = bits(pool.boards[0].tolist()), int(pool.live[0])
    # Suits that stand alike, on the board and among the live cards, share their terms.
    standing = [(board >> suit & _CLUBS, live >> suit & _CLUBS) for suit in range(4)]
    alike = [*map(standing.index, standing), NO_SUIT]
    kinds = _kinds(pool.holes.reshape(-1, 2))
    needed: list[set[int]] = [set() for _ in range(TERMS)]

    def note(batches: Iterable[Array]) -> None:
        for seatings in batches:
            for suit, keys in zip(alike, _keys(kinds, seatings), strict=True):
                needed[suit].update(keys.tolist())
            if sum(map(len, needed)) * _WORK_OF_A_TERM * pool.players > most_work:
                raise TooMuchWork

    in_parts(note, parts, "Listing the deals")
    keys = np.array([key for of_suit in needed for key in sorted(of_suit)], dtype=np.int64)
    suits = np.arange(TERMS).repeat(list(map(len, needed)))
    counted = _counted(pool, _holes(keys, suits, pool.players), suits)
    bounds = suits.searchsorted([[suit, suit + 1] for suit in alike])
    return lambda seatings: _add_up(kinds, seatings, keys, bounds, counted)


def _kinds(holes: Array) -> Array:
    """What each term sees of each holding."""
    digits = holes // 4 * 2 + (holes % 4 == np.arange(TERMS)[:, None, None])
    low, high = digits.min(axis=2), digits.max(axis=2)
    kinds: Array = high * (high + 1) // 2 + low
    return kinds


@inner
def _place(kinds: Array, seating: Array, player: int) -> int:
    """Where a player comes when all are sorted by kind: a term does not care who sits where."""
    own, place = kinds[seating[player]], 0
    for other in range(len(seating)):
        place += kinds[seating[other]] < own + (other < player)
    return place


@inner
def _key(kinds: Array, seating: Array) -> int:
    key = 0
    for player in range(len(seating)):
        key += _KEY_PARTS[_place(kinds, seating, player), kinds[seating[player]]]
    return key


@loop
def _keys(kinds: Array, seatings: Array) -> Array:
    keys = np.empty((TERMS, len(seatings)), dtype=np.int64)
    for term in range(TERMS):
        for row in range(len(seatings)):
            keys[term, row] = _key(kinds[term], seatings[row])
    return keys


def _holes(keys: Array, suits: Array, players: int) -> Array:
    """By term and place, two cards of the kind that its key has there."""
    kinds = np.empty((len(keys), players), dtype=np.int64)
    for place in reversed(range(players)):
        kinds[:, place] = _KEY_PARTS[place].searchsorted(keys, side="right") - 1
        keys = keys - _KEY_PARTS[place, kinds[:, place]]
    ranks, is_in_suit = np.divmod(_KINDS[kinds], 2)
    holes: Array = 4 * ranks + (suits[:, None, None] + 1 - is_in_suit) % 4
    return holes


def _counted(pool: Pool, holes: Array, suits: Array) -> Array:
    """The records, by term and player, of the terms that have these hole cards and suits."""
    lookups, board, live = pool.rules.lookups, bits(pool.boards[0].tolist()), int(pool.live[0])

    def count(part: slice) -> Array:
        term = Term.empty(len(lookups.plain), pool.players)
        return _count(term, lookups, holes[part], suits[part], board, live)

    parts = spans(len(suits) or 1, _TERMS_A_PART)
    return np.concatenate(in_parts(count, parts, "Counting the boards"))


@loop
def _count(
    term: Term, lookups: Lookups, holes: Array, suits: Array, board: int, live: int
) -> Array:
    records, seats = np.zeros((*holes.shape[:2], RECORD)), np.arange(holes.shape[1])
    scratch = np.empty((SCRATCH_ROWS, len(term.ways)), dtype=np.uint16)
    parts = np.empty(term.strengths.shape, dtype=np.uint16)
    for row, suit in enumerate(suits):
        groups = fill(term, lookups, holes[row], suit, board, live)
        settle(term.strengths, seats, term.ways[:groups], scratch, parts, records[row])
    return records


@loop
def _add_up(kinds: Array, seatings: Array, keys: Array, bounds: Array, counted: Array) -> Array:
    """Add up each seating's terms. `bounds` says where each suit's keys start and stop."""
    records = np.zeros((*seatings.shape, RECORD))
    for term in range(TERMS):
        start, of_suit = bounds[term, 0], keys[bounds[term, 0] : bounds[term, 1]]
        for row in range(len(seatings)):
            seating = seatings[row]
            found = start + np.searchsorted(of_suit, _key(kinds[term], seating))
            for player in range(len(seating)):
                place = _place(kinds[term], seating, player)
                for figure in range(RECORD):
                    records[row, player, figure] += counted[found, place, figure]
    return records
