"""From a user's files, folders, globs, zips and stores to batches of hands' texts."""

import glob
import gzip
import io
import os
import quopri
import re
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import IO

import polars as pl

from pokertables.errors import PokerError, user_path
from pokertables.files.encoding import decoded
from pokertables.parallel import CORES
from pokertables.played import formats, splitting, texts
from pokertables.played.schema import STORED, TEXTS
from pokertables.played.splitting import Block
from pokertables.played.store import Store, is_whole
from pokertables.warehouse.folder import scan

MOST_UNZIPPED_BYTES = 2**32
MOST_MAIL_BYTES = 2**26

THREADS = min(max(CORES, 2), 4)
BATCH_CHARACTERS = 40_000_000 // THREADS
"""Each thread holds a batch, so this bounds a load's memory. Larger batches are quicker."""

_TYPICAL_HAND_CHARACTERS = 1000
_PAST_THE_LIMIT = f"unpacks to more than the limit of {MOST_UNZIPPED_BYTES >> 30} GiB"
_LOOKS_LIKE_HANDS = re.compile("(?i)(small|big) ?blind")
_IS_QUOTED_PRINTABLE = re.compile(rb"(?im)^Content-Transfer-Encoding: *quoted-printable")
_IS_PACKED = re.compile(rf"(?i)(\.(zip|zip\.gz|tar|tar\.gz|tgz|7z|rar)|/{TEXTS.name}/.*parquet)$")
_TEXT_SUFFIXES = (".txt", ".log", ".gz")
# Of these, zipfile unpacks a little at a time, and no more than a member declares.
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# What zipfile and gzip raise for a file that is damaged or encrypted.
_UNREADABLE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError)

Batch = tuple[pl.DataFrame, float]
"""Texts, and roughly how many of the files' bytes they account for."""


