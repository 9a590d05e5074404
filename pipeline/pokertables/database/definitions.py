"""The statements that define our views and macros: for attached files, a script or an export."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from pokertables.cards.deck import Deck
from pokertables.database import attached
from pokertables.database.attached import ALIAS, HOME, LOOKUPS, PARTS, SOURCES, UNLISTED
from pokertables.database.tables import EVERY_TABLE
from pokertables.models import catalog
from pokertables.warehouse import engine, macros, sqlfiles
from pokertables.warehouse.folder import Dir, Folder
from pokertables.warehouse.sqlfiles import Macro
from pokertables.warehouse.table import Table

# A script cannot branch. If the alias is taken, its definitions go among the unlisted views.
_ENTER_ALIAS = [
    f"""set variable {HOME} = (
    select {{
        'database': '"' || replace(current_database(), '"', '""') || '".main',
        'path': current_setting('search_path'),
        'alias': if(count(*) = 0, '{ALIAS}.main', '{UNLISTED}'),
        'is_read_only': count(*) filter (readonly) > 0
    }}
    from duckdb_databases()
    where lower(database_name) = '{ALIAS}'
)""",
    f"attach if not exists ':memory:' as {ALIAS} "
    f"(hidden true, read_only getvariable('{HOME}')['is_read_only'])",
    f"set search_path = getvariable('{HOME}')['alias']",
]
_LEAVE_ALIAS = [
    f"set search_path = getvariable('{HOME}')['database']",  # The path may name a schema alone.
    f"set search_path = getvariable('{HOME}')['path']",
    f"reset variable {HOME}",
]
# DuckDB binds a macro's body when it is made, which takes seconds in all and needs its tables.
# So those that read tables are wrapped in _unbound, which drops its argument until all are made.
_UNBIND = f"create or replace macro {PARTS}.main._unbound(body) as null"
_BIND = f"create or replace macro {PARTS}.main._unbound(body) as body"


def write(what: str, folder: Folder, path: Path) -> None:
    """Write the INDEX, or the file to attach as PARTS, as LOOKUPS, or as HOME with every table."""
    deck, before = folder.deck, _opening()
    if what == attached.INDEX:
        path.write_text(json.dumps(_index(deck)), "utf-8")
        return
    if what == HOME:
        before, made = before + _parts(deck), _home(deck, EVERY_TABLE)
    else:
        made = _parts(deck) if what == PARTS else _lookups(folder)
    with engine.connect() as connection:
        connection.execute(f"attach {macros.literal(path)} as {what} (block_size 16384)")
        engine.run(connection, [*before, "begin", *made, "commit", _BIND, f"detach {what}"])


def init_script(*, played: Dir = None, deck: Deck | None = None, dir: Dir = None) -> str:
    """The SQL that loads the macros, and a view of each default or built table, in any DuckDB.

    The views name their files by absolute path, so it runs from any folder.
    """
    opened = attached.Catalog(folder := Folder.find(dir, deck))
    opened.find_hands(played, for_later=True)
    opened.open(whole=True)
    statements = [
        *_opening(),
        *(f"drop view if exists {HOME}.{name}" for name in EVERY_TABLE),  # Of an earlier script.
        *_parts(folder.deck),
        *_lookups(folder),
        *_home(folder.deck, opened.listed),
        *_ENTER_ALIAS,
        *_names(folder.deck, EVERY_TABLE, ""),
        *_LEAVE_ALIAS,
        _BIND,
        *opened.sources,
        attached.JOIN_SEARCH_PATH,
    ]
    return "".join(f"{statement};\n" for statement in statements)


def _opening() -> list[str]:
    """Make the catalogs that are lacking, with every table empty while its views are defined."""
    hidden = {PARTS: True, LOOKUPS: True, SOURCES: True, HOME: False}
    empty = {name: _no_rows(table) for name, table in EVERY_TABLE.items()}
    return [
        *(
            f"attach if not exists ':memory:' as {n} (read_write, hidden {hidden[n]})"
            for n in hidden
        ),
        attached.sources(attached.EXACT_ROWS, empty, {}),
        attached.sources(attached.PLAYED_ROWS, empty, {}),
        _UNBIND,
    ]


def _index(deck: Deck) -> dict[str, object]:
    """What a Catalog must know of the tables and macros, without importing their declarations."""
    fields = ("name", "grain", "key", "built", "decks")
    return {
        "tables": [{field: getattr(t, field) for field in fields} for t in catalog.TABLES.values()],
        "played": [name for name in EVERY_TABLE if name not in catalog.TABLES],
        "reads": {name: _read_by([name], deck) for name in macros.public()},
        "usual": [t.name for t in catalog.defaults(deck) + required_tables(macros.public(), deck)],
        "scored": _read_by((m.name for m in _all_macros(deck) if m.is_lookup), deck),
    }


def _read_by(names: Iterable[str], deck: Deck) -> list[str]:
    read = macros.relations_of(names, deck)
    return [name for name in catalog.TABLES if name in read]


def _all_macros(deck: Deck) -> list[Macro]:
    return macros.with_callees(macros.public(), deck)


def _parts(deck: Deck) -> list[str]:
    """A table that the macros can lack reads as empty, and the rows that need it say so."""
    every, required = _all_macros(deck), required_tables(macros.public(), deck)
    called = {callee for macro in every for callee in macros.callees(macro.name, deck)}
    read = map(catalog.TABLES.__getitem__, _read_by(macros.public(), deck))
    return [
        f"create schema if not exists {UNLISTED}",
        *(_view(f"{UNLISTED}.", name) for name in EVERY_TABLE),
        *(_view(f"{PARTS}.main.", t.name, None if t in required else _no_rows(t)) for t in read),
        *_defined(
            [m for m in every if m.name in called and not m.is_lookup], deck, f"{PARTS}.main."
        ),
    ]


def _lookups(folder: Folder) -> list[str]:
    lookups = [macro for macro in _all_macros(folder.deck) if macro.is_lookup]
    return [replace(m, name=f"{LOOKUPS}.{m.name}").statement for m in _by_value(lookups, folder)]


def _home(deck: Deck, listed: Collection[str]) -> list[str]:
    described = [EVERY_TABLE[name] for name in listed]
    return [
        *_names(deck, listed, f"{HOME}."),
        *comments("view", described, _all_macros(deck), HOME),
    ]


def _names(deck: Deck, listed: Collection[str], prefix: str) -> list[str]:
    public = [macro for macro in _all_macros(deck) if macro.is_public]
    return [*(_view(prefix, name) for name in listed), *_defined(public, deck, prefix)]


def _view(prefix: str, name: str, stand_in: str | None = None) -> str:
    source = attached.EXACT_ROWS if name in catalog.TABLES else attached.PLAYED_ROWS
    rows = f"{source}('{name}', {macros.literal(stand_in) if stand_in else 'null'})"
    return f"create or replace view {prefix}{name} as select * from query({rows})"


def _defined(chosen: list[Macro], deck: Deck, prefix: str) -> list[str]:
    """Define these macros under a prefix. They name the catalog of all that they read and call."""
    tables = {name: f"{PARTS}.main.{name}" for name in catalog.TABLES}
    callees = {
        m.name: f"{LOOKUPS if m.is_lookup else PARTS}.main.{m.name}" for m in _all_macros(deck)
    }
    statements = []
    for macro in chosen:
        made = macro.with_bodies(lambda body: sqlfiles.rewritten(body, tables, callees))
        if not macro.is_table and (macro.is_public or macros.relations_of([macro.name], deck)):
            made = made.with_bodies(lambda body: f"{PARTS}.main._unbound({body})")
        statements.append(replace(made, name=prefix + macro.name).statement)
    return statements


def _by_value(chosen: list[Macro], folder: Folder) -> list[Macro]:
    """These macros, with each lookup's value in place of its query. Its tables must be built."""
    lookups = [macro.name for macro in chosen if macro.is_lookup]
    values = {}
    with engine.connect() as connection:
        for name in _read_by(lookups, folder.deck):
            engine.create_view(connection, name, folder.file(catalog.TABLES[name]))
        engine.run(connection, (m.statement for m in macros.with_callees(lookups, folder.deck)))
        for name in lookups:
            asked = f"select Value::varchar, typeof(Value) from (select {name}() as Value)"
            text, type_ = connection.execute(asked).fetchall()[0]
            values[name] = {"()": f"{macros.literal(text)}::{type_}"}  # Text loads fastest.
    return [replace(macro, overloads=values.get(macro.name, macro.overloads)) for macro in chosen]


