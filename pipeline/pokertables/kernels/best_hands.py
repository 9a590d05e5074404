"""The loops behind a Scorer. A hand is a column of faces, and a place with no card adds nothing.

`hands` has MOST_CARDS places, so that its loops unroll.
`tallies` says what each face adds to its hand's tally: see lookup.py.
"""

from typing import Any

import numpy as np
import numpy.typing as npt

from pokertables.cards.card import BLANK, HandArray, Ints
from pokertables.cards.games import HAND_SIZE
from pokertables.kernels.lookup import (
    FIFTH_CARD,
    MOST_CARDS,
    RANK_KEY_MASK,
    SUIT_SHIFT,
    SUIT_START,
    LookupArrays,
    Strengths,
    looked_up,
    natural_tally,
)
from pokertables.loops import inner, loop

Keys = npt.NDArray[np.integer[Any]]
"""Cards as indexes into `tallies`: faces, or the numbers of a notation."""

Numbers = tuple[Keys, ...]
"""A column of card numbers for each place, all of one type."""

NO_NUMBER = 512
"""Stands for an empty place. Every card's number is below it."""

_BLOCK = 1000
"""Hands take each step a block at a time, so that many lookups wait for memory together."""

_ANY_SUIT = 0x1111 << SUIT_SHIFT


@inner
def _tally(hands: HandArray, hand: int, tallies: Ints) -> int:
    tally = 0
    for place in range(MOST_CARDS):
        tally += tallies[hands[place, hand]]
    return tally


@inner
def _best_flush(
    hands: Keys, hand: int, tally: int, tallies: Ints, flush: LookupArrays
) -> tuple[int, int]:
    """Its strength, and its suit's bit in a card's tally. Wild cards can make several flushes."""
    best, best_suit = 0, 0
    for suit in range(4):
        suit_bit = 1 << (SUIT_SHIFT + 4 * suit)
        if (tally + SUIT_START) & 8 * suit_bit:
            key = 0
            for place in range(MOST_CARDS):
                card = tallies[hands[place, hand]]
                key += card & RANK_KEY_MASK if card & suit_bit else 0
            strength = looked_up(flush, key)
            if strength > best:
                best, best_suit = strength, suit_bit
    return best, best_suit


@inner
def _strength(
    hands: Keys, hand: int, tally: int, tallies: Ints, plain: LookupArrays, flush: LookupArrays
) -> int:
    strength = looked_up(plain, tally & RANK_KEY_MASK)
    if (tally + SUIT_START) & FIFTH_CARD:
        suited, suit = _best_flush(hands, hand, tally, tallies, flush)
        # Five suited cards are a flush even where that is the worse hand, as in a low.
        if suited > strength or tally & ~RANK_KEY_MASK == HAND_SIZE * suit:
            strength = suited
    return strength


@loop
def score(
    hands: HandArray, tallies: Ints, plain: LookupArrays, flush: LookupArrays, strengths: Strengths
) -> None:
    for hand in range(len(strengths)):
        tally = _tally(hands, hand, tallies)
        strengths[hand] = _strength(hands, hand, tally, tallies, plain, flush)


@inner
def _number(numbers: Numbers, missing: HandArray | None, place: int, hand: int) -> np.uint64:
    if missing is not None and missing[np.uint64(hand)] >> place & 1:
        return np.uint64(NO_NUMBER)
    return np.uint64(numbers[place][np.uint64(hand)]) % np.uint64(NO_NUMBER)


@inner
def _tally_numbers(
    numbers: Numbers, missing: HandArray | None, start: int, bits: Ints, tallies: Ints, found: Ints
) -> bool:
    """Tally the hands from `start` on. True if all of them are cards, with none repeated."""
    every_number, every_card, repeats = np.uint64(0), 0, 0
    for hand in range(len(found)):
        tally, held, total = 0, 0, 0
        for place in range(len(numbers)):
            every_number |= np.uint64(numbers[place][np.uint64(start + hand)])
            number = _number(numbers, missing, place, start + hand)
            tally += tallies[number]
            held |= bits[number]
            total += bits[number]
        found[hand] = tally
        every_card |= held
        repeats |= held ^ total
    return bool(every_number < NO_NUMBER) and every_card >= 0 and repeats == 0


@inner
def _tally_faces(numbers: Numbers, start: int, in_deck: int, found: Ints) -> bool:
    """The same for numbers that are faces, none of them wild, with a bit each `in_deck`.

    It looks nothing up, so the processor takes several hands at once, as fast as memory gives them.
    """
    every_number, faults = np.uint64(0), 0
    for hand in range(len(found)):
        tally, held, total = 0, 0, 0
        for place in range(len(numbers)):
            number = np.uint64(numbers[place][np.uint64(start + hand)])
            every_number |= number
            face = int(np.int64(number & np.uint64(63)))
            tally += natural_tally(face)
            held |= 1 << face
            total += 1 << face
        found[hand] = tally
        faults |= (held ^ total) | (held & ~in_deck)
    return bool(every_number < 64) and faults == 0


@inner
def _copy_hand(numbers: Numbers, missing: HandArray | None, hand: int, copy: Ints) -> None:
    for place in range(len(numbers)):
        copy[place, 0] = _number(numbers, missing, place, hand)


