"""Choosing an export's tables, writing it aside, and putting it in place."""

import os
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

import polars as pl

from pokertables import progress
from pokertables.atomic import scratch_beside
from pokertables.cards.deck import Deck
from pokertables.errors import PokerError, choose, user_path, writing_to
from pokertables.exports import database, excel, folders, hyper, overwrite, powerbi
from pokertables.exports.bundle import Bundle
from pokertables.warehouse import catalog, runner
from pokertables.warehouse.folder import Dir, Folder
from pokertables.warehouse.table import Table
from pokertables.writers import xlsx

_ALWAYS = ("Five", "Seven", "HandCounts")
_MOST_ROWS_OF_AN_EXTRA_TABLE = 30_000
"""For a workbook or a report, which should open quickly."""


@dataclass(frozen=True)
class Target:
    write: Callable[[Bundle, Path], None]
    endings: tuple[str, ...] = ()
    """A single file's; none for a folder."""
    write_data: Callable[[Bundle, Path], None] | None = None
    takes_expanded: bool = False
    takes_small_only: bool = False
    default_too: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    """For a model: the tables that it always holds, besides those that its tables refer to."""


TARGETS = {
    "parquet": Target(
        folders.write_parquet, write_data=folders.write_parquet_tables, takes_expanded=True
    ),
    "csv": Target(folders.write_csv, write_data=folders.write_csv),
    "xlsx": Target(excel.write, (".xlsx",), takes_small_only=True),
    "duckdb": Target(database.write, (".duckdb", ".db", ".ddb"), takes_expanded=True),
    "powerbi": Target(
        powerbi.write,
        write_data=powerbi.write_data,
        takes_small_only=True,
        default_too=("Five_Full", "FiveExp_Full"),
        needs=("Five", "Seven"),
    ),
    "hyper": Target(hyper.write, (".hyper",)),
}


def export(
    kind: str,
    dest: str | os.PathLike[str],
    tables: str | Iterable[str] | None = None,
    *,
    force: bool = False,
    data_only: bool = False,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame:
    """Export tables as parquet, csv, xlsx, duckdb, powerbi or hyper, and list what was written.

    `force` replaces an earlier export, but never a file that is the user's or was edited.
    `data_only` refreshes a folder's data and leaves the rest, such as an edited report.
    """
    kind = choose(kind, TARGETS, "kind of export")
    target, folder = TARGETS[kind], Folder.find(dir, deck)
    destination = Path(os.path.realpath(user_path(dest)))
    if kind == "hyper":
        hyper.check_installed()
    with writing_to(destination):
        if data_only:
            tables = _tables_to_refresh(kind, destination, folder, tables)
        else:
            _check_destination(kind, destination, folder, force)
    chosen = _choose(kind, folder, tables)
    rows = [folder.row_count(table) for table in chosen]
    with scratch_beside(destination) as scratch, progress.task("Exporting", sum(rows)) as task:
        progress.say(f"Exporting to {destination}")
        bundle, staged = (
            Bundle(folder, chosen, destination, task),
            scratch / f"export{destination.suffix}",
        )
        ((data_only and target.write_data) or target.write)(bundle, staged)
        if target.endings:
            overwrite.place_file(staged, destination, folder.root)
        else:
            about = {"kind": kind, "deck": asdict(folder.deck), "tables": [t.name for t in chosen]}
            overwrite.place_folder(staged, destination, about, data_only=data_only)
    return pl.DataFrame({"TableName": [table.name for table in chosen], "RowCount": rows})


def _check_destination(kind: str, destination: Path, folder: Folder, force: bool) -> None:
    endings = TARGETS[kind].endings
    if endings and destination.suffix.lower() not in endings:
        raise PokerError(f"the {kind} export is one file: end {destination.name} in {endings[0]}")
    if not endings and destination.is_file():
        raise PokerError(f"the {kind} export is a folder, and {destination} is a file")
    is_taken = destination.is_file() or (destination.is_dir() and any(destination.iterdir()))
    if is_taken and not force:
        raise PokerError(
            f"{destination} already exists: give --force to export there anyway. "
            "It replaces an earlier export, and never your own files"
        )
    if endings:
        overwrite.check_file(destination, folder.root)


def _tables_to_refresh(kind: str, destination: Path, folder: Folder, named: object) -> list[str]:
    if not TARGETS[kind].write_data:
        raise PokerError(f"--data-only is for folders: the {kind} export is one file")
    if named:
        raise PokerError("--data-only refreshes the tables that the export has: drop --tables")
    record = overwrite.read_record(destination)
    if record.get("kind") != kind:
        raise PokerError(f"--data-only needs an earlier {kind} export in {destination}")
    if record["deck"] != asdict(folder.deck):
        options = Deck(**record["deck"]).options or "no deck option"
        raise PokerError(f"{destination} holds another deck: refresh it with {options}")
    return list(record["tables"])


def _choose(kind: str, folder: Folder, named: str | Iterable[str] | None) -> list[Table]:
    """The tables to export, built."""
    target, deck = TARGETS[kind], folder.deck
    chosen = catalog.find_all(named or (), deck)
    if kind == "xlsx":
        _refuse_too_long_for_excel((table, table.size(deck)) for table in chosen if table.size)
    if chosen:
        if target.needs:
            chosen = _with_referred([*chosen, *catalog.find_all(target.needs, deck)])
        runner.ensure(folder, chosen)
    else:
        chosen = [table for table in catalog.tables_of(deck) if _suits(table, target, deck)]
        runner.ensure(folder, chosen)
        most = _MOST_ROWS_OF_AN_EXTRA_TABLE if target.takes_small_only else catalog.MOST_ROWS
        chosen = [
            t
            for t in chosen
            if t.name in _ALWAYS + target.default_too or folder.row_count(t) <= most
        ]
    if kind == "xlsx":
        _refuse_too_long_for_excel((table, folder.row_count(table)) for table in chosen)
    return chosen


def _with_referred(tables: list[Table]) -> list[Table]:
    if not tables:
        return []
    referred = [catalog.TABLES[name] for table in tables for name in table.references.values()]
    return list(dict.fromkeys([*tables, *_with_referred(referred)]))


def _suits(table: Table, target: Target, deck: Deck) -> bool:
    if table.built == "with the standard deck":
        return table.is_default_for(deck) and (
            target.takes_expanded or table.name in target.default_too
        )
    return table.built != "by name" and not (table.is_lookup and target.takes_small_only)


def _refuse_too_long_for_excel(sizes: Iterable[tuple[Table, int]]) -> None:
    for table, rows in sizes:
        if rows > xlsx.MOST_ROWS:
            raise PokerError(
                f"{table.name} has {rows:,} rows, and an Excel sheet holds {xlsx.MOST_ROWS:,} "
                "under its header. Export it as parquet, duckdb or powerbi, or use Five or Seven"
            )