def required_tables(names: Iterable[str], deck: Deck) -> list[Table]:
    """The tables without which these macros answer nothing. All are quick to build."""
    required = set()
    for name in names:  # A macro can lack a table until a row needs it: see calling.sql.
        text = "".join(macro.body for macro in macros.with_callees([name], deck))
        required |= macros.relations_of([name], deck) - {*re.findall(r"_missing\('(\w+)'\)", text)}
    return [table for table in catalog.TABLES.values() if table.name in required]


def usable_macros(tables: Iterable[Table], folder: Folder) -> list[Macro]:
    """The macros for an export of these tables, which find them in the database that is open.

    An optional table that is not among them reads as empty, and the rows that need it say so.
    """
    deck, held = folder.deck, set(tables)
    possible = {table.name for table in catalog.tables_of(deck)}
    usable = [
        name
        for name in macros.public()
        if held.issuperset(required_tables([name], deck))
        and (not (read := _read_by([name], deck)) or possible.intersection(read))
    ]
    sources = {
        name: f"main.{name}" if table in held else f"({_no_rows(table)})"
        for name, table in catalog.TABLES.items()
    }
    served = _by_value(macros.with_callees(usable, deck), folder)
    return [m.with_bodies(lambda body: sqlfiles.rewritten(body, sources, {})) for m in served]


def _no_rows(table: Table) -> str:
    nulls = ", ".join(f"null::{column.type} as {column.name}" for column in table.columns)
    return f"select {nulls} where false"


def comments(
    kind: str, tables: Iterable[Table], described: Iterable[Macro], home: str = "main"
) -> list[str]:
    """COMMENT ON statements, for tables held as the `kind` "view" or "table"."""
    said = []
    for table in tables:
        said.append((f"{kind} {home}.{table.name}", table.grain))
        said += [(f"column {home}.{table.name}.{c.name}", c.meaning) for c in table.columns]
    for macro in described:
        if macro.is_public:
            said.append((f"macro {'table ' * macro.is_table}{home}.{macro.name}", macro.meaning))
    return [f"comment on {what} is {macros.literal(text)}" for what, text in said]
