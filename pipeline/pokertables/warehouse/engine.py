"""DuckDB, set up one way everywhere."""

import glob
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, TypeAlias

from pokertables.cards.deck import Deck
from pokertables.errors import as_os_error
from pokertables.warehouse.macros import literal, with_callees
from pokertables.warehouse.sqlfiles import calls

if TYPE_CHECKING:
    import duckdb

Connection: TypeAlias = "duckdb.DuckDBPyConnection"


def connect(**settings: str) -> Connection:
    import duckdb  # Slow to import, and commands that only look things up never need it.

    return duckdb.connect(config=dict(settings))


def connecting() -> Callable[[], Connection]:
    """Connect on another core, since that takes as long as a small query. Call to wait for it."""
    made: list[Connection] = []  # Not a Future, whose import takes a fifth of the time saved.
    (thread := Thread(target=lambda: made.append(connect()))).start()

    def wait() -> Connection:
        thread.join()
        return made[0] if made else connect()

    return wait


@contextmanager
def bounded_connection(spill: Path) -> Iterator[Connection]:
    """A connection for our own heavy work, which spills to disk rather than grow."""
    import duckdb

    with (
        as_os_error(duckdb.OperationalError, duckdb.FatalException),
        connect(memory_limit="700MB", temp_directory=str(spill)) as connection,
    ):
        yield connection.execute("set enable_progress_bar = false")


def parquet_scan(files: Path | list[Path]) -> str:
    """SQL that reads exactly these files, whatever the folders' names."""
    listed = files if isinstance(files, list) else [files]
    unglobbed = [glob.escape(str(file.absolute())) for file in listed]
    return f"read_parquet({literal(unglobbed)}, hive_partitioning = false)"


def create_view(connection: Connection, name: str, files: Path | list[Path]) -> None:
    connection.execute(f"create or replace view {name} as from {parquet_scan(files)}")


def define_macros(connection: Connection, sql: str, deck: Deck) -> None:
    """Create the macros that some SQL needs."""
    run(connection, (macro.statement for macro in with_callees(calls(sql), deck)))


def run(connection: Connection, statements: Iterable[str]) -> None:
    for statement in statements:
        connection.execute(statement)
