"""Users' connections: the tables as views, and every macro whose tables are there."""

import re
from collections.abc import Iterable

from pokertables.cards.deck import Deck
from pokertables.models import catalog
from pokertables.warehouse import engine, macros, runner
from pokertables.warehouse.folder import Folder
from pokertables.warehouse.sqlfiles import Macro
from pokertables.warehouse.table import Table


def tables_of_macro(name: str, deck: Deck) -> list[Table]:
    return [
        table for table in catalog.TABLES.values() if table.name in macros.relations_of(name, deck)
    ]


def usable_macros(names: Iterable[str], tables: Iterable[Table], deck: Deck) -> list[Macro]:
    """Those of the named macros that these tables can serve, with all that they call."""
    held = set(tables)
    return macros.with_callees((n for n in names if held >= set(tables_of_macro(n, deck))), deck)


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
    """The statements that load the default tables, `more`, and whatever else is built.

    A table that has gone stale since it was built is rebuilt, so that the folder opens whole.
    Given the `query` to come, they leave out what it cannot notice.
    """
    deck, text = folder.deck, (query or "").lower()
    everything = query is None or bool(re.search(r"duckdb_|_schema|pg_|\bshow\b", text))
    held = filter(folder.holds, catalog.tables_of(deck) if everything else ())
    runner.ensure(folder, [*catalog.defaults(deck), *more, *held])
    tables = [table for table in catalog.tables_of(deck) if folder.is_fresh(table)]
    names = [name for name in macros.public() if everything or name in text]
    usable = usable_macros(names, tables, deck)
    return [
        *(engine.view_statement(table.name, folder.file(table)) for table in tables),
        *engine.macro_statements(usable),
        *(comments("view", tables, usable) if everything else []),
    ]


def open_connection(statements: Iterable[str]) -> engine.Connection:
    connection = engine.connect()
    engine.run(connection, statements)
    return connection
