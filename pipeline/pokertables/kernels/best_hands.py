"""The loops behind a Scorer. A hand is a column of faces, and a place with no card adds nothing.

`tallies` says what each face adds to its hand's tally: see keys.py.
"""

import numpy as np

from pokertables.cards.card import BLANK, Hands
from pokertables.kernels.compiler import inner, loop
from pokertables.kernels.keys import (
    FIFTH_CARD,
    RANK_KEY_MASK,
    SUIT_SHIFT,
    SUIT_START,
    WILD_DIGIT,
    Ints,
)
from pokertables.kernels.lookup import LookupArrays, Strengths, looked_up

_WILD_KEY = 8**WILD_DIGIT
_ANY_SUIT = 0x1111 << SUIT_SHIFT
_NO_CARD = 1 << 20


@inner
def _tally(hands: Hands, hand: int, tallies: Ints) -> int:
    tally = 0
    for place in range(len(hands)):
        tally += tallies[hands[place, hand]]
    return tally


@inner
def _best_flush(
    hands: Hands, hand: int, tally: int, tallies: Ints, flush: LookupArrays
) -> tuple[int, int]:
    """Its strength, and its suit's bit in a card's tally. Wild cards can make several flushes."""
    best, best_suit = 0, 0
    for suit in range(4):
        suit_bit = 1 << (SUIT_SHIFT + 4 * suit)
        if (tally + SUIT_START) & 8 * suit_bit:
            key = 0
            for place in range(len(hands)):
                card = tallies[hands[place, hand]]
                key += card & RANK_KEY_MASK if card & suit_bit else 0
            strength = looked_up(flush, key)
            if strength > best:
                best, best_suit = strength, suit_bit
    return best, best_suit


@inner
def _better(plain: int, flush: int, cards: int) -> int:
    """Five suited cards are a flush even where that is the worse hand, as it is in a low."""
    return flush if flush > plain or (flush > 0 and cards == 5) else plain


@loop
def score(
    hands: Hands, tallies: Ints, plain: LookupArrays, flush: LookupArrays, strengths: Strengths
) -> None:
    for hand in range(len(strengths)):
        tally = _tally(hands, hand, tallies)
        strength = looked_up(plain, tally & RANK_KEY_MASK)
        if (tally + SUIT_START) & FIFTH_CARD:
            suited, _ = _best_flush(hands, hand, tally, tallies, flush)
            strength = _better(strength, suited, len(hands))
        strengths[hand] = strength


@inner
def _tally_picks(cards: Hands, hand: int, picks: Ints, tallies: Ints, sums: Ints) -> None:
    for pick in range(len(picks)):
        tally = 0
        for place in range(picks.shape[1]):
            tally += tallies[cards[picks[pick, place], hand]]
        sums[pick] = tally


@loop
def pick(
    holes: Hands,
    hole_picks: Ints,
    boards: Hands,
    board_picks: Ints,
    tallies: Ints,
    plain: LookupArrays,
    flush: LookupArrays,
    fives: Hands,
    strengths: Strengths,
) -> None:
    """Try each pick of hole cards with each pick from the board."""
    own, shared = np.empty(len(hole_picks), np.int64), np.empty(len(board_picks), np.int64)
    for hand in range(len(strengths)):
        _tally_picks(holes, hand, hole_picks, tallies, own)
        _tally_picks(boards, hand, board_picks, tallies, shared)
        best, best_own, best_shared = 0, 0, 0
        for from_board in range(len(shared)):
            for from_hole in range(len(own)):
                tally = own[from_hole] + shared[from_board]
                strength = looked_up(plain, tally & RANK_KEY_MASK)
                if (tally + SUIT_START) & FIFTH_CARD:
                    strength = _better(strength, looked_up(flush, tally & RANK_KEY_MASK), 5)
                if strength > best:
                    best, best_own, best_shared = strength, from_hole, from_board
        strengths[hand] = best
        if best:
            held = hole_picks.shape[1]
            for place in range(held):
                fives[place, hand] = holes[hole_picks[best_own, place], hand]
            for place in range(board_picks.shape[1]):
                fives[held + place, hand] = boards[board_picks[best_shared, place], hand]


@loop
def best_five(
    hands: Hands,
    strengths: Strengths,
    ranks: Ints,
    tallies: Ints,
    plain: LookupArrays,
    flush: LookupArrays,
    fives: Hands,
) -> None:
    """For each rank that a strength has, take the lowest card left that fits, else a wild one."""
    left = np.empty(len(hands), np.int64)
    for hand in range(len(strengths)):
        if strengths[hand] <= 0:
            continue
        tally, suits = _tally(hands, hand, tallies), _ANY_SUIT
        if strengths[hand] != looked_up(plain, tally & RANK_KEY_MASK):
            _, suits = _best_flush(hands, hand, tally, tallies, flush)
        for place in range(len(hands)):
            card = tallies[hands[place, hand]]
            left[place] = card & RANK_KEY_MASK if card & suits else 0
        for played in range(len(fives)):
            wanted, lowest, taken = ranks[strengths[hand], played], _NO_CARD, 0
            for place in range(len(hands)):
                face = np.int64(hands[place, hand])
                order = face if left[place] == wanted else _NO_CARD
                order = BLANK + face if left[place] == _WILD_KEY else order
                if order < lowest:
                    lowest, taken = order, place
            fives[played, hand], left[taken] = hands[taken, hand], 0
