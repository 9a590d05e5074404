"""Count Hold'em before the flop, over groups of boards.

Every board is first counted as if there were no flushes. Then, suit by suit, the boards that can
make a flush are taken away, and added again with their flushes. Each of those five terms sees only
the players' ranks and which of them are in its suit, so many seatings share a term.
"""

from collections.abc import Iterable
from math import comb

import numpy as np

from pokertables.cards.games import HOLDEM
from pokertables.kernels import boards
from pokertables.kernels.boards import (
    IN_SUIT,
    MOST_GROUPS,
    NO_SUIT,
    OUTSIDE,
    Array,
    Groups,
    Lookups,
    count_by_rank,
    flush_boards,
    plain_boards,
)
from pokertables.kernels.equity.spot import Counter, Pool, TooMuchWork, Upcoming
from pokertables.kernels.pots import RECORD, SCRATCH_ROWS, settle
from pokertables.kernels.rank_sets import multisets
from pokertables.loops import inner, loop
from pokertables.parallel import in_parts, spans

_TERMS = 5
"""One for each suit, and one for NO_SUIT."""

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


def counter(pool: Pool, upcoming: Upcoming) -> Counter:
    """Count seatings by adding up their terms, each of which is first counted once for all."""
    board, live = boards.bits(pool.boards[0].tolist()), int(pool.live[0])
    # Suits that stand alike, on the board and among the live cards, share their terms.
    standing = [(board >> suit & _CLUBS, live >> suit & _CLUBS) for suit in range(4)]
    alike = [*map(standing.index, standing), NO_SUIT]
    kinds = _kinds(pool.holes.reshape(-1, 2))
    needed: list[set[int]] = [set() for _ in range(_TERMS)]

    def note(batches: Iterable[Array]) -> None:
        for seatings in batches:
            for suit, keys in zip(alike, _keys(kinds, seatings), strict=True):
                needed[suit].update(keys.tolist())
            if sum(map(len, needed)) * _WORK_OF_A_TERM * pool.players > upcoming.most_work:
                raise TooMuchWork

    in_parts(note, upcoming.parts, "Listing the deals")
    keys = np.array([key for of_suit in needed for key in sorted(of_suit)], dtype=np.int64)
    suits = np.arange(_TERMS).repeat(list(map(len, needed)))
    tables = boards.groups(), boards.lookups(pool.rules.scorers[0])
    counted = np.concatenate(
        in_parts(
            lambda part: _count(*tables, board, live, pool.players, keys[part], suits[part]),
            spans(len(keys) or 1, _TERMS_A_PART),
            "Counting the boards",
        )
    )
    bounds = suits.searchsorted([[suit, suit + 1] for suit in alike])
    return lambda seatings: _add_up(kinds, seatings, keys, bounds, counted)


def _kinds(holes: Array) -> Array:
    """What each term sees of each holding."""
    digits = holes // 4 * 2 + (holes % 4 == np.arange(_TERMS)[:, None, None])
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
    keys = np.empty((_TERMS, len(seatings)), dtype=np.int64)
    for term in range(_TERMS):
        for row in range(len(seatings)):
            keys[term, row] = _key(kinds[term], seatings[row])
    return keys


@loop
def _count(
    every: Groups, lookups: Lookups, board: int, live: int, players: int, keys: Array, suits: Array
) -> Array:
    """Count the terms that have these keys and suits. The records are by term and place."""
    records, seats = np.zeros((len(keys), players, RECORD)), np.arange(players)
    seen, left = np.empty((2, 13), dtype=np.int64), np.empty((2, 13), dtype=np.int64)
    ranks, suited = np.empty(players, dtype=np.int64), np.empty(players, dtype=np.uint16)
    sets, masks = np.empty(MOST_GROUPS, dtype=np.uint16), np.empty(MOST_GROUPS, dtype=np.uint16)
    ways = np.empty(MOST_GROUPS, dtype=np.int32)
    scratch = np.empty((SCRATCH_ROWS, MOST_GROUPS), dtype=np.uint16)
    parts = np.empty((1, players, MOST_GROUPS), dtype=np.uint16)
    strengths = np.empty((1, players, MOST_GROUPS), dtype=np.int16)
    for term, suit in enumerate(suits):
        count_by_rank(board, suit, seen)
        count_by_rank(live, suit, left)
        key, most_suited = keys[term], 0
        for player in range(players - 1, -1, -1):
            kind = np.searchsorted(_KEY_PARTS[player], key, side="right") - 1
            key -= _KEY_PARTS[player, kind]
            low, high = _KINDS[kind, 0], _KINDS[kind, 1]
            for digit in (high, low):
                left[IN_SUIT if digit % 2 else OUTSIDE, digit // 2] -= 1
            ranks[player] = 13 * (high // 2) + low // 2
            suited[player] = high % 2 << high // 2 | low % 2 << low // 2
            most_suited = max(most_suited, high % 2 + low % 2)

        if suit == NO_SUIT:
            count = plain_boards(every, seen, left, sets, ways)
        else:
            count = flush_boards(every, seen, left, 5 - most_suited, sets, masks, ways)
        for player in range(players):
            plain, own = lookups.plain[ranks[player]], strengths[0, player]
            for group in range(count):
                own[group] = plain[sets[group]]
        for sign in range(1 if suit == NO_SUIT else -1, 2, 2):  # Taken away, and then added.
            if suit != NO_SUIT and sign > 0:
                _add_flushes(lookups, suited, masks[:count], strengths[0])
            settle(strengths, seats, ways[:count], sign, scratch, parts, records[term])
    return records


@inner
def _add_flushes(lookups: Lookups, suited: Array, masks: Array, strengths: Array) -> None:
    for player in range(len(suited)):
        held, own = suited[player], strengths[player]
        for group in range(len(masks)):
            own[group] = max(own[group], lookups.flush[masks[group] | held])


@loop
def _add_up(kinds: Array, seatings: Array, keys: Array, bounds: Array, counted: Array) -> Array:
    """Add up each seating's terms. `bounds` says where each suit's keys start and stop."""
    records = np.zeros((*seatings.shape, RECORD))
    for term in range(_TERMS):
        start, of_suit = bounds[term, 0], keys[bounds[term, 0] : bounds[term, 1]]
        for row in range(len(seatings)):
            seating = seatings[row]
            found = start + np.searchsorted(of_suit, _key(kinds[term], seating))
            for player in range(len(seating)):
                place = _place(kinds[term], seating, player)
                for figure in range(RECORD):
                    records[row, player, figure] += counted[found, place, figure]
    return records
