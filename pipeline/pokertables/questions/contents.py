"""Typed cards and ranges, written again in our own spelling."""

from pokertables.cards import hand_text, ranges
from pokertables.cards.card import NAMES
from pokertables.cards.deck import Deck
from pokertables.questions.player_range import range_weights
from pokertables.warehouse.folder import Dir


def card_names(cards: hand_text.CardText | Deck) -> list[str]:
    """Each card in our own spelling, such as Th."""
    faces = cards.cards if isinstance(cards, Deck) else hand_text.parse(cards)
    return [NAMES[face] for face in faces]


def shortest_range(text: str, *, dir: Dir = None) -> str:
    """A Hold'em range in few terms, none overlapping. It is empty if the range holds nothing."""
    return ranges.write_range(range_weights(text, dir=dir))
