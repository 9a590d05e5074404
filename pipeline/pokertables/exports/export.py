"""Choosing an export's tables, writing it aside, and putting it in place."""

import os
import tempfile
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import polars as pl

from pokertables import progress
from pokertables.atomic import scratch_beside
from pokertables.cards.deck import STANDARD, Deck
from pokertables.errors import PokerError, choose, option, user_path, writing_to
from pokertables.exports import (
    csv,
    database,
    excel,
    hyper,
    overwrite,
    parquet,
    played_tables,
    powerbi,
    superset,
)
from pokertables.exports.bundle import Bundle
from pokertables.exports.overwrite import Record
from pokertables.exports.target import Target
from pokertables.models import catalog
from pokertables.played import schema
from pokertables.played.opening import opened
from pokertables.played.store import Store, refuse_writing_among_hands
from pokertables.warehouse import runner
from pokertables.warehouse.folder import Dir, Folder, row_count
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
    with_played: bool = False,
    excel: bool = True,
    played: Dir = None,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame:
    """Export tables as parquet, csv, xlsx, duckdb, powerbi, superset or hyper, and list them.

    `force` replaces an earlier export, but never a file that is the user's or was edited.
    `data_only` refreshes a folder's data and leaves the rest, such as an edited report.
    `with_played` adds the tables of the hands that were loaded, for your account alone to read.
    CSV files have a BOM, and their formulas escaped; if not for `excel`, they have the exact text.
    """
    kind = choose(kind, TARGETS, "kind of export")
    target, folder, store = TARGETS[kind], Folder.find(dir, deck), Store.find(played)
    destination = Path(os.path.realpath(user_path(dest)))
    known = catalog.TABLES | schema.TABLES
    names = [choose(name, known, "table") for name in catalog.split_names(tables or ())]
    target.check_installed()
    with writing_to(destination):
        refuse_writing_among_hands(destination)
        if data_only:
            record = _record_to_refresh(kind, destination, folder, names)
            _check_hands_to_refresh(record, destination, store, with_played, bool(played))
            names, with_played = record["tables"], "played" in record
        else:
            _check_destination(kind, destination, folder, force)
    if played and not with_played:
        progress.say(f"The played hands are left out: {option('with_played', True)} adds them.")
    own = _played_tables(target, folder, names, with_played)
    with tempfile.TemporaryDirectory(prefix="pokertables-") as temporary:
        work = Path(temporary)
        copies = played_tables.copied(opened(store, folder), own, work) if own else {}
        files = {t: folder.file(t) for t in _exact_tables(target, folder, names, own)} | copies
        names, rows = [table.name for table in files], list(map(row_count, files.values()))
        for table, count in zip(files, rows, strict=True):
            target.check_length(table, count)
        about = {"kind": kind, "deck": asdict(folder.deck), "tables": names}
        about |= {"played": os.path.realpath(store.path)} if own else {}
        with (
            scratch_beside(destination, alone=True) as scratch,
            progress.task("Exporting", sum(rows)) as task,
        ):
            if not data_only:  # Again, since another export may have landed during the build.
                _check_destination(kind, destination, folder, force)
            progress.say(f"Exporting to {destination}")
            bundle = Bundle(folder, files, destination, work, task, excel)
            # Files made in an owner-only folder stay so on Windows too, wherever they are moved.
            (staging := scratch / "staging").mkdir(0o700 if own else 0o777)
            _write(target, bundle, staging / "export", about, data_only)
    return pl.DataFrame({"TableName": names, "RowCount": rows})


def _write(target: Target, bundle: Bundle, staged: Path, about: Record, data_only: bool) -> None:
    write = (data_only and target.write_data) or target.write
    write(played_tables.for_report(bundle) if target.has_report else bundle, staged)
    if target.endings:
        overwrite.keep_private(staged.parent, [staged.name] if "played" in about else [])
        overwrite.place_file(staged, bundle.destination, bundle.folder.root)
    else:
        overwrite.place_folder(
            staged, bundle.destination, about, data_only=data_only, has_report=target.has_report
        )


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


def _record_to_refresh(kind: str, destination: Path, folder: Folder, named: list[str]) -> Record:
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
    return record


def _check_hands_to_refresh(
    record: Record, destination: Path, store: Store, with_played: bool, is_store_named: bool
) -> None:
    """A refresh brings in no hands that were not asked for."""
    if "played" not in record:
        if with_played:
            raise PokerError(
                f"{destination} has no played hands to refresh. To add them, export with "
                f"{option('force', True)} in place of {option('data_only', True)}"
            )
    elif not is_store_named and record["played"] != os.path.realpath(store.path):
        raise PokerError(
            f"{destination} holds the hands of {record['played']}, not those of {store.path}: "
            f"name the folder to refresh them from, with {option('played')}"
        )


def _played_tables(target: Target, folder: Folder, names: list[str], wanted: bool) -> list[Table]:
    """All of them, unless some are named and no report needs the rest."""
    named = [table for table in schema.TABLES.values() if table.name in names]
    with_played = option("with_played", True)
    if not wanted:
        if named:
            raise PokerError(
                f"{named[0].name} is of your own hands: give {with_played} to export it"
            )
        return []
    if folder.deck != STANDARD:
        raise PokerError(
            f"{with_played} exports the hands of every game, beside the standard deck's tables: "
            f"drop {folder.deck.phrase}"
        )
    return named if named and not target.has_report else list(schema.TABLES.values())


def _exact_tables(
    target: Target, folder: Folder, names: list[str], played: list[Table]
) -> list[Table]:
    """Built: those named, or else the defaults; and those that the played tables need."""
    needed = [one for table in played for one in table.references.values()]
    needed += played_tables.CHARTED_AGAINST if played and target.has_report else ()
    chosen = names or [table.name for table in target.defaults(folder)]
    exact = [name for name in (*chosen, *needed) if name in catalog.TABLES]
    catalog.find_all(exact, folder.deck)  # It refuses a table that the deck cannot have.
    wanted = (catalog.TABLES[name] for name in dict.fromkeys(target.complete(exact)))
    tables = [table for table in wanted if table.exists_for(folder.deck)]
    for table in tables:  # Before a long build, where the length is known.
        target.check_length(table, table.size(folder.deck) if table.size else 0)
    runner.ensure(folder, tables)
    return tables
