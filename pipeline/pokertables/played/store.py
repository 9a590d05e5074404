"""The folder of played hands, which changes whole or not at all.

    tables/manifest.json        the format's version, the code that made the tables, and each file
    tables/<Table>/*.parquet    a table's rows, each exactly once, in parts that never change

A change is drafted beside tables/, with links to the parts that it keeps, and takes its place.
"""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs
import polars as pl

from pokertables.cards.deck import STANDARD
from pokertables.errors import (
    PokerError,
    as_os_error,
    in_callers_terms,
    option,
    user_path,
    writing_to,
)
from pokertables.models import catalog
from pokertables.played.schema import BY_HAND, STATS, TEXTS
from pokertables.warehouse import engine, runner, sqlfiles
from pokertables.warehouse.fingerprint import fingerprint, source_hash
from pokertables.warehouse.folder import Dir, Folder
from pokertables.warehouse.table import Table

FORMAT_VERSION = 1

_MANIFEST = "manifest.json"
_SMALL_PART_BYTES = 2**19
_OWNER_ONLY = 0o700


@dataclass(frozen=True)
class Parts:
    """A folder of tables. The parts of one name, one in each table, hold the same hands."""

    path: Path

    def names(self) -> list[str]:
        return [file.name for file in self.files(TEXTS)]

    def files(self, table: Table) -> list[Path]:
        return sorted((self.path / table.name).glob("part-*.parquet"))

    def file(self, table: Table, name: str) -> Path:
        return self.path / table.name / name

    def scan(self, table: Table, names: Iterable[str] | None = None) -> pl.LazyFrame:
        files = self.files(table) if names is None else [self.file(table, n) for n in names]
        if not files:
            return table.schema.to_frame(eager=False)
        return pl.scan_parquet(files, glob=False, hive_partitioning=False)

    def query(self, table: Table) -> str:
        """SQL for the table's rows, which stays right after later loads."""
        return f"select * from {engine.parquet_scan(self.path / table.name, 'part-*.parquet')}"

    def row_count(self, table: Table) -> int:
        return int(self.scan(table).select(pl.len()).collect().item())

    def sizes(self) -> dict[str, int]:
        files = (file for table in (*BY_HAND, STATS) for file in self.files(table))
        return {file.relative_to(self.path).as_posix(): file.stat().st_size for file in files}


class Draft(Parts):
    """The tables to be. Its files may be links to the store's, so none is written over."""

    def __init__(self, path: Path, last_part: int) -> None:
        super().__init__(path)
        self._last_part = last_part

    def new_name(self) -> str:
        self._last_part += 1
        return f"part-{self._last_part:06}.parquet"

    def keep(self, stored: Parts) -> None:
        for table in BY_HAND:
            for file in stored.files(table):
                try:
                    self.file(table, file.name).hardlink_to(file)
                except OSError:  # Memory sticks have no links.
                    shutil.copyfile(file, self.file(table, file.name))

    def rewrite(self, names: list[str], without: Iterable[str] = ()) -> str:
        """Put one new part in place of these, less the hands with those keys."""
        name, is_gone = self.new_name(), pl.col("HandKey").is_in(list(without))
        for table in BY_HAND:
            with as_os_error(pl.exceptions.ComputeError):
                self.scan(table, names).filter(~is_gone).sink_parquet(self.file(table, name))
            for old in names:
                self.file(table, old).unlink()
        return name

    def join_small_parts(self) -> None:
        """So that a load every minute does not leave a file for every minute."""
        small = [file.name for file in self.files(TEXTS) if file.stat().st_size < _SMALL_PART_BYTES]
        if len(small) > 1:
            self.rewrite(small)


def refuse_writing_among_hands(path: Path) -> None:
    """In any store's tables: it could replace the only copy of a hand, and a load would drop it."""
    real = path.resolve()
    for folder in (real, *real.parents):
        if (folder / TEXTS.name).is_dir() and (folder / _MANIFEST).is_file():
            raise PokerError(f"{path} is in a store of played hands: choose another place")


