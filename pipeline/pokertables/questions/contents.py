"""What some typed cards, a deck or a range hold."""

from typing import Any

from pokertables.cards import hand_text, ranges
from pokertables.cards.card import NAMES
from pokertables.cards.deck import Deck
from pokertables.cards.holdings import HOLDINGS, classes
from pokertables.questions.player_range import range_weights
from pokertables.warehouse.folder import Dir


def card_names(cards: hand_text.CardText | Deck) -> list[str]:
    """Each card in our own spelling, such as Th."""
    faces = cards.cards if isinstance(cards, Deck) else hand_text.parse(cards)
    return [NAMES[face] for face in faces]


def range_contents(text: str, *, dir: Dir = None) -> dict[str, Any]:
    """A Hold'em range's shortest text, weights by class and size, and the cards it must hold."""
    weights = range_weights(text, dir=dir) if text.strip() else {}
    first = next(iter(weights), ())
    return {
        "text": ranges.write_range(weights),
        "weights": {
            name: sum(weights.get(hole, 0) for hole in holes) / len(holes)
            for name, holes in classes().items()
        },
        "holdings": sum(weights.values()),
        "share": sum(weights.values()) / len(HOLDINGS),
        "cards": [NAMES[face] for face in first if all(face in hole for hole in weights)],
    }
