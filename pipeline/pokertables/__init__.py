"""Every poker hand as a table. The names here are the whole public interface."""

from pokertables.analysis.queries import sql
from pokertables.analysis.tables import build, connect, scan, tables
from pokertables.cards.deck import Deck
from pokertables.errors import PokerError

__all__ = ["Deck", "PokerError", "build", "connect", "scan", "sql", "tables"]
