"""What a user's DuckDB is given: the tables as views, and every macro whose tables are there.

They live in an in-memory catalog of their own, last on the search path. So nothing is written in
the user's database, and a name of the user's wins. Our macros take their tables and helpers from
a second catalog, by its name, so that nothing that the user makes or drops can change them.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from pokertables import progress
from pokertables.cards.deck import Deck
from pokertables.errors import PokerError
from pokertables.models import catalog
from pokertables.played import schema
from pokertables.played.opening import opened
from pokertables.played.store import Store
from pokertables.warehouse import engine, macros, runner, sqlfiles
from pokertables.warehouse.folder import Dir, Folder
from pokertables.warehouse.sqlfiles import Macro
from pokertables.warehouse.table import Column, Table

HOME = "_pokertables"
_PARTS = "_pokertables_parts"
ALIAS = "pokertables"
"""A hidden catalog that repeats the public names, unless a database of the user's is so called."""

JOIN_SEARCH_PATH = f"""set search_path = case
    when current_setting('search_path') = '' then 'main,{HOME}.main'
    when contains(',' || current_setting('search_path'), ',{HOME}.main')
        then current_setting('search_path')
    else current_setting('search_path') || ',{HOME}.main'
end"""
"""Also for a new cursor, and after `use`: both lack our names."""
LEAVE_SEARCH_PATH = f"set search_path = replace(current_setting('search_path'), ',{HOME}.main', '')"

