"""Run users' own SQL, or give them a connection on which to run it."""

import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, Unpack, overload

import duckdb

from pokertables import progress
from pokertables.cards.deck import Deck
from pokertables.database import attached, mentions
from pokertables.errors import PokerError, choose, in_callers_terms, user_path
from pokertables.files import few_rows
from pokertables.warehouse import engine
from pokertables.warehouse.folder import Dir, Folder
from pokertables.warehouse.table import split_names

if TYPE_CHECKING:  # Polars takes longer to import than most queries take to run.
    import polars as pl

_ROWS_AT_A_TIME = 100_000
# Types that Polars lacks, or would show as bytes.
_TEXT_ONLY = r"INTERVAL|MAP\(|UUID|BIT|BIGNUM|UNION|VARIANT|GEOMETRY|UHUGEINT|TIME WITH TIME"
# The macros raise by a failing cast, whose own words would only confuse.
_RAISED = r"(?s)string '((?:bad cards|bad range|missing table): .*)' to INT32"
_MISSING = r"Invalid Input Error: missing table: (.*)"
# For each way in which DuckDB refuses what a macro's subquery would get wrong: see calling.sql.
_ADVICE = {
    r'Alias "_(?:text|asked)"|WHERE clause cannot contain|UNNEST not supported': (
        "A macro that reads a table cannot take a window function, count(*), unnest or a random "
        "value. Compute it in an inner query, and pass its column."
    ),
    "Cannot copy BoundSubqueryExpression": (
        "unnest cannot take a macro that reads a table. Compute it in an inner query: "
        "select unnest(Found) from (select labels(Hole, Board) as Found from ...)"
    ),
}
# A listing shows them all, and another database's views and macros may use any.
_SEES_EVERY_NAME = r"show|pragma|(duckdb|pg|sqlite)_\w+|\w+_schema|attach|import"
_CHANGES = ("CREATE", "INSERT", "UPDATE", "DELETE", "MERGE_INTO")
_ONLY_DONE = (["Count"], ["Success"])
_NO_RESULT = "the SQL returns no rows to write: end it with a select"
_OPENED = "select distinct path from duckdb_logs_parsed('FileSystem') where op = 'OPEN'"

Batches: TypeAlias = "Iterator[pl.DataFrame]"
Printable: TypeAlias = "Iterator[pl.DataFrame | few_rows.FewRows]"


class _Connection(duckdb.DuckDBPyConnection):
    """A connection whose cursors have our names too: DuckDB would start them without."""

    __slots__ = ()
    __module__ = duckdb.DuckDBPyConnection.__module__  # Polars picks its reader by this.

    def cursor(self) -> engine.Connection:
        cursor = super().cursor()
        cursor.__class__ = _Connection
        return cursor.execute(attached.JOIN_SEARCH_PATH)

    duplicate = cursor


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
    catalog = attached.Catalog(Folder.find(dir, deck))
    named = {choose(n, [*catalog.tables, *catalog.played], "table") for n in split_names(tables)}
    for name in named.intersection(catalog.tables):
        if refusal := catalog.tables[name].refusal(catalog.folder.deck):
            raise PokerError(refusal)
    hands = catalog.find_hands(played, required=bool(named.intersection(catalog.played)))
    catalog.open(named, whole=True)
    hands.follow(catalog.connection)
    catalog.connection.__class__ = _Connection  # Only DuckDB can make a connection.
    return catalog.connection


def shell(*, played: Dir = None, deck: Deck | None = None, dir: Dir = None) -> int:
    """Open the DuckDB shell with all that `connect` gives, and return its exit code."""
    import signal
    import subprocess

    catalog = attached.Catalog(Folder.find(dir, deck))
    catalog.find_hands(played, for_later=True)
    catalog.open(whole=True)
    catalog.connection.close()
    # Not by -init: on Windows the shell cannot open a file whose path is not ASCII.
    setup = (word for statement in catalog.statements for word in ("-cmd", statement))
    process = subprocess.Popen([sys.executable, "-m", "duckdb_cli", *setup])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C belongs to the shell now.
    return process.wait()