@dataclass(frozen=True)
class Store:
    path: Path

    @classmethod
    def find(cls, played: Dir = None) -> "Store":
        """`played`, else POKERTABLES_PLAYED, else the user's data folder: never a cache."""
        if named := played or os.environ.get("POKERTABLES_PLAYED"):
            return cls(user_path(named).absolute())
        return cls(platformdirs.user_data_path("pokertables", appauthor=False) / "played")

    @property
    def tables(self) -> Parts:
        return Parts(self.path / "tables")

    @property
    def work(self) -> Path:
        return self.path / ".pokertables-work"

    @property
    def _previous(self) -> Path:
        return self.work / "previous"

    def has_hands(self) -> bool:
        if self._previous.exists() and not self.tables.path.exists():
            with self.locked():  # It waits for a commit, or undoes a killed one.
                pass
        return self.tables.path.exists()

    def open(self, folder: Folder) -> Parts:
        """The tables, remade first if they are stale. `folder` has the exact tables for that."""
        if not self.has_hands():
            raise PokerError(self.nothing_loaded)
        if not self.is_fresh():
            from pokertables.played.loading import remake  # Slow to import, for every query.

            remake(self, folder)
        return self.tables

    @property
    def nothing_loaded(self) -> str:
        command = in_callers_terms(command="pokertables load", python="pokertables.load")
        return f"no hands are loaded in {self.path}. Add some with {command}"

    def is_fresh(self) -> bool:
        """Whether the tables are whole, and what today's code would make of the texts."""
        manifest, sizes = self._manifest(), self.tables.sizes()
        for name, size in manifest["files"].items():
            if name.startswith(f"{TEXTS.name}/") and sizes.get(name) != size:
                raise PokerError(
                    f"{self.tables.path / name} is missing or damaged. Restore it from a backup, "
                    f"or load your histories into another folder with {option('played')}"
                )
        return bool(manifest["made_by"] == _code_hash() and manifest["files"] == sizes)

    def _manifest(self) -> dict[str, Any]:
        try:
            manifest = json.loads((self.tables.path / _MANIFEST).read_bytes())
            if (version := manifest["format_version"]) <= FORMAT_VERSION:
                return {"made_by": manifest["made_by"], "files": dict(manifest["files"])}
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise PokerError(
                f"{self.tables.path} is not a store of played hands, or its {_MANIFEST} cannot be "
                f"read. Restore that from a backup, or choose another folder with "
                f"{option('played')}. A store keeps its hands' texts in {TEXTS.name}"
            ) from error
        raise PokerError(
            f"{self.path} was written by a newer pokertables (format version {version}). "
            f"Upgrade, or choose another folder with {option('played')}"
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """No other load runs within this block, and nothing is left of one that was killed."""
        with writing_to(self.path):
            self.path.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
            if not any(self.path.iterdir()):  # A folder that holds other things keeps its mode.
                self.path.chmod(_OWNER_ONLY)
            self.work.mkdir(_OWNER_ONLY, exist_ok=True)
            with runner.locked(self.work, "load"):
                try:
                    self._tidy()
                    yield
                finally:
                    self._tidy()

    def _tidy(self) -> None:
        if self._previous.exists() and not self.tables.path.exists():
            self._previous.rename(self.tables.path)
        for folder in filter(Path.is_dir, self.work.iterdir()):
            shutil.rmtree(folder, ignore_errors=True)

    def draft(self) -> Draft:
        """An empty one, under the lock. No part's name is used twice, so no reader's cache lies."""
        files = self.tables.sizes()
        last_part = max((int(Path(name).stem.removeprefix("part-")) for name in files), default=0)
        draft = Draft(self.work / "draft", last_part)
        draft.path.mkdir(_OWNER_ONLY)
        for table in (*BY_HAND, STATS):
            (draft.path / table.name).mkdir(_OWNER_ONLY)
        return draft

    def commit(self, draft: Draft) -> None:
        """The last rename is the commit. Before it, `_tidy` puts back the tables as they were."""
        manifest = {
            "format_version": FORMAT_VERSION,
            "made_by": _code_hash(),
            "files": draft.sizes(),
        }
        (draft.path / _MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
        for path in [*draft.path.rglob("*"), draft.path]:
            _make_durable(path)
        if self.tables.path.exists():
            self.tables.path.rename(self._previous)
        draft.path.rename(self.tables.path)
        _make_durable(self.path)


def _make_durable(path: Path) -> None:
    """So that a power cut cannot outrun the rename. A file also becomes its owner's alone."""
    if path.is_dir():
        with suppress(OSError):  # Windows cannot open a folder.
            descriptor = os.open(path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
    elif path.stat().st_nlink == 1:
        path.chmod(0o600)
        with path.open("r+b") as file:
            os.fsync(file.fileno())


@cache
def _code_hash() -> str:
    """Of all that decides the tables' rows: our own code, and that of the exact tables."""
    own = source_hash(Path(__file__).parent, sqlfiles.ROOT / "models" / "played")
    return own[:32] + fingerprint(catalog.TABLES["FlopHands"], STANDARD)