@loop
def score_numbers(
    numbers: Numbers,
    missing: HandArray | None,
    in_deck: int,
    bits: Ints,
    tallies: Ints,
    plain: LookupArrays,
    flush: LookupArrays,
    strengths: Strengths,
) -> bool:
    """Read, check and score in one pass. It gives up at a repeat, or a number that is no card.

    `bits` and `tallies` are by number: a card has a bit of its own, and what is no card has all.
    Each hand's byte of `missing` has a bit for each place that is empty. `in_deck` is 0 unless
    the numbers are faces, none of them wild.
    """
    block = np.empty(_BLOCK, np.int64)
    one_hand = np.full((MOST_CARDS, 1), NO_NUMBER, np.int64)
    for start in range(0, len(strengths), _BLOCK):
        scored = strengths[start : start + _BLOCK]
        found = block[: len(scored)]
        if missing is None and in_deck:
            are_hands = _tally_faces(numbers, start, in_deck, found)
        else:
            are_hands = _tally_numbers(numbers, missing, start, bits, tallies, found)
        if not are_hands:
            return False
        for hand in range(len(found)):
            scored[hand] = looked_up(plain, found[hand] & RANK_KEY_MASK)
        for hand in range(len(found)):
            if (found[hand] + SUIT_START) & FIFTH_CARD:
                _copy_hand(numbers, missing, start + hand, one_hand)
                scored[hand] = _strength(one_hand, 0, found[hand], tallies, plain, flush)
    return True


@inner
def _tally_picks(
    cards: HandArray, hand: int, picks: HandArray, tallies: Ints, numbers: LookupArrays, found: Ints
) -> None:
    """For each pick of the places: its tally, and the number of its set of ranks."""
    for pick in range(len(picks)):
        tally = 0
        for place in range(picks.shape[1]):
            tally += tallies[cards[picks[pick, place], hand]]
        found[0, pick], found[1, pick] = tally, looked_up(numbers, tally & RANK_KEY_MASK)


@loop
def pick(
    holes: HandArray,
    hole_picks: HandArray,
    boards: HandArray,
    board_picks: HandArray,
    tallies: Ints,
    hole_sets: LookupArrays,
    board_sets: LookupArrays,
    by_ranks: Strengths,
    flush: LookupArrays,
    fives: HandArray,
    strengths: Strengths,
) -> None:
    """Try each pick of hole cards with each pick from the board.

    Each side's sets of ranks are numbered, and `by_ranks` scores a board's set with a hole's.
    """
    own = np.empty((2, len(hole_picks)), np.int64)
    shared = np.empty((2, len(board_picks)), np.int64)
    held = hole_picks.shape[1]
    suited_hole = SUIT_START + held * _ANY_SUIT
    for hand in range(len(strengths)):
        _tally_picks(holes, hand, hole_picks, tallies, hole_sets, own)
        _tally_picks(boards, hand, board_picks, tallies, board_sets, shared)
        best = 0  # A strength, with its two picks in the bytes below it.
        for from_board in range(len(board_picks)):
            may_flush = (shared[0, from_board] + suited_hole) & FIFTH_CARD
            for from_hole in range(len(hole_picks)):
                strength = by_ranks[np.uint64(shared[1, from_board]), np.uint64(own[1, from_hole])]
                if may_flush:
                    tally = shared[0, from_board] + own[0, from_hole]
                    if (tally + SUIT_START) & FIFTH_CARD:
                        strength = max(strength, looked_up(flush, tally & RANK_KEY_MASK))
                best = max(best, int(np.int64(strength)) << 16 | from_board << 8 | from_hole)
        strengths[hand] = best >> 16
        if strengths[hand]:
            for place in range(held):
                fives[place, hand] = holes[hole_picks[best & 255, place], hand]
            for place in range(HAND_SIZE - held):
                fives[held + place, hand] = boards[board_picks[best >> 8 & 255, place], hand]


@loop
def best_five(
    hands: HandArray,
    strengths: Strengths,
    ranks: HandArray,
    stand_ins: HandArray,
    tallies: Ints,
    plain: LookupArrays,
    flush: LookupArrays,
    fives: HandArray,
) -> None:
    """For each of a strength's `ranks`, take the first of that rank's `stand_ins` that is left."""
    left = np.zeros(len(tallies), np.int64)
    for hand in range(len(strengths)):
        if strengths[hand] <= 0:
            continue
        tally, suits = _tally(hands, hand, tallies), _ANY_SUIT
        if strengths[hand] != looked_up(plain, tally & RANK_KEY_MASK):
            _, suits = _best_flush(hands, hand, tally, tallies, flush)
        for place in range(MOST_CARDS):
            left[hands[place, hand]] += 1 if tallies[hands[place, hand]] & suits else 0
        for played in range(HAND_SIZE):
            rank, taken = ranks[strengths[hand], played], np.uint8(BLANK)
            # From the last to the first, with no break: a break would be mispredicted.
            for choice in range(stand_ins.shape[1] - 1, -1, -1):
                face = stand_ins[rank, np.uint64(choice)]
                taken = face if left[face] > 0 else taken
            fives[played, hand] = taken
            left[taken] -= 1
        for place in range(MOST_CARDS):
            left[hands[place, hand]] = 0
