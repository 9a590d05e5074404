"""Every holding of one player against every holding of another, all at once.

As in `outcomes`, boards are counted without flushes and then corrected a suit at a time. Without
flushes only a holding's ranks matter: 91 kinds. A suit's correction depends on the ranks and on
which of them are in that suit: 338 kinds. So kinds are compared, not the 1,326 holdings.
"""

from functools import cache
from itertools import permutations

import numpy as np
import numpy.typing as npt

from pokertables.cards.card import JOKER, Hand, Hands, as_hands
from pokertables.kernels import keys
from pokertables.kernels.keys import RANK_KEY_MASK, Ints
from pokertables.kernels.rank_sets import Floats, RankSets, rank_counts, rank_sets
from pokertables.kernels.scorer import Scorer, Strengths

SUIT_ORDERS = list(permutations(range(4)))
_WIN_AND_TIE = (np.greater, np.equal)
_UNBEATABLE = np.iinfo(np.int16).max


def card_bits(hands: Hands) -> Ints:
    bits: Ints = (1 << hands.astype(np.int64)).sum(axis=0)
    return bits


def compatible(first: Hands, second: Hands) -> npt.NDArray[np.bool_]:
    """Whether each of the first holdings can be dealt beside each of the second."""
    apart: npt.NDArray[np.bool_] = np.bitwise_and.outer(card_bits(first), card_bits(second)) == 0
    return apart


def matchup_keys(first: Hands, second: Hands) -> npt.NDArray[np.int32]:
    """A number that two seated matchups share when they differ only by suit names.

    It is the lowest that the four cards make, in base 52, under any renaming of the suits.
    """
    ones, others = (hole[0].astype(np.intp) * JOKER + hole[1] for hole in (first, second))
    lowest = np.full(len(ones), JOKER**4, dtype=np.int32)
    for renamed in _renamed_holdings():
        np.minimum(lowest, renamed.take(ones) * JOKER**2 + renamed.take(others), out=lowest)
    return lowest


@cache
def _renamed_holdings() -> npt.NDArray[np.int32]:
    faces = np.arange(JOKER)
    renamed = faces // 4 * 4 + np.array(SUIT_ORDERS)[:, faces % 4]
    one, other = renamed[:, :, None], renamed[:, None, :]
    holdings = np.maximum(one, other) * JOKER + np.minimum(one, other)
    return np.asarray(holdings, dtype=np.int32).reshape(len(SUIT_ORDERS), -1)


def record(scorer: Scorer, first: Hands, second: Hands, board: Hand, left: Ints) -> Floats:
    """On how many boards each first holding beats each second, and on how many they tie.

    `left` still has the holdings' cards. The counts mean nothing for holdings that share a card.
    """
    deck, shared = scorer.deck, as_hands(board)
    ranks = [keys.tally(cards, deck) & RANK_KEY_MASK for cards in (first, second, shared)]
    to_come = 5 - len(board)
    (ones, rows), (others, columns) = (np.unique(r, return_inverse=True) for r in ranks[:2])
    total = _plain_record(scorer, ones, others, ranks[2][0], left.sum(axis=1), to_come)
    total = total[:, rows][..., columns]
    corrections: dict[bytes, Floats] = {}
    for suit in range(4):
        suited = [keys.suit_keys(cards, suit, deck) for cards in (first, second, shared)]
        (ones, rows), (others, columns), (on_board, _) = (
            np.unique([r - s, s], axis=1, return_inverse=True)
            for r, s in zip(ranks, suited, strict=True)
        )
        # Suits that stand alike, as all four do before the flop, share one correction.
        alike = b"|".join(part.tobytes() for part in (ones, others, on_board, left[:, suit]))
        if alike not in corrections:
            corrections[alike] = _suit_correction(
                scorer, ones, others, on_board, left, suit, to_come
            )
        total += corrections[alike][:, rows][..., columns]
    return total


def _ways_beside(sets: RankSets, left: Ints, ones: Ints, others: Ints) -> tuple[Floats, Ints]:
    """Rows of the ways to draw each set beside two holdings, and the row for each two."""
    held, rows = np.unique(np.add.outer(ones, others), return_inverse=True)
    return sets.ways(left - rank_counts(held)), rows.reshape(len(ones), len(others))


def _plain_record(
    scorer: Scorer, ones: Ints, others: Ints, board: int, left: Ints, to_come: int
) -> Floats:
    sets = rank_sets(to_come, 4)
    mine, theirs = (scorer.plain[np.add.outer(held + board, sets.keys)] for held in (ones, others))
    ways, rows = _ways_beside(sets, left, ones, others)
    each = [
        np.einsum("ij,kij->ki", ways[row], [compare(strengths, theirs) for compare in _WIN_AND_TIE])
        for strengths, row in zip(mine, rows, strict=True)
    ]
    return np.stack(each, axis=1)


def _suit_correction(
    scorer: Scorer, ones: Ints, others: Ints, board: Ints, left: Ints, suit: int, to_come: int
) -> Floats:
    """Holdings and the board come as two rows of keys: outside the suit, and in it."""
    correction = np.zeros((2, ones.shape[1], others.shape[1]))
    my_suited, their_suited = (
        rank_counts(held[1] + board[1]).sum(axis=1) for held in (ones, others)
    )
    for count in range(max(5 - max(my_suited.max(), their_suited.max()), 0), to_come + 1):
        suited, _ = rank_sets(count, 1).drawable(left[:, suit])
        rest = rank_sets(to_come - count, 3)
        ways, rows = _ways_beside(rest, left.sum(axis=1) - left[:, suit], ones[0], others[0])
        mine = _strengths(scorer, ones, board, suited, rest.keys, impossible=0)
        theirs = _strengths(scorer, others, board, suited, rest.keys, impossible=_UNBEATABLE)
        flushing = np.flatnonzero(their_suited + count >= 5)
        those_flushing = theirs[:, flushing]
        for one in range(len(my_suited)):
            # With no flush on either side there is nothing to correct.
            can_flush = my_suited[one] + count >= 5
            against, rivals = (slice(None), theirs) if can_flush else (flushing, those_flushing)
            rest_ways = ways[rows[one, against]]
            for counts, compare in zip(correction, _WIN_AND_TIE, strict=True):
                holds = compare(mine[:, one, None], rivals, order="C").view(np.uint64)
                before, after = np.bitwise_count(holds).sum(axis=-1, dtype=np.int32)
                counts[one, against] += ((after - before) * rest_ways).sum(axis=1)
    return correction


def _strengths(
    scorer: Scorer, held: Ints, board: Ints, suited: Ints, rest: Ints, impossible: int
) -> Strengths:
    """Without and then with flushes, by holding, other cards and suited cards.

    Where the holding has one of the suited cards, and in the padding that lets comparisons be
    counted eight at a time, stands `impossible`.
    """
    kinds, kind_of = np.unique(held.sum(axis=0) + board.sum(), return_inverse=True)
    plain = scorer.plain[kinds[:, None, None] + np.add.outer(rest, suited)][kind_of]
    flush = scorer.flush[np.add.outer(held[1] + board[1], suited)][:, None]
    free = (np.bitwise_and.outer(held[1], suited) == 0)[:, None]
    strengths = np.full((2, *plain.shape[:2], -(-len(suited) // 8) * 8), impossible, dtype=np.int16)
    np.copyto(strengths[0, ..., : len(suited)], plain, where=free)
    np.maximum(plain, flush, out=strengths[1, ..., : len(suited)], where=free)
    return strengths
