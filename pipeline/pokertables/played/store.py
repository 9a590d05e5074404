"""The folder of played hands: which files are its own, whether they are whole, how they change.

    tables/<Table>/part-<number>-<checksum>.parquet   rows; parts of one number share their hands
    tables/manifest.json    which of those files are the store now; replacing it is the commit
    tables/.reading/        a link to each, by which we read, so that a reader outlasts a load

A part never changes, and its name proves it whole. So the manifest can be made again, like every
table, from the texts. Nothing here imports Polars, since every query starts by opening the store.
"""

import errno
import glob
import json
import os
import re
import shutil
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from pokertables.errors import PokerError, in_callers_terms, option, user_path, writing_to
from pokertables.played.schema import STORED, TEXTS
from pokertables.warehouse import sqlfiles
from pokertables.warehouse.fingerprint import BUILD_SOURCE, source_hash
from pokertables.warehouse.folder import Dir, checksum, scan
from pokertables.warehouse.macros import literal
from pokertables.warehouse.table import Table

if TYPE_CHECKING:
    import polars as pl

FORMAT_VERSION = 2
OWNER_ONLY = 0o700
PART = re.compile(r"(?:part|unloaded)-(?P<number>[0-9]{6,})(?:-(?P<sum>[0-9a-f]{8}))?\.parquet")
"""How we name a file of rows. Format version 1 had no checksums."""

_MANIFEST = "manifest.json"
_DAY = 24 * 60 * 60
_BYTES_ALWAYS_CHECKED = 2**23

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

    def script_query(self, table: Table) -> tuple[str, str]:
        """Write SQL for a saved script: a statement that finds the parts then, and the query."""
        manifest = literal(glob.escape(str(self.store.tables / _MANIFEST)))
        folder, variable = literal(glob.escape(f"{self.root}/")), f"_pokertables_{table.name}"
        return (
            f"set variable {variable} = (select [{folder} || f for f in files if "
            f"f like '{table.name}/%'] from read_json({manifest}, hive_partitioning = false))",
            f"select * from read_parquet(getvariable('{variable}'), hive_partitioning = false)",
        )


def sealed_name(file: Path) -> str:
    """The name under which a finished file can be proved whole."""
    return f"{file.stem.rpartition('.')[2]}-{checksum(file):08x}.parquet"


def is_whole(file: Path) -> bool:
    """Whether a file is there, and has the checksum in its name, if that has one."""
    name = PART.fullmatch(file.name)
    try:
        return (name and name["sum"]) in (f"{checksum(file):08x}", None)
    except OSError as error:
        if isinstance(error, FileNotFoundError) or error.errno == errno.EIO:
            return False
        raise PokerError(f"cannot read {file}: {error.strerror}") from error


def refuse_writing_among_hands(path: Path) -> None:
    """Refuse a path in any store's tables, where it could replace the only copy of a hand."""
    real = path.resolve()
    for folder in (real, *real.parents):
        if (folder / TEXTS.name).is_dir() and (folder / _MANIFEST).is_file():
            raise PokerError(f"{path} is in a store of played hands: choose another place")


