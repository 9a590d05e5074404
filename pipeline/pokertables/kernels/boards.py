"""Every five-card board, in groups that a hand cannot tell apart, and what hole cards make of them.

Without a flush only a board's ranks matter: 6,175 sets. At most one suit can make a flush, and
then it also matters which three or more of the ranks are in that suit. Ranks count from 0 here,
and the ranks of one suit are a mask with a bit for each.

A player has the best hand that any two of their hole cards make. So the games differ only in their
lookups: Omaha's two play with three of the board's cards, and Hold'em's with all five.
"""

from collections.abc import Iterable
from functools import lru_cache, reduce
from math import comb
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from pokertables.cards.card import JOKER, Hand, Ints
from pokertables.cards.deck import Deck
from pokertables.cards.games import BOARD_SIZE, HAND_SIZE, OMAHA, Game
from pokertables.kernels.lookup import Lookup
from pokertables.kernels.rank_sets import combinations, rank_counts, rank_keys
from pokertables.kernels.scorer import Scorer
from pokertables.loops import inner, loop

Array = npt.NDArray[Any]
"""Any array that a loop reads or fills."""

NO_SUIT, NO_RANK, NO_CARD = 4, 13, JOKER
TERMS = 5
"""A count over boards has a term for each suit, and one for NO_SUIT."""

_RANK = np.arange(NO_CARD + 1, dtype=np.uint8) // 4
SUITED_RANK = np.where(np.arange(NO_CARD + 1) % 4 == np.arange(TERMS)[:, None], _RANK, NO_RANK)
"""By suit and card: its rank if it is of that suit."""

_KEYS = np.append(8 ** np.arange(NO_RANK), 0)
_FILLINGS = np.array(
    [comb(left, want - seen) if want >= seen else 0 for seen, left, want in np.ndindex(5, 5, 5)]
).reshape(5, 5, 5)
"""By a rank's cards that are seen, left and wanted: the ways to deal the missing ones."""
_IN_SUIT, _OUTSIDE = 0, 1
_MOST_GROUPS = 36_608
"""The boards with three or more cards of a given suit, when the other suits are alike."""


class Groups(NamedTuple):
    """The boards that have so many cards in the flush suit."""

    size: int
    masks: Array
    others: Array
    """By rank, and each way to choose the other cards: how many of those have it."""
    sets: Array
    """The set of five ranks that a mask and the others make together."""


class Lookups(NamedTuple):
    """The strength of two hole cards on a board is the greater of `plain` and `flush`."""

    plain: Array
    """By half of the pot, the two cards' ranks, and the board's set of ranks."""
    flush: Array
    """By half of the pot, the two cards' SUITED_RANK, and the number of the board's mask."""
    set_of: Array
    """The set of five ranks that are written, in any order, as a number in base 13."""
    number_of: Array
    """Each mask's number: 0 if it has under three ranks."""
    groups: tuple[Groups, ...]
    """With no suit, and with three, four and five cards in it."""
    must_play: int


@lru_cache(maxsize=8)
def lookups(game: Game, *scorers: Scorer) -> Lookups:
    sets = rank_keys(BOARD_SIZE, 4)
    suited = {size: rank_keys(size, 1) for size in (0, 3, 4, 5)}

    def set_of(*parts: Array) -> Array:
        keys = reduce(np.add.outer, parts)
        return sets.searchsorted(keys).clip(max=len(sets) - 1).astype(np.uint16)

    groups = []
    for size, keys in suited.items():
        masks, others = rank_counts(keys) @ 2 ** np.arange(13), rank_keys(BOARD_SIZE - size, 4)
        counts = rank_counts(others).T.astype(np.uint8, order="C")
        groups.append(Groups(size, masks.astype(np.uint16), counts, set_of(keys, others)))
    every_suited, number_of = np.concatenate([*suited.values()]), np.zeros(2**13, dtype=np.uint16)
    number_of[np.concatenate([each.masks for each in groups])] = range(len(every_suited))
    from_board = HAND_SIZE - (game.must_play or 0)
    return Lookups(
        np.array([_by_pair(scorer.plain, sets, from_board) for scorer in scorers]),
        np.array([_by_pair(scorer.flush, every_suited, from_board) for scorer in scorers]),
        set_of(*[_KEYS[:NO_RANK]] * BOARD_SIZE).ravel(),
        number_of,
        tuple(groups),
        game.must_play or 0,
    )


def _by_pair(lookup: Lookup, keys: Array, taken: int) -> Array:
    """By two ranks and a board's key: the best that they make with so many of its places."""
    ends = rank_counts(keys).cumsum(axis=1)
    cards = _KEYS[np.array([(ends <= place).sum(axis=1) for place in range(BOARD_SIZE)])]
    picks, of_board = np.unique(cards[combinations(taken, BOARD_SIZE)].sum(0), return_inverse=True)
    best: Array = lookup[np.add.outer(picks, np.add.outer(_KEYS, _KEYS))][of_board].max(axis=0)
    return best.transpose(1, 2, 0)


def bits(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)


