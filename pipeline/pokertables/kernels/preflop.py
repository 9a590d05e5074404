"""Hold'em before the flop, counted over groups of boards.

Every board is first counted as if there were no flushes. Then, suit by suit, the boards that can
make a flush are taken away, and added again with their flushes. Each of those five terms sees only
the players' ranks and which of them are in its suit, so many seatings share a term.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pokertables.cards.card import Hand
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
from pokertables.kernels.pots import RECORD, settle
from pokertables.kernels.scorer import Scorer
from pokertables.loops import inner, loop
from pokertables.parallel import in_parts, spans

TERMS = 5
"""One for each suit, and one for NO_SUIT."""

# To a term, a card is 2 × its rank + whether it is in the suit, and a holding is two such digits.
_DIGITS = 26
_KIND_BITS = 10
MOST_SHARING_PLAYERS = 6
"""So many kinds of holding, and a suit, fit in a key of 64 bits."""

_TERMS_A_PART = 64


@dataclass(frozen=True)
class Preflop:
    """Counts seatings: rows that give each player one of the `holes`."""

    scorer: Scorer
    holes: Array
    board: Hand = ()
    dead: Hand = ()

    def records(self, seatings: Array) -> Array:
        """By seating and player."""
        players = seatings.shape[1]
        if len(seatings) > 1 and players <= MOST_SHARING_PLAYERS:
            return self.sharing(self.terms(seatings), players)(seatings)
        kinds = self._kinds[:, seatings].reshape(-1, players)
        counted = self._count(kinds, np.arange(TERMS).repeat(len(seatings)))
        records: Array = counted.reshape(TERMS, len(seatings), -1, RECORD).sum(axis=0)
        return records

    def terms(self, seatings: Array) -> Array:
        """The keys of the different terms that the seatings need."""
        return np.unique(_keys(self._kinds, self._alike_suits, seatings))

    def sharing(self, terms: Iterable[int], players: int) -> Callable[[Array], Array]:
        """Like `records`, for seatings that need just these terms, which it counts once."""
        keys = np.sort(np.fromiter(terms, dtype=np.int64))
        kinds = (keys[:, None] // TERMS >> _KIND_BITS * np.arange(players)) % 2**_KIND_BITS
        counted = self._count(kinds, keys % TERMS)
        return lambda seatings: _add_terms(self._kinds, self._alike_suits, seatings, keys, counted)

    @cached_property
    def _kinds(self) -> Array:
        """By term and holding."""
        digits = self.holes // 4 * 2 + (self.holes % 4 == np.arange(TERMS)[:, None, None])
        kinds: Array = digits.max(axis=2) * _DIGITS + digits.min(axis=2)
        return kinds

    @cached_property
    def _alike_suits(self) -> Array:
        """For each term, the first whose suit has the same ranks on the board, and dead."""
        ranks = [
            [{card // 4 for card in cards if card % 4 == suit} for cards in (self.board, self.dead)]
            for suit in range(4)
        ]
        return np.array([*map(ranks.index, ranks), NO_SUIT])

    def _count(self, kinds: Array, suits: Array) -> Array:
        tables = boards.groups(), boards.lookups(self.scorer)
        cards = boards.bits(self.board), boards.live_bits(self.scorer.deck, self.board + self.dead)
        return np.concatenate(
            in_parts(
                lambda part: _count_terms(*tables, *cards, kinds[part], suits[part]),
                spans(len(suits) or 1, _TERMS_A_PART),
                "Counting the boards",
            )
        )


@loop
def _count_terms(
    every: Groups, lookups: Lookups, board: int, live: int, kinds: Array, suits: Array
) -> Array:
    terms, players = kinds.shape
    records, seats = np.zeros((terms, players, RECORD)), np.arange(players)
    seen, left = np.empty((2, 13), dtype=np.int64), np.empty((2, 13), dtype=np.int64)
    ranks, suited = np.empty(players, dtype=np.int64), np.empty(players, dtype=np.uint16)
    sets, masks = np.empty(MOST_GROUPS, dtype=np.uint16), np.empty(MOST_GROUPS, dtype=np.uint16)
    ways, room = np.empty(MOST_GROUPS, dtype=np.int16), np.empty((2, MOST_GROUPS), dtype=np.int16)
    strengths = np.empty((players, MOST_GROUPS), dtype=np.int16)
    for term, suit in enumerate(suits):
        count_by_rank(board, suit, seen)
        count_by_rank(live, suit, left)
        most_suited = 0
        for player in range(players):
            high, low = divmod(kinds[term, player], _DIGITS)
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
            plain, own = lookups.plain[ranks[player]], strengths[player]
            for group in range(count):
                own[group] = plain[sets[group]]
        sign = np.int32(1 if suit == NO_SUIT else -1)
        settle(strengths, seats, ways[:count], sign, room, records[term])
        if suit != NO_SUIT:
            for player in range(players):
                held, own = suited[player], strengths[player]
                for group in range(count):
                    own[group] = max(own[group], lookups.flush[masks[group] | held])
            settle(strengths, seats, ways[:count], np.int32(-sign), room, records[term])
    return records


@inner
def _place(kinds: Array, seating: Array, player: int) -> int:
    """Where a player comes when all are sorted by kind: a term does not care who sits where."""
    own, place = kinds[seating[player]], 0
    for other in range(len(seating)):
        place += kinds[seating[other]] < own + (other < player)
    return place


@inner
def _key(kinds: Array, suit: int, seating: Array) -> int:
    key = 0
    for player in range(len(seating)):
        key += kinds[seating[player]] << _KIND_BITS * _place(kinds, seating, player)
    return TERMS * key + suit


@loop
def _keys(kinds: Array, suits: Array, seatings: Array) -> Array:
    keys = np.empty((TERMS, len(seatings)), dtype=np.int64)
    for term in range(TERMS):
        for row in range(len(seatings)):
            keys[term, row] = _key(kinds[term], suits[term], seatings[row])
    return keys


@loop
def _add_terms(kinds: Array, suits: Array, seatings: Array, keys: Array, counted: Array) -> Array:
    records = np.zeros((*seatings.shape, RECORD))
    for row in range(len(seatings)):
        seating = seatings[row]
        for term in range(TERMS):
            found = np.searchsorted(keys, _key(kinds[term], suits[term], seating))
            for player in range(len(seating)):
                place = _place(kinds[term], seating, player)
                for figure in range(RECORD):
                    records[row, player, figure] += counted[found, place, figure]
    return records
