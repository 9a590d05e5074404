"""A few cards that someone typed, where every one must be known."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from pokertables.cards import problems
from pokertables.cards.deck import Deck
from pokertables.cards.faces import JOKER, Hand
from pokertables.cards.spellings import face_of, tokens
from pokertables.errors import PokerError

MOST_CHARACTERS = 20_000

Typed = str | Iterable[str] | None
"""Cards as text, or as a list of texts."""


def as_text(cards: object) -> str:
    if cards is None:
        return ""
    is_list = isinstance(cards, Iterable) and not isinstance(cards, str)
    text = " ".join(map(str, cards)) if is_list else str(cards)  # type: ignore[call-overload]
    if len(text) > MOST_CHARACTERS:
        raise PokerError(f"typed cards are limited to {MOST_CHARACTERS:,} characters")
    return text.encode(errors="replace").decode()


def parse(cards: Typed) -> Hand:
    """
    >>> parse("2c, ace of spades")
    (0, 51)
    """
    words = tokens(as_text(cards))
    for word in words:
        if face_of(word) > JOKER:
            raise PokerError(problems.not_a_card(word))
    return tuple(map(face_of, words))


def check_dealt_together(deck: Deck, *hands: Hand) -> None:
    for face, count in Counter(chain(*hands)).items():
        if count > deck.copies[face]:
            raise PokerError(problems.too_often(face, deck))


def parse_five(cards: Typed, deck: Deck) -> Hand:
    hand = parse(cards)
    check_dealt_together(deck, hand)
    if len(hand) != 5:
        raise PokerError(f"five cards are needed, not {len(hand)}")
    return hand