class _Keywords(TypedDict, total=False):
    replacing: Path | None
    played: Dir
    deck: Deck | None
    dir: Dir


@overload
def sql(query: str, *, stream: Literal[True], **keywords: Unpack[_Keywords]) -> Batches: ...
@overload
def sql(
    query: str, *, stream: Literal[False] = ..., **keywords: Unpack[_Keywords]
) -> "pl.DataFrame": ...
def sql(
    query: str,
    *,
    stream: bool = False,
    replacing: Path | None = None,
    played: Dir = None,
    deck: Deck | None = None,
    dir: Dir = None,
) -> "pl.DataFrame | Batches":
    """Run DuckDB SQL over the tables, first building any that it names or that its macros read.

    Of several statements, the last one that returns rows gives the result. `stream` gives it as a
    series of frames. If you will write it over a file, name that in `replacing`: SQL that reads the
    file, or has no result, is then refused.
    """
    import polars as pl

    found = results(query, replacing, played=played, deck=deck, dir=dir)
    batches = (each if isinstance(each, pl.DataFrame) else pl.DataFrame() for each in found)
    return batches if stream else pl.concat(batches)


def results(
    query: str,
    replacing: Path | None,
    lightly: bool = False,
    *,
    played: Dir = None,
    deck: Deck | None = None,
    dir: Dir = None,
) -> Printable:
    """The result of `sql`, in at least one batch. `lightly`, a small one comes without Polars."""
    folder, replacing = Folder.find(dir, deck), replacing and user_path(replacing)
    at_risk = replacing if replacing and replacing.exists() else None
    catalog = attached.Catalog(folder)
    try:
        names, sees_every_name = _noticed_by(query, catalog)
        if sees_every_name or names.intersection(catalog.played):
            catalog.find_hands(played)
        with catalog.connection as connection:
            if not (statements := connection.extract_statements(query)):
                raise PokerError("the query is empty")
            if replacing and not any(map(_may_return_rows, statements)):
                raise PokerError(_NO_RESULT)
            if at_risk:
                _refuse_reading(at_risk, mentions.files(query))
            catalog.open(names, whole=sees_every_name)
            connection.execute("set enable_progress_bar = false")  # It would draw on stdout.
            if at_risk:
                connection.execute("call enable_logging('FileSystem', storage = 'memory')")
            batches = _last_result(connection, statements, lightly)
            if replacing and batches is None:
                raise PokerError(_NO_RESULT)
            yield from batches or [few_rows.FewRows([], [], [])]
            if at_risk:  # A name that the SQL computes is known only now.
                opened = connection.execute(_OPENED).fetchall()
                _refuse_reading(at_risk, (Path(path) for (path,) in opened))
    except (duckdb.Error, OSError, UnicodeError) as error:  # Mid-stream, Arrow gives an OSError.
        raise PokerError(_cause(str(error), query, catalog)) from error


def _noticed_by(query: str, catalog: attached.Catalog) -> tuple[set[str], bool]:
    """The tables that the SQL names or its macros read, and whether it may see all the rest."""
    words, functions = mentions.names(query), mentions.functions(query)
    names = {name for name in (*catalog.tables, *catalog.played) if name.lower() in words}
    names.update(table for name in functions for table in catalog.reads.get(name, ()))
    if functions & mentions.RUN_TEXT:  # It may compute a name.
        names.update(catalog.built(), catalog.played)
    return names, any(re.fullmatch(_SEES_EVERY_NAME, word) for word in words)


