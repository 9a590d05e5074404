"""Every poker hand as a table. The names here are the whole public interface."""

from pokertables import video_poker
from pokertables.analysis.categories import (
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
from pokertables.analysis.draw import draw
from pokertables.analysis.equity import equity
from pokertables.analysis.odds import odds
from pokertables.analysis.queries import sql
from pokertables.analysis.scoring import score, strength
from pokertables.analysis.showdown import showdown
from pokertables.analysis.simplification import simplify
from pokertables.analysis.simulation import simulate
from pokertables.analysis.tables import build, connect, scan, tables
from pokertables.cards.deck import Deck
from pokertables.errors import PokerError
from pokertables.exports.exporting import export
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
