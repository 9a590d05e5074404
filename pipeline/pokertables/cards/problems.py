"""What can be wrong with cards, in words. sql/macros/public/cards.sql says the same in SQL."""

import re

from pokertables.cards.card import JOKER, NAMES
from pokertables.cards.deck import Deck
from pokertables.cards.numbers import MEANINGS, Notation
from pokertables.cards.spellings import CLASS
from pokertables.errors import quoted


def not_a_card(token: str, notation: Notation | None = None) -> str:
    if notation:
        return f"{quoted(token)} is not a card in the notation {notation} ({MEANINGS[notation]})"
    if token.isdigit():
        return (
            f"{quoted(token)} is not a card: a rank needs its suit, and a number needs --notation"
        )
    if re.match(CLASS, token):
        return f"{quoted(token)} is a class of hands, not cards: give the suits"
    return f"{quoted(token)} is not a card: write a rank and a suit, such as Ah or 10♠"


def too_often(face: int, deck: Deck) -> str:
    """A card that appears more often than the deck holds it."""
    name, copies = NAMES[face], deck.copies[face]
    if copies == 0 and face == JOKER:
        return "Jk is a joker, and this deck has none"
    if copies == 0:
        return f"{name} is not in the short deck, which runs from six to ace"
    if copies == 1:
        return f"{name} is repeated: the deck holds it once"
    return f"{name} is repeated too often: the deck holds {copies} of it"


def too_many(count: int, deck: Deck) -> str:
    if deck.has_wilds:
        return f"{count} cards: a hand of more than five is not supported with wild cards"
    return f"{count} cards: a hand has at most seven"


def hole_size(count: int) -> str:
    omaha = "that is Omaha, which is not supported; " if 4 <= count <= 5 else ""
    return f"{count} hole cards: {omaha}with a board, a player has exactly two"


def board_size(count: int) -> str:
    return f"{count} board cards: a board has at most five"
