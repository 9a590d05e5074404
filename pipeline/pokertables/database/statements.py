"""Users' own SQL: on a connection of theirs, or run for them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, overload

import duckdb
import polars as pl

from pokertables import progress
from pokertables.cards.deck import Deck
from pokertables.database import connections, mentions
from pokertables.errors import PokerError, in_callers_terms, user_path
from pokertables.models import catalog
from pokertables.played import schema
from pokertables.played.store import Store
from pokertables.warehouse import engine, macros
from pokertables.warehouse.folder import Dir, Folder
from pokertables.warehouse.table import Table

_ROWS_AT_A_TIME = 100_000
# Types that Polars lacks, or would show as bytes.
_TEXT_ONLY = re.compile(
    r"INTERVAL|MAP\(|UUID|BIT|BIGNUM|UNION|VARIANT|GEOMETRY|UHUGEINT|TIME WITH TIME"
)
# The macros raise by a failing cast, whose own words would only confuse.
_RAISED = re.compile(r"string '((?:bad cards|bad range|missing table): .*)' to INT32", re.DOTALL)
# How DuckDB refuses an argument that a macro's subquery would get wrong: see calling.sql.
_NOT_PLAIN = re.compile(r'Alias "_(?:text|asked)"|WHERE clause cannot contain|UNNEST not supported')
_PLAIN_ADVICE = (
    "A macro that reads a table cannot take a window function, count(*), unnest or a random "
    "value. Compute it in an inner query, and pass its column."
)
# How DuckDB refuses to spread the struct that a macro's subquery gives.
_NOT_SPREAD = "Cannot copy BoundSubqueryExpression"
_SPREAD_ADVICE = (
    "unnest cannot take a macro that reads a table. Compute it in an inner query: "
    "select unnest(Found) from (select labels(Hole, Board) as Found from ...)"
)
# A listing shows them all, and another database's views and macros may use any.
_SEES_EVERY_NAME = re.compile(r"show|pragma|(duckdb|pg|sqlite)_\w+|\w+_schema|attach|import")
_CHANGES = (
    duckdb.StatementType.CREATE,
    duckdb.StatementType.INSERT,
    duckdb.StatementType.UPDATE,
    duckdb.StatementType.DELETE,
    duckdb.StatementType.MERGE_INTO,
)
_PLAYED = {name.lower() for name in schema.TABLES}
_ONLY_DONE = (["Count"], ["Success"])
_NO_RESULT = "the SQL returns no rows to write: end it with a select"
_OPENED = "select distinct path from duckdb_logs_parsed('FileSystem') where op = 'OPEN'"

Batches = Iterator[pl.DataFrame]


class _Connection(duckdb.DuckDBPyConnection):
    """DuckDB starts each cursor on the default search path, which lacks our names."""

    __slots__ = ()
    __module__ = duckdb.DuckDBPyConnection.__module__  # Polars picks its reader by this.

    def cursor(self) -> engine.Connection:
        return _with_our_names(super().cursor())

    duplicate = cursor


def _with_our_names(connection: engine.Connection) -> engine.Connection:
    connection.__class__ = _Connection  # Only DuckDB can make a connection.
    return connection.execute(connections.JOIN_SEARCH_PATH)


def connect(
    tables: str | Iterable[str] = (),
    *,
    played: Dir = None,
    deck: Deck | None = None,
    dir: Dir = None,
) -> engine.Connection:
    """A DuckDB connection with the macros, and a view of each default or built table.

    Name any others that you need in `tables`, and they are built first. Once hands are loaded,
    their tables are there too.
    """
    folder = Folder.find(dir, deck)
    names = catalog.split_names(tables)
    exact = [name for name in names if name.strip().lower() not in _PLAYED]
    views = connections.played_views(folder, played, required=exact != names)
    connection = engine.connect()
    engine.run(connection, connections.setup(folder, catalog.find_all(exact, folder.deck), views))
    return _with_our_names(connection)


@overload
def sql(
    query: str,
    *,
    stream: Literal[False] = ...,
    replacing: Path | None = ...,
    played: Dir = ...,
    deck: Deck | None = ...,
    dir: Dir = ...,
) -> pl.DataFrame: ...
@overload
def sql(
    query: str,
    *,
    stream: Literal[True],
    replacing: Path | None = ...,
    played: Dir = ...,
    deck: Deck | None = ...,
    dir: Dir = ...,
) -> Batches: ...
def sql(
    query: str,
    *,
    stream: bool = False,
    replacing: Path | None = None,
    played: Dir = None,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame | Batches:
    """Run DuckDB SQL over the tables, first building any that it names or that its macros read.

    Of several statements, the last one that returns rows gives the result. `stream` gives it as a
    series of frames. If you will write it over a file, name that in `replacing`: SQL that reads the
    file, or has no result, is then refused.
    """
    batches = _sql_batches(
        query, Folder.find(dir, deck), played, replacing and user_path(replacing)
    )
    return batches if stream else pl.concat(batches)


def _sql_batches(query: str, folder: Folder, played: Dir, replacing: Path | None) -> Batches:
    """At least one, even if it is empty."""
    at_risk = replacing if replacing and replacing.exists() else None
    try:
        with engine.connect() as connection:
            if not (statements := connection.extract_statements(query)):
                raise PokerError("the query is empty")
            if replacing and not any(map(_may_return_rows, statements)):
                raise PokerError(_NO_RESULT)
            if at_risk:
                _refuse_reading(at_risk, mentions.files(query))
            engine.run(connection, _setup(folder, played, query))
            connection.execute("set enable_progress_bar = false")  # It would draw on stdout.
            if at_risk:
                connection.execute("call enable_logging('FileSystem', storage = 'memory')")
            batches = _last_result(connection, statements)
            if replacing and batches is None:
                raise PokerError(_NO_RESULT)
            yield from batches or [pl.DataFrame()]
            if at_risk:  # A name that the SQL computes is known only now.
                opened = connection.execute(_OPENED).fetchall()
                _refuse_reading(at_risk, (Path(path) for (path,) in opened))
    except (duckdb.Error, OSError) as error:  # Arrow passes on a mid-stream error as an OSError.
        raise PokerError(_cause(error, query, folder.deck, played)) from error


def _refuse_reading(output: Path, inputs: Iterable[Path]) -> None:
    for path in inputs:
        if path.is_fifo():
            raise PokerError(
                f"{output} exists, and the piped input may come from it: choose another name"
            )
        if path.exists() and output.samefile(path):
            option = in_callers_terms(command="-o", python="replacing=")
            raise PokerError(f"{option} names the input file {output}: choose another name")


def _may_return_rows(statement: duckdb.Statement) -> bool:
    if statement.type in _CHANGES:
        return "returning" in mentions.names(statement.query)
    return duckdb.ExpectedResultType.QUERY_RESULT in statement.expected_result_type


def _macros_in(query: str) -> set[str]:
    return mentions.functions(query).intersection(macros.public())


def _tables_in(query: str, deck: Deck) -> list[Table]:
    """Those that it names, and those that its macros may read."""
    read = {
        table.lower() for name in _macros_in(query) for table in macros.relations_of(name, deck)
    }
    named = mentions.names(query) | read
    return [table for name, table in catalog.TABLES.items() if name.lower() in named]


def _setup(folder: Folder, played: Dir, query: str) -> list[str]:
    """Less what the query cannot notice, for a quicker start."""
    tables, names = _tables_in(query, folder.deck), mentions.names(query)
    sees_all = any(map(_SEES_EVERY_NAME.fullmatch, names))
    views = connections.played_views(folder, played) if sees_all or names & _PLAYED else []
    if sees_all:
        return connections.setup(folder, tables, views)
    return connections.setup_for(folder, _macros_in(query), tables, views)


def _cause(error: Exception, query: str, deck: Deck, played: Dir) -> str:
    message = str(error)
    if raised := _RAISED.search(message):
        return raised[1]
    if _NOT_PLAIN.search(message) and _macros_in(query):
        return f"{message.splitlines()[0]}\n{_PLAIN_ADVICE}"
    if _NOT_SPREAD in message and _macros_in(query):
        return f"{message.splitlines()[0]}\n{_SPREAD_ADVICE}"
    if isinstance(error, duckdb.CatalogException):
        try:
            catalog.find_all((table.name for table in _tables_in(query, deck)), deck)
        except PokerError as unsupported:
            return f"{message.splitlines()[0]}\n{unsupported}"
        if mentions.names(query) & _PLAYED and not (store := Store.find(played)).has_hands():
            return f"{message.splitlines()[0]}\n{store.nothing_loaded}"
    return message


def _last_result(
    connection: engine.Connection, statements: list[duckdb.Statement]
) -> Batches | None:
    shown: list[pl.DataFrame] = []
    for statement in statements:
        if (batches := _run(connection, statement)) is None:
            continue
        if shown:
            progress.say("Several statements return rows; the last one's are shown.")
        if statement is statements[-1]:
            return batches
        shown = list(batches)
    return iter(shown) if shown else None


def _run(connection: engine.Connection, statement: duckdb.Statement) -> Batches | None:
    """None if it only reports that it is done."""
    is_attach = statement.type == duckdb.StatementType.ATTACH
    if is_attach and mentions.attached_name(statement.query) == connections.ALIAS:
        _give_up_alias(connection)
    if statement.type == duckdb.StatementType.DROP:  # `drop table if exists hands` means theirs.
        connection.execute(connections.LEAVE_SEARCH_PATH)
    if statement.type == duckdb.StatementType.SELECT:
        return _batches(_selected(connection, statement.query))
    result = connection.sql(statement.query)
    if result.columns not in _ONLY_DONE:
        return _batches(result)
    result.fetchall()
    if statement.type in (duckdb.StatementType.DROP, duckdb.StatementType.SET):  # `use` is a SET.
        connection.execute(connections.JOIN_SEARCH_PATH)
    return None


def _selected(connection: engine.Connection, query: str) -> duckdb.DuckDBPyRelation:
    """A relation opens its files twice, and would find a pipe empty the second time."""
    if not any(map(Path.is_fifo, mentions.files(query))):
        return connection.sql(query)
    connection.execute("create or replace temporary table _piped as from query(?)", [query])
    return connection.sql("from temp._piped")


def _give_up_alias(connection: engine.Connection) -> None:
    """Ours is hidden, so one that is listed is the user's own."""
    listed = connection.execute("select lower(database_name) from duckdb_databases()").fetchall()
    if (connections.ALIAS,) not in listed:
        connection.execute(f"detach database if exists {connections.ALIAS}")


def _batches(result: duckdb.DuckDBPyRelation) -> Batches:
    names: list[str] = []
    for name in result.columns:
        while name in names:
            name += "_1"
        names.append(name)
    casts = (
        f"#{place}{'::varchar' * bool(_TEXT_ONLY.search(str(type_)))} as c{place}"
        for place, type_ in enumerate(result.types, 1)
    )
    if names != result.columns or _TEXT_ONLY.search(str(result.types)):
        result = result.select(", ".join(casts))
    reader = result.to_arrow_reader(_ROWS_AT_A_TIME)
    batch = None
    for batch in reader:
        yield pl.DataFrame(batch.rename_columns(names))
    if batch is None:
        yield pl.DataFrame(reader.schema.empty_table().rename_columns(names))
