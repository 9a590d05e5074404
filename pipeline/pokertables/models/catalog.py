"""Every table: those that the modules beside this one declare, each in its list TABLES."""

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules

import polars as pl

from pokertables import models
from pokertables.cards.deck import Deck
from pokertables.errors import PokerError, choose
from pokertables.styles import Styles
from pokertables.warehouse import runner
from pokertables.warehouse.folder import Folder, scan
from pokertables.warehouse.table import Table, linked, split_names as split_names

_LISTED_FIRST = ["five", "seven", "basics", "preflop", "unique_hands"]
_READERS = {"catalog", "kernel_inputs"}
_OTHERS = {module.name for module in iter_modules(models.__path__)} - {*_LISTED_FIRST, *_READERS}
_FAMILIES = [import_module(f"{models.__name__}.{n}") for n in [*_LISTED_FIRST, *sorted(_OTHERS)]]

WITH_STEPS = linked(table for family in _FAMILIES for table in getattr(family, "TABLES", ()))
TABLES = {
    table.name: table
    for table in sorted(WITH_STEPS.values(), key=lambda table: not table.is_default_for(Deck()))
    if table.built != "as a step"
}
"""The published tables, the default ones first."""
STYLES: Styles = {c.name: c.style for t in TABLES.values() for c in t.columns if c.style}


def defaults(deck: Deck) -> list[Table]:
    return [table for table in TABLES.values() if table.is_default_for(deck)]


def tables_of(deck: Deck) -> list[Table]:
    return [table for table in TABLES.values() if table.exists_for(deck)]


def find(name: str, deck: Deck) -> Table:
    """The table of that name, in any letter case, if this deck can have it."""
    table = TABLES[choose(name, TABLES, "table")]
    if refusal := table.refusal(deck):
        raise PokerError(refusal)
    return table


def find_all(names: str | Iterable[str], deck: Deck) -> list[Table]:
    """The named tables, each once."""
    return list(dict.fromkeys(find(name, deck) for name in split_names(names)))


def load(folder: Folder, name: str) -> pl.LazyFrame:
    """One table, built first if need be."""
    table = find(name, folder.deck)
    runner.ensure(folder, [table])
    return scan(folder.file(table))
