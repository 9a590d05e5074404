"""Putting a finished export in place, never over a file that is the user's or that they edited.

A folder carries a record of its files' hashes. A single file must stay one movable file, so its
hash is noted in the tables folder instead.
"""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pokertables.atomic import refuse_read_only
from pokertables.errors import PokerError, option
from pokertables.exports import refresh
from pokertables.exports.bundle import FORMAT_VERSION

RECORD = "pokertables.export.json"
_RECORDED = {"kind": str, "deck": dict, "tables": list, "files": dict}
_LEDGER = ".pokertables-exports"

Record = dict[str, Any]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _not_ours(path: Path, cure: str = "") -> PokerError:
    return PokerError(
        f"{path} was not written by pokertables, or has been edited since, so it is not replaced. "
        f"Move it, or export somewhere else{cure}"
    )


def _is_whole_file(path: Path) -> bool:
    """DuckDB keeps a database's latest edits in a log beside it."""
    return path.is_file() and not os.path.lexists(f"{path}.wal")


def check_file(destination: Path, tables_folder: Path) -> None:
    if destination.exists() and not (
        _is_whole_file(destination) and (tables_folder / _LEDGER / _digest(destination)).exists()
    ):
        raise _not_ours(destination, ". Only the tables folder that made an export knows it again")
    refuse_read_only(destination)


def place_file(staged: Path, destination: Path, tables_folder: Path) -> None:
    check_file(destination, tables_folder)
    with contextlib.suppress(OSError):  # Read-only tables cost only a later --force.
        (tables_folder / _LEDGER).mkdir(exist_ok=True)
        (tables_folder / _LEDGER / _digest(staged)).touch()
    staged.replace(destination)


def read_record(destination: Path) -> Record:
    """Empty, if the folder is no export of ours."""
    try:
        record = json.loads((destination / RECORD).read_bytes())
        is_newer = record["format_version"] > FORMAT_VERSION
        if not is_newer:
            record |= {key: kind(record[key]) for key, kind in _RECORDED.items()}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise _not_ours(destination / RECORD) from error
    if is_newer:
        raise PokerError(f"{destination} was exported by a newer pokertables: upgrade to change it")
    return dict(record)


def _files(folder: Path) -> list[str]:
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def place_folder(
    staged: Path, destination: Path, about: Record, *, data_only: bool, has_report: bool
) -> None:
    """With `data_only`, what `staged` lacks stays as it is; otherwise our old files go."""
    new = {name: _digest(staged / name) for name in _files(staged)}
    old = read_record(destination).get("files", {})

    def is_ours(name: str) -> bool:
        return _is_whole_file(destination / name) and _digest(destination / name) in (
            old.get(name),
            new.get(name),
        )

    # An edited file of the old export also stops a new one, which would take away what it needs.
    present = [] if data_only or not old else _files(destination)
    outdated = [name for name in present if name in old and name not in new]
    for name in (*new, *outdated):
        if (destination / name).exists() and not is_ours(name):
            cure = f". To refresh the data under an edited report, use {option('data_only', True)}"
            raise _not_ours(destination / name, cure * (has_report and not data_only))
        refuse_read_only(destination / name)
    if data_only:
        changed = (name for name in new if new[name] != old.get(name))
        refresh.check(staged, destination, (n for n in changed if (destination / n).exists()))
    record = {"format_version": FORMAT_VERSION, **about, "files": old | new if data_only else new}
    (staged / RECORD).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
    private = [*record["files"], RECORD] if "played" in about else []
    keep_private(staged, private)
    if not destination.exists():
        staged.rename(destination)
        return
    _swap(staged, destination, [*new, RECORD], outdated)
    keep_private(destination, private)


def keep_private(root: Path, names: list[str]) -> None:
    """Close these files and their folders to other accounts, but no folder that holds more."""
    named = (root / path for name in map(Path, names) for path in (name, *name.parents))
    paths = {path for path in named if path.resolve().is_relative_to(root)}
    for path in paths:
        with contextlib.suppress(FileNotFoundError, PermissionError):  # A memory stick has no mode.
            if path.is_file() or paths.issuperset(path.iterdir()):
                path.chmod(path.stat().st_mode & 0o700)


def _swap(staged: Path, destination: Path, arriving: Iterable[str], leaving: Iterable[str]) -> None:
    """Rename file by file, so that the user's own files never move; undo it all on any failure."""
    aside = staged.with_name("replaced")
    moves = [(destination / name, aside / name) for name in leaving]
    for name in arriving:
        moves += [(destination / name, aside / name)] * (destination / name).exists()
        moves += [(staged / name, destination / name)]
    done = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            done.append((source.rename(target), source))
    except BaseException:
        for moved, origin in reversed(done):
            moved.rename(origin)
        raise
    for source, _ in moves:  # Power BI takes an empty page folder for a broken page.
        if source.is_relative_to(destination) and not source.is_relative_to(staged.parent):
            with contextlib.suppress(OSError):
                for parent in source.relative_to(destination).parents[:-1]:
                    (destination / parent).rmdir()
