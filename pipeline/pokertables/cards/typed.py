"""A few cards that someone typed, where every one must be known."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from pokertables.cards import problems
from pokertables.cards.card import JOKER, Hand
from pokertables.cards.deck import Deck
from pokertables.cards.spellings import face_of, tokens, word_at_fault
from pokertables.errors import PokerError

MOST_CHARACTERS = 20_000

Typed = str | Iterable[str] | None
"""Cards as text, or as a list of texts."""


def listed(given: object) -> list[object]:
    """The items of a list; anything else, text included, as one item."""
    if isinstance(given, Mapping):
        raise PokerError(
            "a dict is not cards: give text, a list or a frame, and a range's weights as in KK:0.5"
        )
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def as_text(cards: object) -> str:
    text = "" if cards is None else " ".join(map(str, listed(cards)))
    if len(text) > MOST_CHARACTERS:
        raise PokerError(f"typed cards are limited to {MOST_CHARACTERS:,} characters")
    return text.encode(errors="replace").decode()


def is_one_hand(texts: Sequence[str | None]) -> bool:
    """A list of single cards is one hand; any other list is several."""
    return len(texts) > 1 and all(text and len(tokens(text)) == 1 for text in texts[:8])


def parse(cards: Typed) -> Hand:
    """
    >>> parse("2c, ace of spades")
    (0, 51)
    """
    text = as_text(cards)
    if word := word_at_fault(text, JOKER):
        raise PokerError(problems.not_a_card(word))
    return tuple(map(face_of, tokens(text)))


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
