"""Users' own SQL."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

import duckdb
import polars as pl

from pokertables import progress
from pokertables.cards.deck import Deck
from pokertables.errors import PokerError
from pokertables.models import catalog
from pokertables.queries import connections
from pokertables.warehouse import engine, macros, sqlfiles
from pokertables.warehouse.folder import Dir, Folder
from pokertables.warehouse.table import Table

_ROWS_AT_A_TIME = 100_000
# Types that Polars lacks, or would show as bytes.
_TEXT_ONLY = re.compile(
    r"INTERVAL|MAP\(|UUID|BIT|BIGNUM|UNION|VARIANT|GEOMETRY|UHUGEINT|TIME WITH TIME"
)
# The macros raise by a failing cast, whose own words would only confuse.
_RAISED = re.compile(r"string '((?:bad cards|bad range|missing table): .*)' to INT32", re.DOTALL)
_MISSING = re.compile(r"with name \"?(\w+)\"? does not exist|string 'missing table: (\w+)")
# How DuckDB refuses an argument that a macro's subquery would get wrong: see calling.sql.
_NOT_PLAIN = re.compile(r'Alias "_(?:text|asked)"|WHERE clause cannot contain|UNNEST not supported')
_PLAIN_ADVICE = (
    "A macro that reads a table cannot take a window function, count(*), unnest or a random "
    "value. Compute it in an inner query, and pass its column."
)
_OPENED = "select distinct path from duckdb_logs_parsed('FileSystem') where op = 'OPEN'"

Batches = Iterator[pl.DataFrame]


def sql(query: str, *, deck: Deck | None = None, dir: Dir = None) -> pl.DataFrame:
    """Run DuckDB SQL over the tables, building any that it turns out to need.

    Of several statements, the last one that returns rows gives the result.
    """
    return pl.concat(sql_batches(query, deck=deck, dir=dir))


def sql_batches(
    query: str,
    *,
    deck: Deck | None = None,
    dir: Dir = None,
    check_inputs: Callable[[list[Path]], None] | None = None,
) -> Batches:
    """The result a batch at a time; at least one, even if it is empty.

    After the last, `check_inputs` is given every file that DuckDB opened, however it was named.
    """
    folder = Folder.find(dir, deck)
    try:
        with engine.connect() as connection:
            if not (statements := connection.extract_statements(query)):
                raise PokerError("the query is empty")
            engine.run(connection, connections.setup(folder, query=query))
            connection.execute("set enable_progress_bar = false")  # It would draw on stdout.
            if check_inputs:
                connection.execute("call enable_logging('FileSystem', storage = 'memory')")
            yield from _last_result(connection, statements, folder, query)
            if check_inputs:
                opened = (Path(path) for (path,) in connection.execute(_OPENED).fetchall())
                check_inputs([path for path in opened if path.exists()])
    except (duckdb.Error, OSError) as error:  # Arrow passes on a mid-stream error as an OSError.
        raise PokerError(_cause(str(error), query)) from error


def _cause(message: str, query: str) -> str:
    if raised := _RAISED.search(message):
        return raised[1]
    if _NOT_PLAIN.search(message) and sqlfiles.calls(query).intersection(macros.public()):
        return f"{message.splitlines()[0]}\n{_PLAIN_ADVICE}"
    return message


def _last_result(
    connection: engine.Connection, statements: list[duckdb.Statement], folder: Folder, query: str
) -> Batches:
    shown: list[pl.DataFrame] = []
    for statement in statements:
        if (batches := _run_building(connection, statement, folder, query)) is None:
            continue
        if shown:
            progress.say("Several statements return rows; the last one's are shown.")
        if statement is statements[-1]:
            return batches
        shown = list(batches)
    return iter(shown or [pl.DataFrame()])


def _run_building(
    connection: engine.Connection, statement: duckdb.Statement, folder: Folder, query: str
) -> Batches | None:
    """Run one statement, and again after building any table that it turns out to lack."""
    loaded: set[Table] = set()
    while True:
        try:
            return _run(connection, statement)
        except (duckdb.CatalogException, duckdb.ConversionException, OSError) as error:
            missing = _tables_behind(str(error), folder.deck)
            if loaded >= set(missing):
                raise
            loaded |= set(missing)
            engine.run(connection, connections.setup(folder, missing, query))


def _run(connection: engine.Connection, statement: duckdb.Statement) -> Batches | None:
    """As far as its first batch. None if it only reports that it is done."""
    result = connection.sql(statement.query)
    if statement.type != duckdb.StatementType.SELECT and result.columns in (["Count"], ["Success"]):
        result.fetchall()
        return None
    batches = _batches(result)
    return chain([next(batches)], batches)


def _tables_behind(message: str, deck: Deck) -> list[Table]:
    """The tables that would supply what DuckDB, or one of our macros, could not find."""
    found = _MISSING.search(message)
    name = (found[1] or found[2]).lower() if found else ""
    if name in macros.public():
        return [catalog.find(t.name, deck) for t in connections.required_tables([name], deck)]
    return [catalog.find(table, deck) for table in catalog.TABLES if table.lower() == name]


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
