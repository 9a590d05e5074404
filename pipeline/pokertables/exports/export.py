"""Choosing an export's tables, writing it aside, and putting it in place."""

import os
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import polars as pl

from pokertables import progress
from pokertables.atomic import scratch_beside
from pokertables.cards.deck import Deck
from pokertables.errors import PokerError, choose, option, user_path, writing_to
from pokertables.exports import csv, database, excel, hyper, overwrite, parquet, powerbi, superset
from pokertables.exports.bundle import Bundle
from pokertables.exports.target import Target
from pokertables.models import catalog
from pokertables.warehouse import runner
from pokertables.warehouse.folder import Dir, Folder
from pokertables.warehouse.table import Table

TARGETS = {
    "parquet": parquet.TARGET,
    "csv": csv.TARGET,
    "xlsx": excel.TARGET,
    "duckdb": database.TARGET,
    "powerbi": powerbi.TARGET,
    "superset": superset.TARGET,
    "hyper": hyper.TARGET,
}


def export(
    kind: str,
    dest: str | os.PathLike[str],
    tables: str | Iterable[str] | None = None,
    *,
    force: bool = False,
    data_only: bool = False,
    excel: bool = True,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame:
    """Export tables as parquet, csv, xlsx, duckdb, powerbi, superset or hyper, and list them.

    `force` replaces an earlier export, but never a file that is the user's or was edited.
    `data_only` refreshes a folder's data and leaves the rest, such as an edited report.
    CSV files have a BOM, and their formulas escaped; if not for `excel`, they have the exact text.
    """
    kind = choose(kind, TARGETS, "kind of export")
    target, folder = TARGETS[kind], Folder.find(dir, deck)
    destination = Path(os.path.realpath(user_path(dest)))
    target.check_installed()
    with writing_to(destination):
        if data_only:
            tables = _tables_to_refresh(kind, destination, folder, tables)
        else:
            _check_destination(kind, destination, folder, force)
    chosen = _built_tables(target, folder, tables)
    names, rows = [t.name for t in chosen], [folder.row_count(t) for t in chosen]
    with (
        scratch_beside(destination, alone=True) as scratch,
        progress.task("Exporting", sum(rows)) as task,
    ):
        if not data_only:  # Again, since another export may have landed during the build.
            _check_destination(kind, destination, folder, force)
        progress.say(f"Exporting to {destination}")
        staged = scratch / "export"
        write = (data_only and target.write_data) or target.write
        write(Bundle(folder, chosen, destination, task, excel), staged)
        if target.endings:
            overwrite.place_file(staged, destination, folder.root)
        else:
            about = {"kind": kind, "deck": asdict(folder.deck), "tables": names}
            overwrite.place_folder(
                staged, destination, about, data_only=data_only, has_report=bool(target.write_data)
            )
    return pl.DataFrame({"TableName": names, "RowCount": rows})


def _check_destination(kind: str, destination: Path, folder: Folder, force: bool) -> None:
    endings = TARGETS[kind].endings
    if endings and destination.suffix.lower() not in endings:
        raise PokerError(f"the {kind} export is one file: end {destination.name} in {endings[0]}")
    if not endings and destination.is_file():
        raise PokerError(f"the {kind} export is a folder, and {destination} is a file")
    is_taken = destination.is_file() or (destination.is_dir() and any(destination.iterdir()))
    if is_taken and not force:
        raise PokerError(
            f"{destination} already exists: give {option('force', True)} to export there anyway. "
            "It replaces an earlier export, and never your own files"
        )
    if endings:
        overwrite.check_file(destination, folder.root)


def _tables_to_refresh(kind: str, destination: Path, folder: Folder, named: object) -> list[str]:
    data_only = option("data_only", True)
    if TARGETS[kind].endings:
        raise PokerError(f"{data_only} is for folders: the {kind} export is one file")
    if named:
        raise PokerError(
            f"{data_only} refreshes the tables that the export has: drop {option('tables')}"
        )
    record = overwrite.read_record(destination)
    if record.get("kind") != kind:
        raise PokerError(f"{data_only} needs an earlier {kind} export in {destination}")
    if (deck := Deck(**record["deck"])) != folder.deck:
        raise PokerError(f"{destination} holds another deck: refresh it with {deck.phrase}")
    return list(record["tables"])


def _built_tables(target: Target, folder: Folder, named: str | Iterable[str] | None) -> list[Table]:
    deck = folder.deck
    if names := [table.name for table in catalog.find_all(named or (), deck)]:
        wanted = (catalog.TABLES[name] for name in dict.fromkeys(target.complete(names)))
        tables = [table for table in wanted if table.exists_for(deck)]
        for table in tables:  # Before a long build, where the length is known.
            target.check_length(table, table.size(deck) if table.size else 0)
        runner.ensure(folder, tables)
    else:
        tables = target.defaults.built(folder)
    for table in tables:
        target.check_length(table, folder.row_count(table))
    return tables
