"""The loops that read cards from bytes and numbers, and check them against a deck."""

import numpy as np
import numpy.typing as npt

from pokertables.cards.card import BAD, BLANK, JOKER, HandArray, Ints
from pokertables.loops import loop

Bytes = npt.NDArray[np.uint8]

BETWEEN_CARDS = BLANK
"""A reader's state is a face when it has just read one, and past BAD in the middle of a card."""


@loop
def from_text(letters: Bytes, ends: Ints, steps: Bytes, faces: HandArray, counts: Bytes) -> None:
    """`steps` gives the next state by byte and state. A cell that it cannot read counts BAD."""
    for cell in range(len(counts)):
        state, count = np.uint8(BETWEEN_CARDS), 0
        for place in range(np.uint64(ends[cell]), np.uint64(ends[cell + 1])):
            state = steps[letters[place], state]
            if state <= JOKER:
                if count < len(faces):
                    faces[count, cell] = state
                count += 1
        counts[cell] = count if state <= BETWEEN_CARDS and count <= len(faces) else BAD


@loop
def from_numbers(numbers: Ints, face_by_number: Bytes, faces: Bytes) -> int:
    """The table's last entry is for every number outside it. Returns the highest face."""
    outside, highest = np.uint64(len(face_by_number) - 1), np.uint8(0)
    for cell in range(len(faces)):
        faces[cell] = face_by_number[min(np.uint64(numbers[cell]), outside)]
    for cell in range(len(faces)):
        highest = max(highest, faces[cell])
    return int(highest)


@loop
def check(
    faces: HandArray,
    lowest: np.uint8,
    decks: np.uint8,
    jokers: np.uint8,
    counts: Bytes,
    culprits: Bytes,
) -> None:
    """Count each hand's known cards, and find the lowest that it has more of than the deck.

    The hands are the innermost loop, so that the processor takes many at a time.
    """
    none, earlier = np.uint8(0), np.empty(len(counts), np.uint8)
    for place in range(len(faces)):
        earlier[:] = 0
        for other in range(place):
            for hand in range(len(counts)):
                earlier[hand] += faces[other, hand] == faces[place, hand]
        for hand in range(len(counts)):
            face = faces[place, hand]
            copies = jokers if face == JOKER else decks if face >= lowest else none
            culprits[hand] = min(
                culprits[hand], face if earlier[hand] >= copies else culprits[hand]
            )
            counts[hand] += face <= JOKER
