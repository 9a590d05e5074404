"""Games in which exactly two hole cards play, counted over groups of boards.

Without a flush, a player's best hand depends only on the board's ranks; the best flush, only on
the board's cards of that suit. Both are worked out first, and the boards then look them up.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np

from pokertables.cards.card import Hand, HandArray, Ints
from pokertables.cards.games import BOARD_SIZE, HAND_SIZE, OMAHA
from pokertables.kernels import boards
from pokertables.kernels.boards import (
    MASKS,
    MOST_GROUPS,
    NO_SUIT,
    Array,
    Groups,
    count_by_rank,
    flush_boards,
    plain_boards,
)
from pokertables.kernels.lookup import Lookup
from pokertables.kernels.rank_sets import by_category
from pokertables.kernels.scorer import Scorer, by_ranks
from pokertables.loops import loop
from pokertables.parallel import in_parts, spans

_FROM_HOLE = OMAHA.must_play or 0
_FROM_BOARD = HAND_SIZE - _FROM_HOLE
_HOLDINGS_A_PART = 100


def outcomes(
    scorers: Sequence[Scorer], holes: Sequence[Sequence[int]], board: Sequence[int], live: int
) -> tuple[Array, Array]:
    """Strengths by half of the pot, player and group of boards, and the ways to deal each group."""
    high, sets, ways = _high_outcomes(scorers[0], holes, board, live)
    of_sets, _ = _triples(scorers[0])
    lows = [[_best(low.plain, hole, of_sets).take(sets) for hole in holes] for low in scorers[1:]]
    return np.array([high, *lows]), ways


def deals_by_strength(scorer: Scorer, hole: Hand, board: Hand = (), dead: Hand = ()) -> Ints:
    """How many ways to finish the board give each Strength."""
    live = boards.live_bits(scorer.deck, board + dead)
    [strengths], _, ways = _high_outcomes(scorer, [hole], board, live)
    return np.bincount(strengths, ways, minlength=scorer.results.height).astype(np.int64)


def deals_by_category(scorer: Scorer, holes: HandArray) -> Ints:
    """For each holding, how many boards give each category, weakest first."""

    def count(part: slice) -> list[Ints]:
        some = map(tuple, holes.T[part].tolist())
        return [by_category(scorer, deals_by_strength(scorer, hole)) for hole in some]

    parts = spans(holes.shape[1], _HOLDINGS_A_PART)
    return np.concatenate(in_parts(count, parts, "Counting each holding's boards"))


def pair_strengths(scorer: Scorer, full_boards: Array, suits: Array, cards: Array) -> Array:
    """By board and two of the `cards`, their best hand. Only each board's suit can make a flush."""
    plain, flush = _by_pair(scorer)
    ranks, in_suit = full_boards // 4, cards % 4 == suits[:, None]
    sets = boards.groups().set_of[ranks @ 13 ** np.arange(BOARD_SIZE)]
    masks = ((full_boards % 4 == suits[:, None]) << ranks).sum(axis=1)
    pairs = np.add.outer(cards // 4 * 13, cards // 4)
    suited = flush[masks].take(pairs, axis=1) * (in_suit[:, None] & in_suit[..., None])
    strengths: Array = np.maximum(plain[sets].take(pairs, axis=1), suited)
    return strengths


@lru_cache(maxsize=4)
def _by_pair(scorer: Scorer) -> tuple[Array, Array]:
    """By a board's set of ranks, or its mask, and then by two hole cards' ranks in base 13."""
    pairs = np.add.outer(8 ** np.arange(13), 8 ** np.arange(13)).ravel()
    best = []
    for lookup, triples in zip((scorer.plain, scorer.flush), _triples(scorer), strict=True):
        hole_sets, _, by_sets = by_ranks(lookup, _FROM_HOLE)
        best.append(by_sets[triples].max(axis=0).take(hole_sets[pairs], axis=1))
    flush = np.zeros((MASKS, len(pairs)), dtype=np.int16)
    flush[boards.groups().suited] = best[1]
    return best[0], flush


def _high_outcomes(
    scorer: Scorer, holes: Sequence[Sequence[int]], board: Sequence[int], live: int
) -> tuple[Array, Array, Array]:
    of_sets, of_masks = _triples(scorer)
    plain = np.array([_best(scorer.plain, hole, of_sets) for hole in holes])
    flush = np.zeros((4, len(holes), MASKS), dtype=np.int16)
    for player, hole in enumerate(holes):
        for suit in range(4):
            if len(suited := [card for card in hole if card % 4 == suit]) >= _FROM_HOLE:
                flush[suit, player, boards.groups().suited] = _best(scorer.flush, suited, of_masks)
    live &= ~sum(map(boards.bits, holes))
    suits = np.append(NO_SUIT, np.flatnonzero(flush.any(axis=(1, 2))))
    return _look_up(boards.groups(), plain, flush, suits, boards.bits(board), live)


def _best(lookup: Lookup, hole: Sequence[int], triples: Array) -> Array:
    """The best hand of two hole cards and one of a column's `triples`, for each column."""
    hole_sets, _, by_sets = by_ranks(lookup, _FROM_HOLE)
    pairs = [sum(8 ** (card // 4) for card in pair) for pair in combinations(hole, _FROM_HOLE)]
    best: Array = by_sets.T[hole_sets[np.array(pairs)]].max(axis=0).take(triples).max(axis=0)
    return best


@lru_cache(maxsize=4)
def _triples(scorer: Scorer) -> tuple[Array, Array]:
    """The three ranks that can play from each set of ranks, and from each mask, by number."""
    every = boards.groups()
    counts = np.vstack([every.counts, every.suited[:, None] >> np.arange(13) & 1]).astype(np.int64)
    ends = counts.cumsum(axis=1)
    ranks = np.array([(ends <= place).sum(axis=1) for place in range(BOARD_SIZE)])
    picks = np.array(list(combinations(range(BOARD_SIZE), _FROM_BOARD)))
    # A pick past the end of a short mask is its first pick again.
    keys = np.where(
        picks[:, -1:] < ends[:, -1],
        (8 ** ranks[picks]).sum(axis=1),
        (8 ** ranks[picks[0]]).sum(axis=0),
    )
    _, board_sets, _ = by_ranks(scorer.plain, _FROM_HOLE)
    of_sets, of_masks = np.hsplit(board_sets[keys], [len(every.counts)])
    return of_sets.astype(np.intp), of_masks.astype(np.intp)


@loop
def _look_up(
    every: Groups, plain: Array, flush: Array, suits: Array, board: int, live: int
) -> tuple[Array, Array, Array]:
    """Each player's strength on weighted boards, with each board's set of ranks and its weight.

    A board that can make a flush comes again: taken away without it, and added with it.
    """
    players, most = len(plain), 2 * len(suits) * MOST_GROUPS
    seen, left = np.empty((2, 13), dtype=np.int64), np.empty((2, 13), dtype=np.int64)
    sets, masks = np.empty(most, dtype=np.uint16), np.empty(MOST_GROUPS, dtype=np.uint16)
    ways, strengths = np.empty(most, dtype=np.int32), np.empty((players, most), dtype=np.int16)
    done = 0
    for suit in suits:
        count_by_rank(board, suit, seen)
        count_by_rank(live, suit, left)
        if suit == NO_SUIT:
            count = plain_boards(every, seen, left, sets[done:], ways[done:])
        else:
            count = flush_boards(every, seen, left, _FROM_BOARD, sets[done:], masks, ways[done:])
        for player in range(players):
            for group in range(done, done + count):
                strengths[player, group] = plain[player, sets[group]]
        if suit != NO_SUIT:
            for group in range(done, done + count):
                again = group + count
                sets[again], ways[again], ways[group] = sets[group], ways[group], -ways[group]
                for player in range(players):
                    with_flush = flush[suit, player, masks[group - done]]
                    strengths[player, again] = max(strengths[player, group], with_flush)
            done += count
        done += count
    return strengths[:, :done], sets[:done], ways[:done]
