"""Known cards as text: a few that someone typed, or many of our own."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
import polars as pl

from pokertables.cards import problems
from pokertables.cards.card import BLANK, JOKER, NAMES, Hand, HandArray
from pokertables.cards.deck import Deck
from pokertables.cards.spellings import face_of, tokens, word_at_fault
from pokertables.errors import PokerError

MOST_CHARACTERS = 20_000

CardText = str | Iterable[str] | None
"""Cards as text, or as a list of texts."""


def listed(given: object) -> list[object]:
    """The items of a list; anything else, text included, as one item."""
    if isinstance(given, Mapping):
        raise PokerError(
            "a dict is not cards: give text, a list or a frame, and a range's weights as in KK:0.5"
        )
    if isinstance(given, pl.LazyFrame) or hasattr(given, "columns"):
        raise PokerError("a frame is not cards here: give text, or a list of cards")
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def as_text(cards: object) -> str:
    if cards is None:
        return ""
    text = cards if isinstance(cards, str) else " ".join(map(str, listed(cards)))
    if len(text) > MOST_CHARACTERS:
        raise PokerError(f"typed cards are limited to {MOST_CHARACTERS:,} characters")
    return text.encode(errors="replace").decode()


def is_one_hand(texts: Sequence[str | None]) -> bool:
    """A list of single cards is one hand; any other list is several."""
    return len(texts) > 1 and all(text and len(tokens(text)) == 1 for text in texts[:8])


def parse(cards: CardText) -> Hand:
    """
    >>> parse("2c, ace of spades")
    (0, 51)
    """
    text = as_text(cards)
    hand = tuple(map(face_of, tokens(text)))
    if max(hand, default=0) > JOKER:
        raise PokerError(problems.not_a_card(word_at_fault(text, JOKER) or text))
    return hand


def card_names(cards: CardText | Deck) -> list[str]:
    """Each card in our own spelling, such as Th."""
    return [NAMES[face] for face in (cards.cards if isinstance(cards, Deck) else parse(cards))]


def check_dealt_together(deck: Deck, *hands: Hand) -> None:
    for face, count in Counter(chain(*hands)).items():
        if count > deck.copies[face]:
            raise PokerError(problems.too_often(face, deck))


def check_enough_left(left: int, needed: int) -> None:
    if left < needed:
        raise PokerError(f"too few cards are left: {needed} must be dealt from {max(left, 0)}")


def parse_five(cards: CardText, deck: Deck) -> Hand:
    hand = parse(cards)
    check_dealt_together(deck, hand)
    if len(hand) != 5:
        raise PokerError(f"five cards are needed, not {len(hand)}")
    return hand


def joined(hands: HandArray, separator: str = "", names: Sequence[str] = NAMES) -> pl.Series:
    """Each hand's cards by their `names`, without the blanks. Hole cards have no separator.

    >>> joined(np.array([[51], [0]], dtype=np.uint8)).to_list()
    ['As2c']
    """
    by_face = pl.Series([*names, None])
    cards = map(by_face.gather, hands)
    return pl.select(pl.concat_str(cards, separator=separator, ignore_nulls=True)).to_series()


_LETTER_PAIRS = np.frombuffer("".join(NAMES).encode(), dtype="<u2")


def spell_hands(hands: HandArray) -> pl.Series:
    """The quick way, for hands of one size. A hand that begins with a blank is null.

    >>> spell_hands(np.array([[0], [51]], dtype=np.uint8)).to_list()
    ['2c As']
    """
    import pyarrow as pa

    size, count = hands.shape
    if count == 0:
        return pl.Series(dtype=pl.String)
    width = 3 * size - 1
    text = np.full(count * width, ord(" "), dtype=np.uint8)
    for place, faces in enumerate(hands):
        pairs = np.ndarray(count, "<u2", text, offset=3 * place, strides=(width,))
        pairs[:] = _LETTER_PAIRS.take(faces, mode="clip")
    offsets = np.arange(0, len(text) + 1, width, dtype=np.int64)
    is_hand = np.packbits(hands[0] != BLANK, bitorder="little")
    buffers = [pa.py_buffer(is_hand), pa.py_buffer(offsets), pa.py_buffer(text)]
    return pl.Series(pa.Array.from_buffers(pa.large_string(), count, buffers))
