"""The inputs and results of an equity."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import comb, inf

import numpy as np

from pokertables.cards.card import JOKER, Hand
from pokertables.cards.deck import Deck
from pokertables.cards.games import BOARD_SIZE, FLOP_SIZE, Game
from pokertables.kernels import pots
from pokertables.kernels.boards import Array, Lookups, live_bits, lookups
from pokertables.kernels.rank_sets import combinations
from pokertables.kernels.scorer import Scorer


@dataclass(frozen=True)
class Rules:
    """A game, and the lookups that settle its showdowns."""

    game: Game
    scorers: tuple[Scorer, ...]
    """One for each half of the pot."""
    against_random: Callable[[Array], Array] | None = None
    """Gives Omaha holdings' wins, ties and losses against a random hand, before the flop."""

    @property
    def deck(self) -> Deck:
        return self.scorers[0].deck

    @property
    def lookups(self) -> Lookups:
        return lookups(self.game, *self.scorers)


@dataclass(frozen=True)
class Pool:
    """Holdings to seat, on one board or, from the flop on, on several.

    A seating is a row that gives each player a holding of one board. Holdings are numbered
    through all the boards.
    """

    rules: Rules
    players: int
    holes: Array
    """By board, holding and card."""
    boards: Array
    """By board and card."""
    live: Array
    """By board, a bit for each card that is neither on it nor dead: equally many for each."""

    @property
    def has_flop(self) -> bool:
        return bool(self.boards.shape[1] >= FLOP_SIZE)

    @cached_property
    def runouts(self) -> int:
        """The ways to finish the board of a seating."""
        left = int(self.live[0]).bit_count() - self.players * self.holes.shape[2]
        return comb(left, BOARD_SIZE - self.boards.shape[1])

    def __getitem__(self, boards: Array) -> "Pool":
        return replace(
            self, holes=self.holes[boards], boards=self.boards[boards], live=self.live[boards]
        )


Counter = Callable[[Array], Array]
"""Counts some seatings, and gives their records."""


class TooMuchWork(Exception):
    """Counting would take too long, so the deals are sampled."""


@dataclass(frozen=True)
class Seat:
    """The holdings that a player may have, and the weight of each."""

    holes: Array
    """A row a holding. With no rows, the player gets that many cards at random."""
    weights: Array

    @cached_property
    def bits(self) -> Array:
        """Each holding's cards, a bit each."""
        held: Array = (1 << self.holes).sum(axis=1)
        return held

    def within(self, live: int) -> "Seat":
        """The holdings that have only these cards."""
        [kept] = (self.bits & ~live == 0).nonzero()
        seat = Seat(self.holes.take(kept, axis=0), self.weights[kept])
        vars(seat)["bits"] = self.bits[kept]  # Else it would be worked out again.
        return seat


@dataclass(frozen=True)
class Spot:
    """One question of equity: who plays, and on what. No seat holds a board or dead card."""

    rules: Rules
    seats: Sequence[Seat]
    board: Hand
    dead: Hand

    @cached_property
    def live(self) -> int:
        return live_bits(self.rules.deck, self.board + self.dead)

    def pool(self) -> Pool:
        holes = np.concatenate([seat.holes for seat in self.seats])
        board, live = np.array([self.board], dtype=np.int64), np.array([self.live])
        return Pool(self.rules, len(self.seats), holes[None], board, live)

    def with_random_hands_listed(self, most_holdings: float = inf) -> "Spot":
        """The same spot, in which each random hand is a range of all that it may be."""
        if all(len(seat.holes) for seat in self.seats):
            return self
        known = sum(int(seat.bits[0]) for seat in self.seats if len(seat.holes) == 1)
        left = np.flatnonzero((self.live & ~known) >> np.arange(JOKER) & 1)
        size = self.seats[0].holes.shape[1]
        if comb(len(left), size) > most_holdings:
            raise TooMuchWork
        holes = left[combinations(size, len(left))[::-1].T]
        anything = Seat(holes, np.ones(len(holes)))
        return replace(self, seats=[seat if len(seat.holes) else anything for seat in self.seats])

    def after(self, card: int) -> "Spot | None":
        """The spot with one more card on the board, if that leaves everyone a holding."""
        seats = [seat.within(~(1 << card)) for seat in self.seats]
        pairs = zip(self.seats, seats, strict=True)
        if not self.live >> card & 1 or any(len(s.holes) and not len(k.holes) for s, k in pairs):
            return None
        return replace(self, seats=seats, board=(*self.board, card))

    def owners(self, by_holding: bool) -> Array:
        """For each holding, the row of the tally that it adds to."""
        sizes = [max(len(seat.holes), 1) for seat in self.seats]
        return np.arange(sum(sizes)) if by_holding else np.arange(len(sizes)).repeat(sizes)


@dataclass(frozen=True)
class Tally:
    """What a count found: a row a player, or a holding. All are 0 if nothing can be dealt."""

    deals: Array
    records: Array
    standard_errors: Array | None = None
    """Of the equity, if the deals were sampled."""

    @classmethod
    def heads_up(cls, results: Array) -> "Tally":
        """Make a tally from each row's wins, ties and losses, where the pot has no low half."""
        won, tied, lost = results
        return cls(won + lost + tied, np.array([won, tied, (won + tied / 2) * pots.POT, 0 * won]).T)

    @classmethod
    def of_both(cls, results: Array) -> "Tally":
        """Make both players' rows from the first one's wins, ties and losses."""
        return cls.heads_up(np.array([results, results[::-1]]).swapaxes(0, 1).reshape(3, -1))
