"""The build: under the folder's lock, stage what is stale, audit it, and then publish it."""

import io
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from graphlib import TopologicalSorter
from itertools import chain
from pathlib import Path

import polars as pl
from polars.io.plugins import register_io_source

from pokertables import progress
from pokertables.atomic import scratch_beside
from pokertables.cards.deck import Deck
from pokertables.errors import PokerError, as_os_error, writing_to
from pokertables.warehouse import audits, engine, macros
from pokertables.warehouse.folder import MANIFEST, MARK, Folder, scan
from pokertables.warehouse.table import Rows, Table

MOST_ROWS = 200_000_000

_LOCK = ".pokertables.lock"


def ensure(folder: Folder, tables: Iterable[Table], *, force: bool = False) -> list[Table]:
    """Make these tables whole and fresh, and return those that had to be built."""
    wanted = list(tables)
    if not force and not folder.stale_among(wanted):
        return []
    for table in wanted:
        if table.size and (rows := table.size(folder.deck)) > MOST_ROWS:
            raise PokerError(
                f"{table.name} would have {rows:,} rows with {folder.deck.phrase}, and the limit "
                f"is {MOST_ROWS:,}. Use a reduced table, whose rows stand for the same hands"
            )
    with writing_to(folder.path), locked(folder.path):
        # Planned under the lock: a build that we waited for may have done the work.
        plan = _plan(folder, wanted, force)
        kept = [table for table in plan if table in wanted or _is_kept(table, folder)]
        for table in kept:
            folder.check_replaceable(table)
        if plan:
            progress.log(f"Building in {folder.path}")
            with scratch_beside(folder.path / MANIFEST) as area, writing_to(folder.path):
                files = _stage_and_audit(folder, plan, area)
                folder.publish({table: files[table] for table in kept})
    return kept


def _is_kept(table: Table, folder: Folder) -> bool:
    """Whether a table built for another's sake stays. Steps and another deck's big ones do not."""
    return table.built == "on first use" or table.is_default_for(folder.deck) or folder.holds(table)


def _needs(table: Table, deck: Deck) -> list[Table]:
    """What it takes to build the table and to audit it."""
    return [t for t in table.reads(deck) + audits.tables_read(table, deck) if t.exists_for(deck)]


def _plan(folder: Folder, wanted: list[Table], force: bool) -> list[Table]:
    """The stale tables among those wanted and all that they read, inputs first."""
    stale: dict[Table, None] = {}
    waiting = list(wanted)
    for table in waiting:
        if table not in stale and ((force and table in wanted) or not folder.is_fresh(table)):
            stale[table] = None
            waiting += _needs(table, folder.deck)
    order = TopologicalSorter({table: table.reads(folder.deck) for table in stale}).static_order()
    return [table for table in order if table in stale]


def _stage_and_audit(folder: Folder, plan: list[Table], area: Path) -> dict[Table, Path]:
    """Build the plan in `area`, and return where each table that it involves now lies."""
    deck = folder.deck
    read = {other for table in plan for other in _needs(table, deck)}
    referred_to = {table.catalog[name] for table in plan for name in table.references.values()}
    read |= set(filter(folder.is_fresh, referred_to))
    files = {table: folder.file(table) for table in read}
    files |= {table: area / folder.file(table).name for table in plan}
    with (
        engine.bounded_connection(area / "spill") as connection,
        progress.task("Building", len(plan) + 1, once=True) as task,
    ):
        for table in read - set(plan):
            engine.create_view(connection, table.name, files[table])
        for step, table in enumerate(plan):
            task.update(step, f"Building {table.name}")
            started = time.monotonic()
            if table.rows:
                inputs = (scan(files[each]).collect() for each in table.reads(deck))
                _write_rows(table.rows(deck, *inputs), table, deck, files[table], task)
            else:
                _write_model(connection, table, deck, files[table])
            engine.create_view(connection, table.name, files[table])
            progress.log(f"  {table.name:<18}{time.monotonic() - started:5.1f} s")
        task.update(len(plan), "Auditing")
        started = time.monotonic()
        for table in plan:
            audits.check(connection, table, files, deck)
        progress.log(f"  {'audits passed':<18}{time.monotonic() - started:5.1f} s")
    return files


def _write_model(connection: engine.Connection, table: Table, deck: Deck, path: Path) -> None:
    """Write a table by its SQL. The connection knows its inputs as views."""
    for lacking in (read for read in table.reads(deck) if not read.exists_for(deck)):
        connection.register(lacking.name, lacking.schema.to_frame().to_arrow())
    engine.define_macros(connection, table.model, deck)
    connection.execute(
        f"copy ({table.model}) to {macros.literal(path)} "
        f"(format parquet, compression snappy, kv_metadata {{{MARK}: '{table.name}'}})"
    )


def _write_rows(rows: Rows, table: Table, deck: Deck, path: Path, task: progress.Task) -> None:
    """Text that comes as an Enum is written much faster. Readers are told that it is plain text."""
    first = next(batches := iter([rows] if isinstance(rows, pl.DataFrame) else rows))
    enums = {name: t for name, t in first.schema.items() if t == pl.Enum and name in table.schema}
    schema, size = pl.Schema(dict(table.schema) | enums), table.size and table.size(deck)
    table.schema.to_frame().write_parquet(empty := io.BytesIO())
    declared = pl.read_parquet_metadata(empty.getvalue())

    def conformed(*_hints: object) -> Iterator[pl.DataFrame]:
        for batch in chain([first], batches):
            yield batch.select(schema.names()).cast(schema)
            task.advance(batch.height / size if size else 0)

    with as_os_error(pl.exceptions.ComputeError):
        register_io_source(conformed, schema=schema).sink_parquet(
            path, compression="snappy", metadata=declared | {MARK: table.name}
        )


@contextmanager
def locked(path: Path, holder: str = "build") -> Iterator[None]:
    """Hold a folder's lock, after waiting for whoever has it."""
    from filelock import FileLock, Timeout  # Slow to import, and needed only to build.

    path.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path / _LOCK)
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        progress.log(f"Waiting for another {holder} in {path}")
        with progress.task(f"Waiting for another {holder}", once=True):
            held = lock.acquire()
    with held:
        yield
