"""Superset calls each thing that it imports an asset, and knows it again by its UUID."""

import uuid
from typing import Any

from pokertables.cards.deck import Deck

VERSION = "1.0.0"
"""Of Superset's import format."""
DATABASE = "poker"

Asset = dict[str, Any]


def identity(deck: Deck, kind: str, name: str) -> str:
    """The same in every export of a deck, so that a second import makes no copies."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"pokertables:{deck.name}/{kind}/{name}"))


def asset(deck: Deck, kind: str, name: str, **content: Any) -> Asset:
    return {**content, "uuid": identity(deck, kind, name), "version": VERSION}