def live_bits(deck: Deck, gone: Hand) -> int:
    """A bit for each card that can still be dealt."""
    return (1 << JOKER) - (1 << deck.cards[0]) - bits(gone)


class Term(NamedTuple):
    """Room for `fill` to work in. It leaves its results in the first two."""

    strengths: Array
    """By half of the pot, player and group of boards."""
    ways: Array
    sets: Array
    masks: Array
    best: Array
    seen: Array
    """How many of each rank are on the board, in the suit and outside it."""
    left: Array

    @classmethod
    def empty(cls, halves: int, players: int) -> "Term":
        strengths = np.empty((halves, players, 2 * _MOST_GROUPS), dtype=np.int16)
        ways, best = np.empty(2 * _MOST_GROUPS, np.int32), np.empty(_MOST_GROUPS, np.int16)
        sets, masks = np.empty((2, _MOST_GROUPS), dtype=np.uint16)
        return cls(strengths, ways, sets, masks, best, *np.empty((2, 2, 13), dtype=np.int64))


@inner
def fill(term: Term, lookups: Lookups, holes: Array, suit: int, board: int, live: int) -> int:
    """Score the players on one suit's weighted groups of boards, and say how many those are.

    NO_SUIT has every board, as if there were no flushes. A suit has the boards on which it can make
    one, twice: taken away without it, by a negative weight, and added with it.
    """
    term.seen[:] = term.left[:] = 0
    for card in range(JOKER):
        place = _IN_SUIT if card % 4 == suit else _OUTSIDE, card // 4
        term.seen[place] += board >> card & 1
        term.left[place] += live >> card & 1
    most_suited = 0
    for hole in holes:
        suited = 0
        for card in hole:
            term.left[_IN_SUIT if card % 4 == suit else _OUTSIDE, card // 4] -= 1
            suited += card % 4 == suit
        most_suited = max(most_suited, suited)

    count = 0
    if suit == NO_SUIT:
        count = _list_boards(term, lookups.groups[0], lookups.number_of, count)
    elif most_suited >= lookups.must_play:
        for groups in lookups.groups[1:]:
            if groups.size + most_suited >= HAND_SIZE:
                count = _list_boards(term, groups, lookups.number_of, count)
    again = 0 if suit == NO_SUIT else count
    taken, added = term.ways[:again], term.ways[count:]
    for group in range(again):
        taken[group], added[group] = -taken[group], taken[group]

    for half in range(len(lookups.plain)):
        for player, hole in enumerate(holes):
            plain, flush = term.strengths[half, player], term.strengths[half, player, count:]
            _best_of_pairs(lookups.plain[half], _RANK, hole, term.best)
            for group in range(count):
                plain[group] = term.best[term.sets[group]]
            _best_of_pairs(lookups.flush[half], SUITED_RANK[suit], hole, term.best)
            for group in range(again):
                flush[group] = max(plain[group], term.best[term.masks[group]])
    return count + again


@inner
def _list_boards(term: Term, groups: Groups, number_of: Array, count: int) -> int:
    """To the `count` that are listed, add the groups that the board can end as."""
    seen, left = term.seen, term.left
    on_board = allowed = 0
    for rank in range(13):
        on_board |= seen[_IN_SUIT, rank] << rank
        allowed |= (seen[_IN_SUIT, rank] + left[_IN_SUIT, rank]) << rank
    ways = term.ways[count : count + groups.sets.shape[1]]  # The same for every mask.
    ways[:] = 1
    for rank in range(13):
        wanted = groups.others[rank]
        fillings = _FILLINGS[seen[_OUTSIDE, rank], left[_OUTSIDE, rank]]
        for other in range(len(ways)):
            ways[other] *= fillings[wanted[other]]
    for place, mask in enumerate(groups.masks):
        if mask & (on_board | ~allowed) == on_board:
            sets, number = groups.sets[place], number_of[mask]
            for other in range(len(ways)):
                at = np.uint64(count + other)
                term.sets[at], term.masks[at], term.ways[at] = sets[other], number, ways[other]
            count += len(ways)
    return count


@inner
def _best_of_pairs(by_pair: Array, ranks: Array, hole: Array, best: Array) -> None:
    best[: by_pair.shape[2]] = 0
    for one in range(len(hole)):
        for other in range(one):
            own = by_pair[ranks[hole[one]], ranks[hole[other]]]
            for board in range(len(own)):
                best[board] = max(best[board], own[board])


def omaha_deals_by_strength(scorer: Scorer, hole: Hand, board: Hand = (), dead: Hand = ()) -> Ints:
    """How many ways to finish the board give each Strength."""
    deals, live = np.zeros(scorer.results.height, np.int64), live_bits(scorer.deck, board + dead)
    _add_deals(Term.empty(1, 1), lookups(OMAHA, scorer), np.array([hole]), bits(board), live, deals)
    return deals


@loop
def _add_deals(term: Term, lookups: Lookups, hole: Array, board: int, live: int, to: Ints) -> None:
    for suit in range(TERMS):
        for group in range(fill(term, lookups, hole, suit, board, live)):
            to[term.strengths[0, 0, group]] += term.ways[group]
