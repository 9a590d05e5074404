"""The folder of played hands: where it is, which files are its own, and whether they are whole.

    tables/<Table>/part-<number>-<checksum>.parquet   rows; parts of one number share their hands
    tables/manifest.json    which of those files are the store now; replacing it is the commit
    tables/.reading/        a link to each, by which we read, so that a reader outlasts a load

A part never changes, and its name proves it whole. So the manifest can be made again, like every
table, from the texts. Nothing here imports Polars, since every query starts by opening the store.
"""

import glob
import json
import os
import re
import shutil
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from pokertables.errors import PokerError, in_callers_terms, option, user_path, writing_to
from pokertables.played.schema import STORED, TEXTS
from pokertables.warehouse import sqlfiles
from pokertables.warehouse.fingerprint import BUILD_SOURCE, source_hash
from pokertables.warehouse.folder import Dir
from pokertables.warehouse.macros import literal
from pokertables.warehouse.table import Table

if TYPE_CHECKING:
    import polars as pl

FORMAT_VERSION = 2
OWNER_ONLY = 0o700
PART = re.compile(r"part-(?P<number>[0-9]{6,})(?:-(?P<checksum>[0-9a-f]{8}))?\.parquet")
"""Format version 1 had no checksums."""

_MANIFEST = "manifest.json"
_WORK = ".pokertables-work"
_DAY = 24 * 60 * 60
_BYTES_ALWAYS_CHECKED = 2**24

after_commit: list[Callable[["Store"], None]] = []
"""Each is told of a store that this process has just changed."""


@dataclass(frozen=True)
class Manifest:
    made_by: str = ""
    """A hash of the code that made the tables."""
    files: list[str] = field(default_factory=list)
    """Each as Table/name."""
    leftovers: list[str] = field(default_factory=list)
    """Files of ours that are no part of the store, to delete when nobody holds them open."""

    @property
    def text(self) -> str:
        body = {"format_version": FORMAT_VERSION, **asdict(self)}
        return json.dumps(body | {"checksum": zlib.crc32(json.dumps(body).encode())}, indent=2)


@dataclass(frozen=True)
class Snapshot:
    """The tables as they were at one commit. They stay readable for a day after the next."""

    store: "Store"
    root: Path
    names: list[str]

    def files(self, table: Table) -> list[Path]:
        return [self.root / name for name in self.names if name.startswith(f"{table.name}/")]

    def scan(self, table: Table) -> "pl.LazyFrame":
        return scan(self.files(table))

    def row_count(self, table: Table) -> int:
        return row_count(self.files(table))

    def query(self, table: Table) -> str:
        return query(self.files(table))

    def script_query(self, table: Table) -> tuple[str, str]:
        """For a script that is run later: a statement that finds the parts then, and the query."""
        manifest = literal(glob.escape(str(self.store.tables / _MANIFEST)))
        folder, variable = literal(glob.escape(f"{self.root}/")), f"_pokertables_{table.name}"
        return (
            f"set variable {variable} = (select [{folder} || f for f in files if "
            f"f like '{table.name}/%'] from read_json({manifest}, hive_partitioning = false))",
            f"select * from read_parquet(getvariable('{variable}'), hive_partitioning = false)",
        )


def scan(files: list[Path]) -> "pl.LazyFrame":
    import polars as pl

    return pl.scan_parquet(files, glob=False, hive_partitioning=False)


def row_count(files: list[Path]) -> int:
    import polars as pl

    return int(scan(files).select(pl.len()).collect().item()) if files else 0


def query(files: list[Path]) -> str:
    listed = literal([glob.escape(str(file)) for file in files])
    return f"select * from read_parquet({listed}, hive_partitioning = false)"


def checksum(file: Path) -> str:
    found = 0
    with file.open("rb") as stream:
        while block := stream.read(2**20):
            found = zlib.crc32(block, found)
    return f"{found:08x}"


def is_whole(file: Path) -> bool:
    """Whether a part is there, and has the checksum in its name."""
    name = PART.fullmatch(file.name)
    try:
        return name is not None and name["checksum"] in (checksum(file), None)
    except FileNotFoundError:
        return False