def _refuse_reading(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse to write the result over a file that the SQL reads."""
    for path in inputs:
        if path.is_fifo():
            raise PokerError(
                f"{output} exists, and the piped input may come from it: choose another name"
            )
        if path.exists() and output.samefile(path):
            option = in_callers_terms(command="-o", python="replacing=")
            raise PokerError(f"{option} names the input file {output}: choose another name")


def _may_return_rows(statement: duckdb.Statement) -> bool:
    if statement.type.name in _CHANGES:
        return "returning" in mentions.names(statement.query)
    return duckdb.ExpectedResultType.QUERY_RESULT in statement.expected_result_type


def _cause(message: str, query: str, catalog: attached.Catalog) -> str:
    """DuckDB's message, in the user's terms where it comes from a view or macro of ours."""
    if raised := re.search(_RAISED, message) or re.match(_MISSING, message):
        return raised[1]
    for refusal, advice in _ADVICE.items():
        if re.search(refusal, message) and mentions.functions(query).intersection(catalog.reads):
            return f"{message.splitlines()[0]}\n{advice}"
    return message


def _last_result(
    connection: engine.Connection, statements: list[duckdb.Statement], lightly: bool
) -> "Printable | None":
    last = None
    for statement in statements:
        if batches := _run(connection, statement, lightly):
            if last:
                progress.say("Several statements return rows; the last one's are shown.")
            last = batches if statement is statements[-1] else iter(list(batches))
    return last


def _run(
    connection: engine.Connection, statement: duckdb.Statement, lightly: bool
) -> "Printable | None":
    """Run one statement, and give its rows; or None if it only reports that it is done."""
    kind, query = statement.type.name, statement.query
    if kind == "SELECT":
        query = _read_once(connection, query)
    elif kind == "ATTACH" and mentions.attached_name(query) == attached.ALIAS:
        _give_up_alias(connection)
    elif kind == "DROP":  # `drop table if exists hands` means theirs.
        connection.execute(attached.LEAVE_SEARCH_PATH)
    result = connection.sql(query)
    if kind != "SELECT" and result.columns in _ONLY_DONE:
        result.fetchall()
        if kind in ("DROP", "SET"):  # `use` is a SET.
            connection.execute(attached.JOIN_SEARCH_PATH)
        return None
    if len(set(result.columns)) < len(result.columns):
        result = result.select("*")  # DuckDB numbers the names that repeat.
    if not (kind == "SELECT" and lightly and few_rows.can_hold(result.types)):
        return _frames(_with_text_for_odd_types(result), [])
    head = connection.execute(result.sql_query()).fetchmany(few_rows.MOST_ROWS + 1)
    if len(head) > few_rows.MOST_ROWS:
        return _frames(connection, head)
    return iter([few_rows.FewRows(result.columns, list(map(str, result.types)), head)])


def _read_once(connection: engine.Connection, query: str) -> str:
    """Save the rows of a query that reads a pipe: a relation opens its files twice."""
    if not any(map(Path.is_fifo, mentions.files(query))):
        return query
    connection.execute("create or replace temporary table _piped as from query(?)", [query])
    return "from temp._piped"


def _give_up_alias(connection: engine.Connection) -> None:
    """Free the name for the user's database. Ours is hidden, so one that is listed is theirs."""
    listed = connection.execute("select lower(database_name) from duckdb_databases()").fetchall()
    if (attached.ALIAS,) not in listed:
        connection.execute(f"detach database if exists {attached.ALIAS}")


def _with_text_for_odd_types(result: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    casts = ["::varchar" if re.search(_TEXT_ONLY, str(type_)) else "" for type_ in result.types]
    columns = (
        duckdb.SQLExpression(f"#{place + 1}{casts[place]}").alias(name)
        for place, name in enumerate(result.columns)
    )
    return result.select(*columns) if any(casts) else result


def _frames(result: Any, fetched: list[Any]) -> Batches:
    """Stream a relation or a cursor in at least one frame, from the rows `fetched` already."""
    import polars as pl

    with warnings.catch_warnings(action="ignore"):  # After a fetch, DuckDB warns of an extra copy.
        reader = result.to_arrow_reader(_ROWS_AT_A_TIME)
    first = pl.DataFrame(fetched, pl.DataFrame(reader.schema.empty_table()).schema, orient="row")
    rest = map(pl.DataFrame, reader)
    yield first.vstack(next(rest, first.clear()))  # A table's widths come from this batch.
    yield from rest
