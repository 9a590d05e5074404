"""The loops that read cards from bytes and numbers, and check them against a deck."""

import numpy as np
import numpy.typing as npt

from pokertables.cards.card import BAD, BLANK, JOKER, Hands
from pokertables.kernels.compiler import loop
from pokertables.kernels.keys import Ints

Bytes = npt.NDArray[np.uint8]

BETWEEN_CARDS = BLANK
"""A reader's state is a face when it has just read one, and past BAD in the middle of a card."""


@loop
def from_text(letters: Bytes, ends: Ints, steps: Bytes, faces: Hands, counts: Bytes) -> None:
    """`steps` gives the next state by state and byte. A cell that it cannot read counts BAD."""
    for cell in range(len(counts)):
        state, count = np.uint8(BETWEEN_CARDS), 0
        for letter in letters[ends[cell] : ends[cell + 1]]:
            state = steps[state, letter]
            if state <= JOKER:
                if count < len(faces):
                    faces[count, cell] = state
                count += 1
        counts[cell] = count if state <= BETWEEN_CARDS and count <= len(faces) else BAD


@loop
def from_numbers(numbers: Ints, face_by_number: Bytes, faces: Bytes) -> None:
    for cell in range(len(faces)):
        number = np.uint64(numbers[cell])  # A negative one is now too large.
        faces[cell] = face_by_number[number] if number < len(face_by_number) else BAD


@loop
def check(faces: Hands, copies: Ints, absent: int, counts: Bytes, culprits: Bytes) -> None:
    """Count each hand's known cards, and find the lowest that it has more of than the deck.

    `absent` has a bit for each face that the deck lacks.
    """
    hands = len(counts)
    seen, again = np.full(hands, absent, np.int64), np.zeros(hands, np.int64)
    for place in range(len(faces)):
        for hand in range(hands):
            is_known = faces[place, hand] <= JOKER
            bit = np.int64(is_known) << (np.int64(faces[place, hand]) & 63)
            again[hand] |= seen[hand] & bit
            seen[hand] |= bit
            counts[hand] += is_known
    for hand in range(hands):
        if again[hand]:
            for place in range(len(faces)):
                face, held = faces[place, hand], 0
                for other in range(len(faces)):
                    held += 1 if faces[other, hand] == face else 0
                if face <= JOKER and held > copies[face]:
                    culprits[hand] = min(culprits[hand], face)
