"""Random deals of real cards."""

import numpy as np

from pokertables.cards.card import HandArray


def deal(random: np.random.Generator, decks: HandArray, size: int) -> HandArray:
    """The top `size` cards of each column of `decks`, after that much of a Fisher-Yates shuffle.

    It shuffles `decks` in place.
    """
    cards, count = decks.shape
    columns = np.arange(count)
    for place in range(size):
        chosen = random.integers(place, cards, count)
        decks[place], decks[chosen, columns] = decks[chosen, columns], decks[place].copy()
    return decks[:size]
