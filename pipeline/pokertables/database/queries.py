"""Users' own SQL."""

import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb
import polars as pl

from pokertables import progress
from pokertables.cards.deck import Deck
from pokertables.errors import PokerError
from pokertables.warehouse import catalog, connections, engine, macros
from pokertables.warehouse.folder import Dir, Folder
from pokertables.warehouse.table import Table

_ROWS_AT_A_TIME = 100_000
# Types that Polars lacks, or would show as bytes.
_TEXT_ONLY = re.compile(
    r"INTERVAL|MAP\(|UUID|BIT|BIGNUM|UNION|VARIANT|GEOMETRY|UHUGEINT|TIME WITH TIME"
)
# The macros raise by a failing cast, whose own words would only confuse.
_BAD_CARDS = re.compile(r"Could not convert string '(bad cards: .*)' to INT32")


def sql(query: str, *, deck: Deck | None = None, dir: Dir = None) -> pl.DataFrame:
    """Run DuckDB SQL over the tables, building any that it turns out to need.

    Of several statements, the last one that returns rows gives the result.
    """
    return pl.concat(sql_batches(query, deck=deck, dir=dir))


def sql_batches(query: str, *, deck: Deck | None = None, dir: Dir = None) -> Iterator[pl.DataFrame]:
    """The result a batch at a time; at least one, even if it is empty."""
    folder = Folder.find(dir, deck)
    try:
        if not (statements := duckdb.connect().extract_statements(query)):
            raise PokerError("the query is empty")
        with connections.open_connection(connections.setup(folder, query=query)) as connection:
            connection.execute("set enable_progress_bar = false")  # It would draw on stdout.
            shown: list[pl.DataFrame] = []
            for statement in statements:
                result = _rows_of(connection, statement, folder)
                if result is not None and shown:
                    progress.say("Several statements return rows; the last one's are shown.")
                if result is not None and statement is statements[-1]:
                    yield from _batches(result)
                    return
                if result is not None:
                    shown = list(_batches(result))
            yield from shown or [pl.DataFrame()]
    except (duckdb.Error, OSError) as error:  # Arrow passes on a mid-stream error as an OSError.
        bad_cards = _BAD_CARDS.search(str(error))
        raise PokerError(bad_cards[1] if bad_cards else str(error)) from error


def _rows_of(
    connection: engine.Connection, statement: duckdb.Statement, folder: Folder
) -> duckdb.DuckDBPyRelation | None:
    """Run one statement, loading what it lacks. None if it only reports that it is done."""
    loaded: set[Table] = set()
    while True:
        try:
            result = connection.sql(statement.query)
            break
        except duckdb.CatalogException as error:
            missing = _tables_behind(str(error), folder.deck)
            if loaded >= set(missing):
                raise
            loaded |= set(missing)
            engine.run(connection, connections.setup(folder, missing, statement.query))
    if statement.type != duckdb.StatementType.SELECT and result.columns in (["Count"], ["Success"]):
        result.fetchall()
        return None
    return result


def _tables_behind(catalog_error: str, deck: Deck) -> list[Table]:
    """The tables that would supply the view or macro that DuckDB could not find."""
    found = re.search(r'with name "?(\w+)"? does not exist', catalog_error)
    name = found[1].lower() if found else ""
    if name in macros.public():
        return [catalog.find(table.name, deck) for table in connections.tables_of_macro(name, deck)]
    return [catalog.find(table, deck) for table in catalog.TABLES if table.lower() == name]


def _batches(result: duckdb.DuckDBPyRelation) -> Iterator[pl.DataFrame]:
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


def shell(*, deck: Deck | None = None, dir: Dir = None) -> int:
    """Open the official DuckDB shell with the views and macros loaded."""
    statements = connections.setup(Folder.find(dir, deck))
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch) / "pokertables.sql"
        script.write_text(";\n".join(statements) + ";\n", encoding="utf-8")
        process = subprocess.Popen([sys.executable, "-m", "duckdb_cli", "-init", str(script)])
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C belongs to the shell now.
        return process.wait()
