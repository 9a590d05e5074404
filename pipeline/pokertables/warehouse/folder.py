"""A deck's folder of tables, and the manifest that vouches for them."""

import json
import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pokertables.atomic import replacing
from pokertables.cards.deck import STANDARD, Deck
from pokertables.errors import PokerError, option, user_path
from pokertables.warehouse.fingerprint import fingerprint
from pokertables.warehouse.table import Table

if TYPE_CHECKING:  # Polars is slow to import, and SQL over fresh tables does not need it.
    import polars as pl

FORMAT_VERSION = 1
MANIFEST = "pokertables.manifest.json"
MARK = "pokertables"
"""The parquet metadata key by which we know our own files when the manifest is lost."""

# A larger file's checksum is read again only when its times of change differ.
_ALWAYS_CHECKED_BYTES = 16 * 2**20
_CHECKED = ".pokertables-checked"

Dir = str | os.PathLike[str] | None
Entry = dict[str, Any]


@dataclass(frozen=True)
class Folder:
    path: Path
    deck: Deck

    @classmethod
    def find(cls, dir: Dir = None, deck: Deck | None = None, *, building: bool = False) -> "Folder":
        """`dir`, else POKERTABLES_DIR, else ./output if it holds a build, else the user's cache."""
        deck = STANDARD if deck is None else deck
        if not isinstance(deck, Deck):
            raise PokerError(f"deck must be a pokertables.Deck, not {deck!r}")
        output = Path("output")
        if named := dir or os.environ.get("POKERTABLES_DIR"):
            root = user_path(named)
        elif building or (output / MANIFEST).exists() or any(output.glob(f"*/{MANIFEST}")):
            root = output
        else:
            import platformdirs  # Slow to import, for a small query.

            root = platformdirs.user_cache_path("pokertables", appauthor=False)
        return cls(root.absolute() if deck == STANDARD else root.absolute() / deck.name, deck)

    @property
    def root(self) -> Path:
        """The folder that all decks share."""
        return self.path if self.deck == STANDARD else self.path.parent

    def file(self, table: Table) -> Path:
        return self.path / f"{table.name}.parquet"

    def contains(self, path: Path) -> bool:
        """Whether a file would lie anywhere under our root, or beside another folder's tables."""
        real = path.resolve()
        return real.is_relative_to(self.root.resolve()) or real.with_name(MANIFEST).exists()

    def entries(self) -> dict[str, Entry]:
        """What the manifest says of each table. A missing or damaged one vouches for none."""
        try:
            manifest = json.loads((self.path / MANIFEST).read_bytes())
            if (version := manifest["format_version"]) > FORMAT_VERSION:
                raise PokerError(
                    f"{self.path} was built by a newer pokertables (format version {version}). "
                    f"Upgrade, or choose another folder with {option('dir')}"
                )
            deck = manifest["deck"]
            entries = {name: dict(entry) for name, entry in manifest["tables"].items()}
        except PokerError:
            raise
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return {}
        if deck != asdict(self.deck):
            raise PokerError(
                f"{self.path} holds the tables of another deck. "
                f"Give {option('dir')} the folder above it, and choose that deck"
            )
        return entries

    def holds(self, table: Table) -> bool:
        """Whether the table was built here, by today's code or not, and has not been deleted."""
        return table.name in self.entries() and self.file(table).exists()

    def is_fresh(self, table: Table) -> bool:
        """Whether the file is whole, and what today's code would build."""
        return not self.stale_among([table])

    def stale_among(self, tables: Iterable[Table]) -> list[Table]:
        entries = self.entries()
        return [table for table in tables if not self._vouches(entries.get(table.name), table)]

    def _vouches(self, entry: Entry | None, table: Table) -> bool:
        if not entry or entry.get("fingerprint") != fingerprint(table, self.deck):
            return False
        try:
            size, *times = stamp = _stamp(self.file(table))
            proof = self.path / _CHECKED / "-".join(map(str, [entry.get("crc32"), *stamp]))
            is_large = size > _ALWAYS_CHECKED_BYTES
            if is_large and (stamp == entry.get("stamp") or proof.exists()):
                return True
            is_whole = _checksum(self.file(table), size, *times) == entry.get("crc32")
        except OSError:
            return False
        if is_whole and is_large:  # It was copied here. Spare the next process from reading it.
            with suppress(OSError):
                proof.parent.mkdir(exist_ok=True)
                proof.touch()
        return is_whole

    def row_count(self, table: Table) -> int:
        return int(self.entries()[table.name]["rows"])

    def check_replaceable(self, table: Table) -> None:
        path = self.file(table)
        if path.is_dir() or (
            path.exists() and table.name not in self.entries() and not _ours(path)
        ):
            raise PokerError(
                f"{path} is in the way, and pokertables did not write it. "
                f"Move it, or choose another folder with {option('dir')}"
            )

    def publish(self, staged: dict[Table, Path]) -> None:
        """Move audited files into place. Until the manifest follows, they count as stale."""
        entries = self.entries()
        for table, written in staged.items():
            with written.open("r+b") as file:
                os.fsync(file.fileno())  # So that a power cut cannot outrun the rename.
            path = written.replace(self.file(table))
            stamp = _stamp(path)
            entries[table.name] = {
                "fingerprint": fingerprint(table, self.deck),
                "rows": row_count(path),
                "crc32": _checksum(path, *stamp),
                "stamp": stamp,
            }
        manifest = {"format_version": FORMAT_VERSION, "deck": asdict(self.deck), "tables": entries}
        with replacing(self.path / MANIFEST) as path:
            path.write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def scan(files: Path | list[Path]) -> "pl.LazyFrame":
    import polars as pl

    return pl.scan_parquet(files, glob=False, hive_partitioning=False)


def row_count(files: Path | list[Path]) -> int:
    import polars as pl

    return int(scan(files).select(pl.len()).collect().item()) if files else 0


def _stamp(path: Path) -> list[int]:
    stat = path.stat()
    return [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]


def checksum(path: Path) -> int:
    found = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            found = zlib.crc32(block, found)
    return found


@lru_cache(maxsize=256)
def _checksum(path: Path, *_stamp: int) -> int:
    """A process reads a file again only if its stamp has changed."""
    return checksum(path)


def _ours(path: Path) -> bool:
    import polars as pl

    try:
        with path.open("rb") as file:
            return MARK in pl.read_parquet_metadata(file)
    except (OSError, pl.exceptions.PolarsError):
        return False
