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
    lows = [[_best(_by_pair(low)[0], hole).take(sets) for hole in holes] for low in scorers[1:]]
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
    suited = flush.T[masks].take(pairs, axis=1) * (in_suit[:, None] & in_suit[..., None])
    strengths: Array = np.maximum(plain.T[sets].take(pairs, axis=1), suited)
    return strengths


def _high_outcomes(
    scorer: Scorer, holes: Sequence[Sequence[int]], board: Sequence[int], live: int
) -> tuple[Array, Array, Array]:
    of_sets, of_masks = _by_pair(scorer)
    plain = np.array([_best(of_sets, hole) for hole in holes])
    flush = np.zeros((4, len(holes), MASKS), dtype=np.int16)
    for player, hole in enumerate(holes):
        for suit in range(4):
            if len(suited := [card for card in hole if card % 4 == suit]) >= _FROM_HOLE:
                flush[suit, player] = _best(of_masks, suited)
    live &= ~sum(map(boards.bits, holes))
    suits = np.append(NO_SUIT, np.flatnonzero(flush.any(axis=(1, 2))))
    return _look_up(boards.groups(), plain, flush, suits, boards.bits(board), live)


def _best(by_pair: Array, hole: Sequence[int]) -> Array:
    """The best hand that any two of the hole cards make, on each board of a `_by_pair` table."""
    best: Array = by_pair[[a // 4 * 13 + b // 4 for a, b in combinations(hole, 2)]].max(axis=0)
    return best


@lru_cache(maxsize=4)
def _by_pair(scorer: Scorer) -> tuple[Array, Array]:
    """Two hole cards' best hand by the board's set of ranks, and their best flush by its mask.

    A row is the two cards' ranks, in base 13.
    """
    every = boards.groups()
    counts = np.vstack([every.counts, every.suited[:, None] >> np.arange(13) & 1]).astype(np.int64)
    ends = counts.cumsum(axis=1)
    ranks = np.array([(ends <= place).sum(axis=1) for place in range(BOARD_SIZE)])
    picks = np.array(list(combinations(range(BOARD_SIZE), _FROM_BOARD)))
    keys = (8 ** ranks[picks]).sum(axis=1)
    keys = np.where(picks[:, -1:] < ends[:, -1], keys, keys[0])  # A mask may have under five ranks.
    pairs, tables = np.add.outer(8 ** np.arange(13), 8 ** np.arange(13)).ravel(), []
    lookups = scorer.plain, scorer.flush
    for lookup, triples in zip(lookups, np.hsplit(keys, [len(every.counts)]), strict=True):
        hole_sets, board_sets, by_sets = by_ranks(lookup, _FROM_HOLE)
        tables.append(by_sets[board_sets[triples]].max(axis=0).T[hole_sets[pairs]].copy())
    flush = np.zeros((len(pairs), MASKS), dtype=np.int16)
    flush[:, every.suited] = tables[1]
    return tables[0], flush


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
