"""Users' connections: the tables as views, and every macro whose tables are there."""

import re
from collections.abc import Iterable
from dataclasses import replace

from pokertables.cards.deck import Deck
from pokertables.models import catalog
from pokertables.warehouse import engine, macros, runner
from pokertables.warehouse.folder import Folder
from pokertables.warehouse.sqlfiles import Macro
from pokertables.warehouse.table import Table

_CREATED = r'\bcreate\s[\w\s]*?(?:table|view)\s+(?:if not exists\s+)?"?(\w+)'


def required_tables(names: Iterable[str], deck: Deck) -> list[Table]:
    """Those without which these macros cannot be made. All are quick to build."""
    required = {
        table
        for name in names
        for table in macros.relations_of(name, deck) - macros.optional_in(name, deck)
    }
    return [table for table in catalog.TABLES.values() if table.name in required]


def usable_macros(names: Iterable[str], tables: Iterable[Table], deck: Deck) -> list[Macro]:
    """For an export: as `_served_macros`, less those that have none of the tables they read."""
    held = {table.name: table for table in tables}
    reads = {name: macros.relations_of(name, deck) & catalog.TABLES.keys() for name in names}
    useful = [name for name, read in reads.items() if not read or read & held.keys()]
    return _served_macros(useful, held.values(), deck)


def _served_macros(names: Iterable[str], tables: Iterable[Table], deck: Deck) -> list[Macro]:
    """Those of the named macros that these tables can serve, with all that they call.

    An optional table that is not among them reads as empty, and the rows that need it say so.
    """
    held = set(tables)
    served = [name for name in names if held.issuperset(required_tables([name], deck))]

    def source(found: re.Match[str]) -> str:
        table = catalog.TABLES[found[1]]
        nulls = ", ".join(f"null::{column.type} as {column.name}" for column in table.columns)
        return found[0] if table in held else f"(select {nulls} where false)"

    return [
        replace(macro, statement=re.sub(r"\bmain\.(\w+)", source, macro.statement))
        for macro in macros.with_callees(served, deck)
    ]


def comments(kind: str, tables: Iterable[Table], described: Iterable[Macro]) -> list[str]:
    """COMMENT ON statements, for tables held as the `kind` "view" or "table"."""
    said = []
    for table in tables:
        said.append((f"{kind} {table.name}", table.grain))
        said += [(f"column {table.name}.{c.name}", c.meaning) for c in table.columns]
    for macro in described:
        if macro.is_public:
            is_table = " as table" in macro.statement
            said.append((f"macro {'table ' * is_table}{macro.name}", macro.meaning))
    return [f"comment on {what} is {macros.literal(text)}" for what, text in said]


def setup(folder: Folder, more: Iterable[Table] = (), query: str | None = None) -> list[str]:
    """The statements that load the macros, the default tables, `more`, and whatever else is built.

    A table that has gone stale since it was built is rebuilt, so that the folder opens whole.
    Given the `query` to come, they leave out what it cannot notice, or makes for itself.
    """
    deck, text = folder.deck, (query or "").lower()
    everything = query is None or bool(re.search(r"duckdb_|_schema|pg_|\bshow\b", text))
    names = [name for name in macros.public() if everything or re.search(rf'{name}"?\s*\(', text)]
    held = filter(folder.holds, catalog.tables_of(deck) if everything else ())
    required = (table for table in required_tables(names, deck) if table.exists_for(deck))
    ensured = [*catalog.defaults(deck), *required, *more, *held]
    runner.ensure(folder, ensured)
    named = set(re.findall(r"\w+", text)) - set(re.findall(_CREATED, text))
    named |= {table.lower() for name in names for table in macros.optional_in(name, deck)}
    tables = [
        table
        for table in catalog.tables_of(deck)
        if table in ensured
        or ((everything or table.name.lower() in named) and folder.is_fresh(table))
    ]
    usable = _served_macros(names, tables, deck)
    return [
        *(engine.view_statement(table.name, folder.file(table)) for table in tables),
        *engine.macro_statements(usable),
        *(comments("view", tables, usable) if everything else []),
    ]


def serving(folder: Folder, names: list[str]) -> engine.Connection:
    """A connection for our own use, with these macros and only the tables that they require."""
    tables = required_tables(names, folder.deck)
    runner.ensure(folder, tables)
    views = [engine.view_statement(table.name, folder.file(table)) for table in tables]
    served = _served_macros(names, tables, folder.deck)
    return open_connection([*views, *engine.macro_statements(served)])


def open_connection(statements: Iterable[str]) -> engine.Connection:
    connection = engine.connect()
    engine.run(connection, statements)
    return connection