@dataclass(unsafe_hash=True)
class Store:
    path: Path

    @classmethod
    def find(cls, played: Dir = None) -> "Store":
        """Choose the store: `played`, else POKERTABLES_PLAYED, else the user's data folder."""
        if named := played or os.environ.get("POKERTABLES_PLAYED"):
            return cls(user_path(named).absolute())
        return cls(platformdirs.user_data_path("pokertables", appauthor=False) / "played")

    def __post_init__(self) -> None:
        self.tables = self.path / "tables"
        self.reading = self.tables / ".reading"
        self.work = self.path / ".pokertables-work"
        self.damaged = self.path / "damaged"
        self.unloaded = self.path / "unloaded"
        self._old_commit = self.work / "previous"  # Where a kill left format version 1's tables.

    @property
    def nothing_loaded(self) -> str:
        command = in_callers_terms(command="pokertables load", python="pokertables.load")
        return f"no hands are loaded in {self.path}. Add some with {command}"

    def exists(self) -> bool:
        return os.path.isdir(self.tables / TEXTS.name) or bool(self.parts_found())  # noqa: PTH112

    def has_hands(self) -> bool:
        try:
            return bool(self.names()) or (self._old_commit.exists() and not self.tables.exists())
        except PokerError:  # Whatever asks for the hands is told why not.
            return True

    def names(self) -> list[str]:
        """List the files that are the store now."""
        return manifest.files if (manifest := self.manifest()) else self.parts_found()

    def parts_found(self) -> list[str]:
        """The files that are named as we name ours, whatever the manifest says."""
        found = ((t, n) for t in STORED for n in glob.glob("part-*", root_dir=self.tables / t.name))  # noqa: PTH207
        return sorted(f"{table.name}/{name}" for table, name in found if PART.fullmatch(name))

    def manifest(self) -> Manifest | None:
        """Read the manifest. There is none if it is missing, damaged or of format version 1."""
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

    def _write_manifest(self, manifest: Manifest) -> None:
        try:
            write_durably(self.tables / _MANIFEST, manifest.text.encode())
        except PermissionError:  # On Windows, while it is open. A torn one is made again.
            (self.tables / _MANIFEST).write_text(manifest.text, "utf-8")

    def snapshot(self) -> Snapshot | None:
        """The tables, if they are whole and what today's code would make of the texts."""
        manifest = self.manifest()
        if not manifest or manifest.made_by != code_hash() or self.broken(manifest.files):
            return None
        with suppress(OSError):  # A store that cannot be written is read where it is.
            self._link(self.broken(manifest.files, self.reading))
            return Snapshot(self, self.reading, manifest.files)
        return Snapshot(self, self.tables, manifest.files)

    def broken(self, names: Iterable[str], root: Path | None = None) -> list[str]:
        """List those of these parts that are missing or damaged.

        A large store's file is read again only if it has been touched, or not yet today.
        """
        root, record, known = root or self.tables, self.reading / "checked", set[str]()
        today, states = str(int(time.time() // _DAY)), {n: _state(f"{root}/{n}") for n in names}
        if is_large := sum(size for size, *_ in states.values()) > _BYTES_ALWAYS_CHECKED:
            with suppress(OSError, ValueError):
                known = {line for line in record.read_text().split("\n") if line.startswith(today)}
        lines = {name: f"{today} {name} {state}" for name, state in states.items()}
        unknown = [name for name, line in lines.items() if line not in known]
        broken = [name for name in unknown if not is_whole(root / name)]
        if is_large and unknown != broken:
            known |= {lines[name] for name in unknown if name not in broken}
            with suppress(OSError):
                write_durably(record, "\n".join(known).encode())
        return broken

    def _link(self, names: Iterable[str]) -> None:
        for name in names:
            self.reading.mkdir(OWNER_ONLY, exist_ok=True)
            with _replacing(self.reading / name) as spare:
                try:
                    spare.hardlink_to(self.tables / name)
                except OSError:  # Memory sticks have no links.
                    shutil.copy(self.tables / name, spare)

    def _refuse_unless_ours(self) -> None:
        if self.manifest() or self.exists() or self._old_commit.exists():
            return
        choose = f"Choose another folder with {option('played')}"
        for outer in {*self.path.parents, *self.path.resolve().parents}:
            if Store(outer).exists():
                raise PokerError(f"{self.path} is inside the store in {outer}. {choose}")
        if any(self.tables.glob("[!.]*")):
            raise PokerError(f"{self.tables} is not a store of played hands. {choose}")

    @contextmanager
    def locked(self, *, wait: bool = True) -> Iterator[None]:
        """Keep all other changes out within this block. Unless it may `wait`, it may raise."""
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

    def commit(self, files: Mapping[Path, Table], held: list[str]) -> None:
        """Under the lock, let these files, drafted or its own, take the place of those it `held`.

        The drafted ones move in under names that the manifest disowns, until it is replaced.
        """
        kept = [f"{t.name}/{f.name}" for f, t in files.items() if self.work not in f.parents]
        new = {f: f"{t.name}/{sealed_name(f)}" for f, t in files.items() if self.work in f.parents}
        before = self.manifest() or Manifest(files=held)
        self._write_manifest(replace(before, leftovers=[*before.leftovers, *new.values()]))
        for file, name in new.items():
            (self.tables / name).parent.mkdir(OWNER_ONLY, exist_ok=True)
            make_durable(Path(shutil.move(file, self.tables / name)))
        for folder in {self.tables, *(self.tables / table.name for table in files.values())}:
            make_durable(folder)
        self._link(new.values())
        names = sorted([*kept, *new.values()])
        if broken := self.broken(names):  # Which also spares the next query the checking.
            raise OSError(f"{broken[0]} was damaged during the change")
        spent = sorted({*held, *before.leftovers} - {*names})
        self._write_manifest(Manifest(code_hash(), names, spent))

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
                self._write_manifest(replace(manifest, leftovers=left))
        for link in {*self.reading.glob("*/part-*")} - {self.reading / n for n in manifest.files}:
            with suppress(OSError):
                if PART.fullmatch(link.name) and link.stat().st_mtime < time.time() - _DAY:
                    link.unlink()


def _state(file: str) -> tuple[int, ...]:
    try:
        found = os.stat(file)  # noqa: PTH116  Every query asks this of every part.
    except OSError:
        return (0,)
    return found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which then takes the place of a file of ours. It takes no lock."""
    path.parent.mkdir(OWNER_ONLY, exist_ok=True)
    spare = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        yield spare
        spare.replace(path)
    finally:
        spare.unlink(missing_ok=True)


def write_durably(path: Path, data: bytes) -> None:
    with _replacing(path) as spare:
        spare.write_bytes(data)
        make_durable(spare)
    make_durable(path.parent)


def make_durable(path: Path) -> None:
    """Flush a file or a folder to disk, ahead of a commit. A file becomes its owner's alone."""
    if path.is_file():
        path.chmod(0o600)
        with path.open("r+b") as file:
            os.fsync(file.fileno())
        return
    with suppress(OSError), ExitStack() as stack:  # Windows cannot open a folder.
        stack.callback(os.close, descriptor := os.open(path, os.O_RDONLY))
        os.fsync(descriptor)


@cache
def code_hash() -> str:
    """Hash all that decides the tables' rows: our own code, and that of the exact tables."""
    exact = [sqlfiles.PACKAGE / name for name in BUILD_SOURCE]
    sql = [sqlfiles.ROOT / "models", sqlfiles.ROOT / "macros"]
    return source_hash(Path(__file__).parent, *exact, *sql)[:32]
