"""A kind of export as one record, with the tables that it holds when none is named."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pokertables.cards.deck import STANDARD, Deck
from pokertables.database import definitions
from pokertables.exports.bundle import Bundle
from pokertables.models import catalog
from pokertables.warehouse import macros, runner
from pokertables.warehouse.folder import Folder
from pokertables.warehouse.table import Table

CORE = ("Five", "Seven", "Cards", "Hands", "HandCounts")
_PREFLOP = ("Matchups", "MatchupClasses", "HoleCards", "HoleCardOdds")
FOR_READING = (*_PREFLOP, "UniqueHands", "SuitPatterns")
COMPACT = (*CORE, *FOR_READING, "RankLookup", "FlushLookup", "FiveFits")
EXPANDED = ("FiveExp", "Five_Full", "FiveExp_Full", "SevenM", "SevenExp")

_MOST_ROWS_OF_A_SMALL_TABLE = 30_000
"""For a workbook or a report, which should open quickly."""

Writer = Callable[[Bundle, Path], None]


@dataclass(frozen=True)
class Target:
    write: Writer
    tables: tuple[str, ...]
    """By default, where the deck has them. A new table joins them only by choice."""
    if_standard_deck: tuple[str, ...] = ()
    if_small: tuple[str, ...] = ()
    with_macros: bool = False
    """Also the quick tables that the macros read, or that their results join."""
    endings: tuple[str, ...] = ()
    """A single file's; none for a folder."""
    write_data: Writer | None = None
    """For a folder with a report in it: writes all but the report."""
    complete: Callable[[list[str]], list[str]] = list
    """Given the tables that a user names, all that the export must hold."""
    check_installed: Callable[[], None] = lambda: None
    check_length: Callable[[Table, int], None] = lambda table, rows: None
    """Refuses a table with too many rows."""

    @property
    def has_report(self) -> bool:
        return self.write_data is not None

    def candidates(self, deck: Deck) -> list[Table]:
        """The default tables, before any is left out for its size."""
        names = self.tables + self.if_small + self.if_standard_deck * (deck == STANDARD)
        if self.with_macros:
            required = definitions.required_tables(macros.public(), deck)
            names += (*(table.name for table in required), "Flops", "Labels")
        return [table for table in catalog.tables_of(deck) if table.name in names]

    def defaults(self, folder: Folder) -> list[Table]:
        tables = self.candidates(folder.deck)
        runner.ensure(folder, tables)
        return [
            table
            for table in tables
            if table.name not in self.if_small
            or folder.row_count(table) <= _MOST_ROWS_OF_A_SMALL_TABLE
        ]