def _is_store(folder: Path) -> bool:
    return (folder / "tables" / TEXTS.name).is_dir()


def refuse_writing_among_hands(path: Path) -> None:
    """In any store's tables, it could replace the only copy of a hand."""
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
    def tables(self) -> Path:
        return self.path / "tables"

    @property
    def reading(self) -> Path:
        return self.tables / ".reading"

    @property
    def work(self) -> Path:
        return self.path / _WORK

    @property
    def damaged(self) -> Path:
        return self.path / "damaged"

    @property
    def unloaded(self) -> Path:
        return self.path / "unloaded"

    @property
    def nothing_loaded(self) -> str:
        command = in_callers_terms(command="pokertables load", python="pokertables.load")
        return f"no hands are loaded in {self.path}. Add some with {command}"

    def has_hands(self) -> bool:
        try:
            manifest = self.manifest()
        except PokerError:  # Whatever asks for the hands is told why not.
            return True
        return bool(manifest.files if manifest else self.parts_found() or self._old_commit.exists())

    def stamp(self) -> str:
        """It differs whenever the hands do."""
        manifest = self.manifest()
        return " ".join(manifest.files if manifest else self.parts_found())

    def parts_found(self) -> list[str]:
        """The files that are named as we name ours, whatever the manifest says."""
        found = (file for table in STORED for file in (self.tables / table.name).glob("part-*"))
        return sorted(f"{f.parent.name}/{f.name}" for f in found if PART.fullmatch(f.name))

    def manifest(self) -> Manifest | None:
        """None if it is missing, damaged or of format version 1: then the texts stand for it."""
        try:
            said = json.loads(text := (self.tables / _MANIFEST).read_text("utf-8"))
            if (version := said["format_version"]) <= FORMAT_VERSION:
                manifest = Manifest(said["made_by"], said["files"], said["leftovers"])
                return manifest if manifest.text == text else None
        except (FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError):
            return None
        except OSError as error:
            raise PokerError(f"cannot read the hands in {self.path}: {error.strerror}") from error
        raise PokerError(
            f"{self.path} was written by a newer pokertables (format version {version}). "
            f"Upgrade, or choose another folder with {option('played')}"
        )

    def write_manifest(self, manifest: Manifest) -> None:
        write_whole(self.tables / _MANIFEST, manifest.text, durable=True)

    def snapshot(self) -> Snapshot | None:
        """The tables, if they are whole and what today's code would make of the texts."""
        manifest = self.manifest()
        if not manifest or manifest.made_by != code_hash() or self.broken(manifest.files):
            return None
        is_linked = all(os.path.exists(f"{self.reading}/{name}") for name in manifest.files)  # noqa: PTH110
        return Snapshot(self, self.reading if is_linked else self.tables, manifest.files)

    def broken(self, names: list[str]) -> list[str]:
        """Those of these parts that are missing or damaged. The others are linked for reading.

        A large store's file is read again only if it has been touched, or not read for a day.
        """
        record, today = self.reading / "checked.json", int(time.time() // _DAY)
        try:
            checked = dict(json.loads(record.read_bytes()))
        except (OSError, ValueError, TypeError):
            checked = {}
        states = {name: self._state(name, today) for name in names}
        is_small = sum(state[0] for state in states.values()) <= _BYTES_ALWAYS_CHECKED
        touched = [name for name in names if states[name] != checked.get(name)]
        broken = [n for n in (names if is_small else touched) if not is_whole(self.tables / n)]
        if mended := [name for name in touched if name not in broken]:
            with suppress(OSError):  # A store that cannot be written is read where it is.
                self.link(mended)
                states |= {name: self._state(name, today) for name in mended}
                write_whole(
                    record, json.dumps({n: s for n, s in states.items() if n not in broken})
                )
        return broken

    def _state(self, name: str, day: int) -> list[int]:
        try:
            files = [os.stat(f"{root}/{name}") for root in (self.tables, self.reading)]  # noqa: PTH116
        except OSError:
            return [0]
        return [n for f in files for n in (f.st_size, f.st_mtime_ns, f.st_ctime_ns, f.st_ino, day)]

    def link(self, names: Iterable[str]) -> None:
        for name in names:
            file, link = self.tables / name, self.reading / name
            if link.exists() and (link.samefile(file) or is_whole(link)):
                continue
            for folder in (self.reading, link.parent):
                folder.mkdir(OWNER_ONLY, exist_ok=True)
            spare = link.with_suffix(f".{os.urandom(4).hex()}")
            try:
                spare.hardlink_to(file)
            except OSError:  # Memory sticks have no links.
                shutil.copy(file, spare)
            spare.replace(link)

    @property
    def _old_commit(self) -> Path:
        """Where format version 1 left the tables, if it was killed as it replaced them."""
        return self.work / "previous"

    def _refuse_unless_ours(self) -> None:
        if self.manifest() or _is_store(self.path) or self._old_commit.exists():
            return
        choose = f"Choose another folder with {option('played')}"
        for outer in {*self.path.parents, *self.path.resolve().parents}:
            if _is_store(outer):
                raise PokerError(f"{self.path} is inside the store in {outer}. {choose}")
        if any(self.tables.glob("[!.]*")):
            raise PokerError(f"{self.tables} is not a store of played hands. {choose}")

    @contextmanager
    def locked(self, *, wait: bool = True) -> Iterator[None]:
        """Nothing else changes the store within this block. Unless it may `wait`, it may raise."""
        from filelock import FileLock  # Slow to import, and a query needs no lock.

        from pokertables.warehouse import runner

        self._refuse_unless_ours()
        with writing_to(self.path):
            self.path.mkdir(OWNER_ONLY, parents=True, exist_ok=True)
            if not any(self.path.iterdir()):  # A folder that holds other things keeps its mode.
                self.path.chmod(OWNER_ONLY)
            self.work.mkdir(OWNER_ONLY, exist_ok=True)
            at_once = FileLock(self.work / ".pokertables.lock", blocking=False)
            with runner.locked(self.work, "load") if wait else at_once:
                if self._old_commit.exists() and not self.tables.exists():
                    self._old_commit.rename(self.tables)
                try:
                    self._tidy()
                    yield
                finally:
                    self._tidy()

    def _tidy(self) -> None:
        """Under the lock, delete what we wrote and no longer need. Windows may refuse for now."""
        for name in ("draft", "spill"):
            shutil.rmtree(self.work / name, ignore_errors=True)
        if not (manifest := self.manifest()):
            return
        for name in manifest.leftovers:
            with suppress(OSError):
                (self.tables / name).unlink()
            with suppress(OSError):
                os.utime(self.reading / name)  # Its day of grace begins.
        left = [name for name in manifest.leftovers if (self.tables / name).exists()]
        with suppress(OSError):
            if left != manifest.leftovers:
                self.write_manifest(Manifest(manifest.made_by, manifest.files, left))
        for link in {*self.reading.glob("*/part-*")} - {self.reading / n for n in manifest.files}:
            with suppress(OSError):
                if link.stat().st_mtime < time.time() - _DAY:
                    link.unlink()


def write_whole(path: Path, text: str, *, durable: bool = False) -> None:
    """Replace a small file of ours at once, for its owner alone."""
    spare = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        spare.touch(0o600)
        spare.write_text(text, "utf-8")
        if durable:
            make_durable(spare)
        try:
            spare.replace(path)
        except PermissionError:  # On Windows, while it is open. A torn one is made again.
            path.write_text(text, "utf-8")
    finally:
        spare.unlink(missing_ok=True)
    if durable:
        make_durable(path.parent)


def make_durable(path: Path) -> None:
    """So that a power cut cannot outrun a commit. A file also becomes its owner's alone."""
    if path.is_file():
        path.chmod(0o600)
        with path.open("r+b") as file:
            os.fsync(file.fileno())
        return
    with suppress(OSError):  # Windows cannot open a folder.
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@cache
def code_hash() -> str:
    """Of all that decides the tables' rows: our own code, and that of the exact tables."""
    exact = [sqlfiles.PACKAGE / name for name in BUILD_SOURCE]
    sql = [sqlfiles.ROOT / "models", sqlfiles.ROOT / "macros"]
    return source_hash(Path(__file__).parent, *exact, *sql)[:32]
