"""Every poker hand as a table. The names here are the whole public interface.

Each is imported on first use, so that a command pays only for what it needs.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pokertables import video_poker
    from pokertables.cards.deck import Deck
    from pokertables.database.queries import sql
    from pokertables.database.tables import build, connect, scan, tables
    from pokertables.errors import PokerError
    from pokertables.exports.export import export
    from pokertables.questions.draw import draw
    from pokertables.questions.equity import equity
    from pokertables.questions.odds import odds
    from pokertables.questions.predicates import (
        card_ranks,
        card_suits,
        is_flush,
        is_four_of_a_kind,
        is_full_house,
        is_pair,
        is_royal_flush,
        is_straight,
        is_straight_flush,
        is_three_of_a_kind,
        is_two_pair,
    )
    from pokertables.questions.score import score, strength
    from pokertables.questions.showdown import showdown
    from pokertables.questions.simplify import simplify
    from pokertables.questions.simulate import simulate
    from pokertables.web.server import serve

__all__ = [
    "Deck",
    "PokerError",
    "build",
    "card_ranks",
    "card_suits",
    "connect",
    "draw",
    "equity",
    "export",
    "is_flush",
    "is_four_of_a_kind",
    "is_full_house",
    "is_pair",
    "is_royal_flush",
    "is_straight",
    "is_straight_flush",
    "is_three_of_a_kind",
    "is_two_pair",
    "odds",
    "scan",
    "score",
    "serve",
    "showdown",
    "simplify",
    "simulate",
    "sql",
    "strength",
    "tables",
    "video_poker",
]

_HOMES = {
    "draw": "questions.draw",
    "equity": "questions.equity",
    "odds": "questions.odds",
    "sql": "database.queries",
    "score": "questions.score",
    "strength": "questions.score",
    "showdown": "questions.showdown",
    "simplify": "questions.simplify",
    "simulate": "questions.simulate",
    "build": "database.tables",
    "connect": "database.tables",
    "scan": "database.tables",
    "tables": "database.tables",
    "Deck": "cards.deck",
    "PokerError": "errors",
    "export": "exports.export",
    "serve": "web.server",
} | {name: "questions.predicates" for name in __all__ if name.startswith(("is_", "card_"))}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # A type checker would take any name for a public one.

    def __getattr__(name: str) -> object:
        if name == "video_poker":
            return importlib.import_module(f"{__name__}.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