# Quicker than the definitions again, where the name is known to be free.
_COPY_TO_ALIAS = [
    f"attach ':memory:' as {ALIAS} (hidden true)",
    f"copy from database {HOME} to {ALIAS} (schema)",
]
# A script cannot branch. If the alias is taken, its definitions only repeat those at home.
_ENTER_ALIAS = [
    f"""set variable {HOME} = (
    select {{
        'database': '"' || replace(current_database(), '"', '""') || '".main',
        'path': current_setting('search_path'),
        'alias': if(count(*) = 0, '{ALIAS}.main', '{HOME}.main'),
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


@dataclass(frozen=True)
class View:
    name: str
    query: str
    grain: str
    columns: tuple[Column, ...]


def setup(
    folder: Folder,
    more: Iterable[Table] = (),
    views: Iterable[View] = (),
    *,
    anywhere: bool = False,
) -> list[str]:
    """The statements that load every macro, the default tables, `more`, and whatever is built.

    A table that has gone stale since it was built is rebuilt, so that the folder opens whole.
    `views` are of rows that are kept elsewhere. Unless they may run `anywhere`, the statements
    are for a new connection of our own.
    """
    held = filter(folder.holds, catalog.tables_of(folder.deck))
    return setup_for(folder, macros.public(), [*more, *held], views, anywhere=anywhere)


def setup_for(
    folder: Folder,
    names: Collection[str],
    more: Iterable[Table],
    views: Iterable[View] = (),
    *,
    anywhere: bool = False,
) -> list[str]:
    """The statements that load these macros, the default tables and `more`."""
    deck = folder.deck
    wanted = {*catalog.defaults(deck), *required_tables(names, deck), *more}
    tables = [table for table in catalog.tables_of(deck) if table in wanted]
    runner.ensure(folder, tables)
    views = [*(_view_of(table, folder) for table in tables), *views]
    served = _served_macros(names, tables, deck, _PARTS)
    public = [macro for macro in served if macro.is_public]
    called = {callee for macro in served for callee in macros.callees(macro.name, deck)}
    helpers = [macro for macro in served if macro.name in called]
    read = {table for name in names for table in macros.relations_of(name, deck)}
    alias = _COPY_TO_ALIAS
    if anywhere:
        alias = [*_ENTER_ALIAS, *_definitions(views, public, ""), *_LEAVE_ALIAS]
    return [
        f"attach if not exists ':memory:' as {_PARTS} (read_write, hidden true)",
        f"attach if not exists ':memory:' as {HOME} (read_write)",
        f"create or replace macro {_PARTS}._unbound(body) as null",
        *_definitions([view for view in views if view.name in read], helpers, f"{_PARTS}."),
        *_definitions(views, public, f"{HOME}."),
        *alias,
        f"create or replace macro {_PARTS}._unbound(body) as body",
        *comments("view", views, public, HOME),
        JOIN_SEARCH_PATH,
    ]


def played_views(folder: Folder, played: Dir, *, required: bool = False) -> list[View]:
    """Unless they are `required`, there are none while no hands are loaded or can be read."""
    store = Store.find(played)
    if not required and not store.has_hands():
        return []
    try:
        parts = opened(store, folder)
    except PokerError as error:
        if required:
            raise
        progress.say(f"The played hands are left out: {error}")
        return []
    return [View(t.name, parts.query(t), t.grain, t.columns) for t in schema.TABLES.values()]


def _view_of(table: Table, folder: Folder) -> View:
    rows = f"select * from {engine.parquet_scan(folder.file(table))}"
    return View(table.name, rows, table.grain, table.columns)


def _definitions(views: list[View], served: list[Macro], prefix: str) -> list[str]:
    """DuckDB binds a macro's body when it is made, which for all of them takes seconds.

    So the costly ones are wrapped in _unbound, which drops its argument until all are made.
    """
    statements = [f"create or replace view {prefix}{view.name} as {view.query}" for view in views]
    for macro in served:
        made = replace(macro, name=prefix + macro.name)
        if not macro.is_table and (macro.is_public or "select" in macro.body):
            made = made.with_bodies(lambda body: f"{_PARTS}._unbound({body})")
        statements.append(made.statement)
    return statements


def required_tables(names: Iterable[str], deck: Deck) -> list[Table]:
    """Those without which these macros cannot be made. All are quick to build."""
    required = {
        table
        for name in names
        for table in macros.relations_of(name, deck) - macros.optional_in(name, deck)
    }
    return [table for table in catalog.TABLES.values() if table.name in required]


def usable_macros(names: Iterable[str], tables: Iterable[Table], deck: Deck) -> list[Macro]:
    """For an export: as `_served_macros`, less those for which the deck has no table."""
    possible = {table.name for table in catalog.tables_of(deck)}
    reads = {name: macros.relations_of(name, deck) & catalog.TABLES.keys() for name in names}
    useful = [name for name, read in reads.items() if not read or read & possible]
    return _served_macros(useful, tables, deck)


def _served_macros(
    names: Iterable[str], tables: Iterable[Table], deck: Deck, home: str | None = None
) -> list[Macro]:
    """Those of the named macros that these tables can serve, with all that they call.

    An optional table that is not among them reads as empty, and the rows that need it say so.
    With no `home`, they find their tables in the database that is open, whatever its name.
    """
    held = set(tables)
    served = macros.with_callees(
        (name for name in names if held.issuperset(required_tables([name], deck))), deck
    )
    sources = {
        name: f"{home or 'main'}.{name}" if table in held else _no_rows(table)
        for name, table in catalog.TABLES.items()
    }
    callees = {macro.name: f"{home}.{macro.name}" for macro in served if home}
    return [
        macro.with_bodies(lambda body: sqlfiles.rewritten(body, sources, callees))
        for macro in served
    ]


def _no_rows(table: Table) -> str:
    nulls = ", ".join(f"null::{column.type} as {column.name}" for column in table.columns)
    return f"(select {nulls} where false)"


def comments(
    kind: str, tables: Iterable[Table | View], described: Iterable[Macro], home: str = "main"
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


def serving(folder: Folder, names: list[str]) -> engine.Connection:
    """A connection for our own use, with these macros and only the tables that they require."""
    tables = required_tables(names, folder.deck)
    runner.ensure(folder, tables)
    connection = engine.connect()
    engine.run(connection, (engine.view_statement(t.name, folder.file(t)) for t in tables))
    engine.run(connection, engine.macro_statements(_served_macros(names, tables, folder.deck)))
    return connection


def init_script(*, played: Dir = None, deck: Deck | None = None, dir: Dir = None) -> str:
    """The SQL that loads the macros, and a view of each default or built table, in any DuckDB.

    The views name their files by absolute path, so it runs from any folder.
    """
    # What an earlier script left may be of another deck.
    clear = [
        f"drop view if exists {home}.{name}" for home in (_PARTS, HOME) for name in catalog.TABLES
    ]
    folder = Folder.find(dir, deck)
    statements = [*clear, *setup(folder, views=played_views(folder, played), anywhere=True)]
    return "".join(f"{statement};\n" for statement in statements)
