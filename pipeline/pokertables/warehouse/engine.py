"""DuckDB, set up one way everywhere."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, TypeAlias

from pokertables.errors import as_os_error
from pokertables.warehouse.macros import literal
from pokertables.warehouse.sqlfiles import Macro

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


def parquet_scan(path: Path) -> str:
    """SQL that reads exactly this file, whatever the folders' names."""
    unglobbed = Path(re.sub(r"([*?\[])", r"[\1]", str(path.absolute())))
    return f"read_parquet({literal(unglobbed)}, hive_partitioning = false)"


def view_statement(name: str, path: Path) -> str:
    return f"create or replace view {name} as select * from {parquet_scan(path)}"


def macro_statements(macros: Iterable[Macro]) -> list[str]:
    return [macro.statement for macro in macros]


def run(connection: Connection, statements: Iterable[str]) -> None:
    for statement in statements:
        connection.execute(statement)
