"""New data may go under someone's report only if it has the columns and labels that the old had.

The old files themselves are read, so this holds for an export of any release.
"""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl

from pokertables.errors import PokerError, option
from pokertables.exports import played_tables
from pokertables.warehouse import engine
from pokertables.warehouse.folder import scan
from pokertables.warehouse.macros import literal

_MOST_LABELS = 1_000
"""Text with more values than this, such as hands, is nothing that a report lists or sorts."""
_MOST_NAMED = 3
_IN_SUPERSET = ". In Superset, delete the old dashboard, charts, datasets and database, then import"

Columns = dict[str, set[str]]
"""Each column of a table, with its values if they are labels."""


def check(staged: Path, destination: Path, changed: Iterable[str]) -> None:
    """Refuse if one of the `changed` files would break what was built on the old one."""
    found: list[str] = []
    for file in changed:
        old, new = _tables_in(destination / file), _tables_in(staged / file)
        for table, columns in old.items():
            found += _differences(table, columns, new.get(table, {}))
    if found:
        more = _IN_SUPERSET * (destination / "dashboard.zip").exists()
        raise PokerError(
            f"{option('data_only', True)} would change what reports on {destination} are built "
            f"on, so it is left as it was: {'; '.join(found)}. Export to a new folder without "
            f"{option('data_only', True)}, and move your reports over to it{more}"
        )


def _differences(table: str, old: Columns, new: Columns) -> Iterator[str]:
    if old.keys() != new.keys():
        yield f"the columns of {table} would {_change(set(old), set(new))}"
    for column, labels in old.items():
        if labels != new.get(column, labels):
            yield f"the labels of {table}.{column} would {_change(labels, new[column])}"


def _change(old: set[str], new: set[str]) -> str:
    """
    >>> _change({"Flop", "Suits"}, {"ExampleFlop", "Suits"})
    'lose Flop and gain ExampleFlop'
    """
    changes = {"lose": sorted(old - new), "gain": sorted(new - old)}
    return " and ".join(
        f"{verb} {', '.join(names[:_MOST_NAMED])}{', …' * (len(names) > _MOST_NAMED)}"
        for verb, names in changes.items()
        if names
    )


def _tables_in(path: Path) -> dict[str, Columns]:
    if path.suffix == ".parquet":
        return {path.stem: _columns(path.stem, scan(path))}
    if path.suffix == ".csv" and path.stem != "DataDictionary":
        return {path.stem: _columns(path.stem, pl.scan_csv(path, glob=False))}
    return _tables_in_database(path) if path.suffix == ".duckdb" else {}


def _tables_in_database(path: Path) -> dict[str, Columns]:
    # A copy, since DuckDB reads meaning into a path, and the user's tool may hold a lock.
    with (
        tempfile.TemporaryDirectory(prefix="pokertables-") as scratch,
        engine.connect() as database,
    ):
        copy = shutil.copyfile(path, Path(scratch) / "export")
        database.execute(f"attach {literal(copy)} as exported (read_only); use exported")
        names = [name for (name,) in database.sql("show tables").fetchall()]
        return {name: _columns(name, database.table(name).pl(lazy=True)) for name in names}


def _columns(table: str, rows: pl.LazyFrame) -> Columns:
    if table in played_tables.NAMES:  # New hands bring new names, stakes and games.
        return {name: set() for name in rows.collect_schema()}
    columns: Columns = {}
    for name, dtype in rows.collect_schema().items():
        values = pl.col(name).drop_nulls()
        is_text = dtype == pl.String and not name.startswith("Example")
        if is_text and rows.select(values.approx_n_unique()).collect().item() <= _MOST_LABELS:
            columns[name] = set(rows.select(values.unique()).collect()[name])
        else:
            columns[name] = set()
    return columns