class Histories:
    """The files at some paths, and afterwards what became of each."""

    def __init__(
        self, paths: Iterable[object], names: Mapping[Path, str] = {}, own: Store | None = None
    ) -> None:
        """Find the files, less the `own` store's. `names` records some by another name."""
        self.read, self.passed_over = 0, 0
        self.not_read: list[str] = []  # For each, a sentence that says why.
        self._names = {user_path(path).absolute(): name for path, name in names.items()}
        self._own, self._unwanted = own, set[Path]()
        self.files: dict[Path, bool] = {}  # Whether each may hold hands for us.
        for given in paths:
            path, seen = user_path(given), set[Path]()
            matches = glob.iglob(os.path.expandvars(path), recursive=True)  # noqa: PTH207
            found = [path] if os.path.lexists(path) else sorted(map(Path, matches))
            if not found or given == "":
                raise PokerError(f"there is no file or folder {given}")
            for each in found:
                self._find(each.absolute(), seen, is_wanted=True)
        self.size = sum(file.stat().st_size for file in self.files if os.path.isfile(file))  # noqa: PTH113

    def _find(self, path: Path, seen: set[Path], *, is_wanted: bool) -> None:
        """List the files under a path, through links too. Of a store, only its texts are wanted."""
        if not os.path.isdir(path):  # noqa: PTH112  Path's own raises where it may not look.
            is_pipe = os.path.exists(path) and not path.is_file()  # noqa: PTH110  It could hang us.
            is_wanted = (is_wanted or path.suffix != ".parquet") and not is_pipe
            self.files[path] = self.files.get(path) or is_wanted
            return
        if (real := path.resolve()) in seen:
            return
        seen.add(real)
        try:
            entries = sorted(path.iterdir())
        except OSError:
            self.files[path] = True  # To be reported as not read.
            return
        if (store := Store(path.parent if path.name == "tables" else path)).exists():
            self._unwanted |= {store.tables / table.name for table in STORED}
            self._unwanted |= {store.reading, store.work, store.damaged, store.unloaded}
            if not self._own or self._own.tables.resolve() != store.tables.resolve():
                kept = (name for name in store.names() if name.startswith(TEXTS.name))
                self.files |= {store.tables / name: True for name in kept}
        for entry in entries:
            self._find(entry, seen, is_wanted=is_wanted and entry not in self._unwanted)

    def batches(self) -> Generator[Batch, None, None]:
        """Read the files into batches of texts, each of about BATCH_CHARACTERS."""
        waiting: list[Block] = []
        characters, share = 0, 0.0
        for file, is_wanted in self.files.items():
            name = recorded(self._names.get(file) or os.path.normpath(file))
            if not is_wanted:
                self.passed_over += 1
            elif name.endswith(".parquet"):
                yield from self._stored_texts(file, name)
            else:
                for block, bytes_a_character in self._blocks(file, name):
                    waiting.append(block)
                    share += len(block.Text) * bytes_a_character
                    characters += len(block.Text) // (block.format.bulk if block.format else 1)
                    if characters >= BATCH_CHARACTERS:
                        batch = splitting.split(waiting), share
                        waiting, characters, share = [], 0, 0.0  # Freed before the batch is worked.
                        yield batch
        if waiting:
            yield splitting.split(waiting), share

    def _stored_texts(self, file: Path, name: str) -> Iterator[Batch]:
        """Read the texts in a part of another store, or in a file that `unload` left."""
        try:
            if not is_whole(file):
                raise OSError("it is damaged or missing")
            stored = scan(file)
            if not {"File", "Line", "Text", "HandKey"} <= {*stored.collect_schema()}:
                self.passed_over += 1
                return
            count = stored.select(pl.len()).collect().item()
            via = str(Path(name).parent) if file.parent.name == TEXTS.name else name
            size = max(BATCH_CHARACTERS // _TYPICAL_HAND_CHARACTERS, 1)
            for at in range(0, count, size):
                rows = stored.slice(at, size).drop_nulls(["File", "Line", "Text"]).collect()
                share = file.stat().st_size * rows.height / count
                yield texts.expanded(rows).with_columns(Via=pl.lit(via)), share
            self.read += 1
        except (OSError, PokerError, *texts.UNREADABLE) as error:
            self.not_read.append(f"cannot read {name}: {str(error).splitlines()[0]}")

    def _blocks(self, file: Path, name: str) -> Iterator[tuple[Block, float]]:
        """Read a file, or those in a zip where they are, as blocks of whole hands."""
        if not name.lower().endswith(".zip"):
            yield from ((block, 1) for block in self._blocks_of(name, lambda: file.open("rb")))
            return
        try:
            archive = zipfile.ZipFile(file)
        except (*_UNREADABLE, ValueError) as error:
            self.not_read.append(f"{name} cannot be opened as a zip: {error}")
            return
        with archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            self.passed_over += not members
            if any(member.compress_type not in _PACKINGS for member in members):
                self.not_read.append(f"{name} is packed in an unusual way: unzip it first")
            elif (size := sum(member.file_size for member in members)) > MOST_UNZIPPED_BYTES:
                self.not_read.append(f"{name} {_PAST_THE_LIMIT}: unzip it first")
            else:
                packing = file.stat().st_size / (size or 1)
                for member in members:
                    own = self._blocks_of(
                        f"{name}/{member.filename}", partial(archive.open, member)
                    )
                    yield from ((block, packing) for block in own)

    def _blocks_of(self, name: str, opener: Callable[[], IO[bytes]]) -> Iterator[Block]:
        if Path(name).name.startswith("._"):  # A Mac's notes on the file beside it.
            self.passed_over += 1
            return
        if _IS_PACKED.search(name):
            self.not_read.append(f"{name} is within a zip, or is another archive: unpack it")
            return
        has_hands = False
        try:
            with opener() as stream:
                for block in splitting.blocks(name, _unpacked(stream, name)):
                    if not (has_hands := block.format is not None):
                        self._note_no_hands(name, block.Text[: 16 * formats.HEAD_CHARACTERS])
                        return
                    yield block
            self.read += 1
        except PokerError as error:
            if has_hands or name.lower().endswith(_TEXT_SUFFIXES):
                self.not_read.append(str(error))
            else:
                self.passed_over += 1
        except _UNREADABLE as error:
            self.not_read.append(f"cannot read {name}: {getattr(error, 'strerror', None) or error}")

    def _note_no_hands(self, name: str, head: str) -> None:
        known = [site for site, mark in formats.NOT_READ.items() if re.search(mark, head)]
        if known or _LOOKS_LIKE_HANDS.search(head):
            why = f"it is {known[0]}" if known else "it may hold hands, in a format unknown to us"
            self.not_read.append(f"{name} was not read: {why}")
        else:
            self.passed_over += 1


def recorded(name: str) -> str:
    """Spell a file's name as it is stored, though its bytes be no text."""
    return name.encode(errors="replace").decode()


def _unpacked(stream: IO[bytes], name: str) -> Iterator[str]:
    """The text of a file, piece by piece, though it be gzipped or a mail."""
    if is_gzipped := name.lower().endswith(".gz"):
        stream = gzip.GzipFile(fileobj=stream)  # type: ignore[assignment]
    is_mail = _IS_QUOTED_PRINTABLE.search(stream.read(4 * formats.HEAD_CHARACTERS))
    stream.seek(0)
    if is_mail:
        if len(mail := stream.read(MOST_MAIL_BYTES + 1)) > MOST_MAIL_BYTES:
            raise OSError(f"it is a mail over the limit of {MOST_MAIL_BYTES >> 20} MiB")
        stream = io.BytesIO(quopri.decodestring(mail))
    for piece in decoded(stream, name, has_option=False):
        if is_gzipped and stream.tell() > MOST_UNZIPPED_BYTES:
            raise OSError(f"it {_PAST_THE_LIMIT}")
        yield piece
