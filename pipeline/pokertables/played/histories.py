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
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import IO, NamedTuple

import polars as pl

from pokertables.errors import PokerError, user_path
from pokertables.files.encoding import decoded
from pokertables.parallel import CORES
from pokertables.played import formats, texts
from pokertables.played.formats.format import Format
from pokertables.played.schema import STORED, TEXTS
from pokertables.played.store import PART, Store, is_whole

MOST_HAND_CHARACTERS = 2**16
MOST_UNZIPPED_BYTES = 2**32
MOST_MAIL_BYTES = 2**26

THREADS = min(max(CORES, 2), 4)
BATCH_CHARACTERS = 48_000_000 // THREADS
"""Each thread holds a batch, so this bounds a load's memory. Larger batches are quicker."""

_BLOCK_CHARACTERS = 2**23
"""A file up to this size is read whole, so its hands can tell its format about each other."""
_LOOKS_LIKE_HANDS = re.compile("(?i)(small|big) ?blind")
_IS_QUOTED_PRINTABLE = re.compile(rb"(?im)^Content-Transfer-Encoding: *quoted-printable")
_TEXT_SUFFIXES = (".txt", ".log", ".gz")
# Of these, zipfile unpacks a little at a time, and no more than a member declares.
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# What zipfile and gzip raise for a file that is damaged or encrypted.
_UNREADABLE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError)

Batch = tuple[pl.DataFrame, float]
"""Texts, and roughly how many of the files' bytes they account for."""


class _Block(NamedTuple):
    """Whole hands of one file."""

    File: str
    Line: int
    Text: str
    Head: str
    format: Format | None
    """If the whole file is of one."""
    start: str


@dataclass
class Histories:
    """The files to read, and afterwards what became of them."""

    files: list[Path]
    names: Mapping[Path, str] = field(default_factory=dict)
    """For a file that is to be known by something other than its path."""
    zone: str | None = None
    read: int = 0
    passed_over: int = 0
    not_read: list[str] = field(default_factory=list)
    """For each, a sentence that says why."""

    @classmethod
    def at(
        cls,
        paths: Iterable[object],
        names: Mapping[Path, str] | None = None,
        zone: str | None = None,
        apart_from: Store | None = None,
    ) -> "Histories":
        files = dict.fromkeys(file for path in paths for file in _files_at(path, apart_from))
        return cls(
            list(files), {user_path(p).absolute(): n for p, n in (names or {}).items()}, zone
        )

    @property
    def size(self) -> int:
        return sum(map(_size, self.files))

    def batches(self) -> Generator[Batch, None, None]:
        """Each of about BATCH_CHARACTERS."""
        waiting: list[_Block] = []
        characters, share = 0, 0.0
        for block, bytes_a_character in self._blocks():
            if isinstance(block, pl.DataFrame):
                yield (
                    self._in_zone(block),
                    int(block["Text"].str.len_bytes().sum()) * bytes_a_character,
                )
                continue
            waiting.append(block)
            characters += len(block.Text)
            share += len(block.Text) * bytes_a_character
            if characters >= BATCH_CHARACTERS:
                yield self._in_zone(_texts(waiting)), share
                waiting, characters, share = [], 0, 0.0
        if waiting:
            yield self._in_zone(_texts(waiting)), share

    def _in_zone(self, found: pl.DataFrame) -> pl.DataFrame:
        given = {"Zone": pl.lit(self.zone), "ZoneFrom": pl.lit("option")} if self.zone else {}
        return found.with_columns(**given)

    def _blocks(self) -> Iterator[tuple[_Block | pl.DataFrame, float]]:
        for file in self.files:
            name = self.names.get(file, str(file)).encode(errors="replace").decode()
            if name.endswith(".parquet"):
                yield from ((rows, 0.2) for rows in self._stored_texts(file, name))
                continue
            with ExitStack() as stack:
                members = self._members(file, name, stack)
                packing = _size(file) / (sum(length for _, _, length in members) or 1)
                for name, opener, _ in members:
                    yield from ((block, packing) for block in self._blocks_of(name, opener))

    def _stored_texts(self, file: Path, name: str) -> Iterator[pl.DataFrame]:
        """Those in a part of another store, or in the file that `unload` left."""
        try:
            if (
                not {"File", "Line", "Text", "HandKey"}
                <= pl.read_parquet_schema(file.open("rb")).keys()
            ):
                self.passed_over += 1
                return
            if PART.fullmatch(file.name) and not is_whole(file):
                raise OSError("it is damaged")
            stored = texts.read(file).drop_nulls("Text").with_columns(Via=pl.lit(name))
        except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            self.not_read.append(f"cannot read {name}: {error}")
            return
        self.read += 1
        batch = pl.col("Text").str.len_bytes().cast(pl.Int64).cum_sum() // BATCH_CHARACTERS
        yield from (rows for _, rows in stored.group_by(batch.alias("Batch"), maintain_order=True))

    def _members(
        self, file: Path, name: str, stack: ExitStack
    ) -> list[tuple[str, Callable[[], IO[bytes]], int]]:
        """The file itself, or those in a zip, which are read where they are."""
        if not name.lower().endswith(".zip"):
            return [(name, lambda: file.open("rb"), _size(file))]
        try:
            archive = stack.enter_context(zipfile.ZipFile(file))
        except (*_UNREADABLE, ValueError) as error:
            self.not_read.append(f"{name} cannot be opened as a zip: {error}")
            return []
        members = [member for member in archive.infolist() if not member.is_dir()]
        if any(member.compress_type not in _PACKINGS for member in members):
            self.not_read.append(f"{name} is packed in an unusual way: unzip it first")
            return []
        if sum(member.file_size for member in members) > MOST_UNZIPPED_BYTES:
            limit = f"the limit of {MOST_UNZIPPED_BYTES >> 30} GiB"
            self.not_read.append(f"{name} unpacks to more than {limit}: unzip it first")
            return []
        return [(f"{name}/{m.filename}", partial(archive.open, m), m.file_size) for m in members]

    def _blocks_of(self, name: str, opener: Callable[[], IO[bytes]]) -> Iterator[_Block]:
        if Path(name).name.startswith("._"):  # A Mac's notes on the file beside it.
            self.passed_over += 1
            return
        if name.lower().endswith((".zip", ".zip.gz", ".tar.gz", ".tgz", ".tar", ".7z", ".rar")):
            self.not_read.append(f"{name} is a zip within a zip, or another archive: unpack it")
            return
        has_hands = False
        try:
            with opener() as stream:
                pieces = decoded(_unpacked(stream, name), name, has_option=False)
                for block in _cut_between_hands(name, pieces):
                    if not (has_hands := bool(block.start)):
                        self._note_no_hands(name, block.Text)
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

    def _note_no_hands(self, name: str, text: str) -> None:
        head = text[: 16 * formats.HEAD_CHARACTERS]
        if known := [site for site, mark in formats.NOT_READ.items() if re.search(mark, head)]:
            self.not_read.append(f"{name} was not read: it is {known[0]}")
        elif _LOOKS_LIKE_HANDS.search(head):
            self.not_read.append(
                f"{name} was not read: it may hold hands, in a format unknown to us"
            )
        else:
            self.passed_over += 1


def _files_at(given: object, own: Store | None) -> list[Path]:
    path = user_path(given)
    matches = glob.iglob(str(path), recursive=True)  # noqa: PTH207  It may be absolute.
    found = [path] if path.exists() else sorted(map(Path, matches))
    if not found or given == "":
        raise PokerError(f"there is no file or folder {given}")
    return [file.absolute() for each in found for file in _files_under(each, own, set())]


def _files_under(path: Path, own: Store | None, seen: set[Path]) -> list[Path]:
    """Through links too. A folder that cannot be listed is among them, to be reported as not read.

    Of a store's own files, only another store's texts count.
    """
    if not path.is_dir():
        return [path]
    if (real := path.resolve()) in seen:
        return []
    seen.add(real)
    found, store = [], Store(path)
    if (store.tables / TEXTS.name).is_dir():
        ours = [store.tables / table.name for table in STORED]
        seen.update(
            f.resolve() for f in [*ours, store.reading, store.work, store.damaged, store.unloaded]
        )
        manifest = store.manifest()
        names = manifest.files if manifest else store.parts_found()
        if not own or own.path.resolve() != real:
            found = [store.tables / name for name in names if name.startswith(f"{TEXTS.name}/")]
    try:
        with os.scandir(path) as listed:
            entries = sorted(Path(e) for e in listed if e.is_dir() or e.is_file() or e.is_symlink())
    except OSError:
        return [path]
    return found + [file for entry in entries for file in _files_under(entry, own, seen)]


def _size(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0


def _unpacked(stream: IO[bytes], name: str) -> IO[bytes]:
    """The bytes within a gzipped file, or within a mail."""
    packed: IO[bytes] = stream
    if name.lower().endswith(".gz"):
        packed = gzip.GzipFile(fileobj=stream)  # type: ignore[assignment]
    is_mail = _IS_QUOTED_PRINTABLE.search(packed.read(4 * formats.HEAD_CHARACTERS))
    packed.seek(0)
    if not is_mail:
        return packed
    if len(mail := packed.read(MOST_MAIL_BYTES + 1)) > MOST_MAIL_BYTES:
        raise OSError(f"it is a mail over the limit of {MOST_MAIL_BYTES >> 20} MiB")
    return io.BytesIO(quopri.decodestring(mail))


def _cut_between_hands(name: str, pieces: Iterable[str]) -> Iterator[_Block]:
    """Blocks of bounded size. If the file is of no format, the first has no `start`."""
    block: _Block | None = None
    line, text, total = 1, "", 0

    def cut_at(end: int) -> _Block:
        return (block or _first_block(name, text))._replace(Line=line, Text=text[:end])

    try:
        for piece in pieces:
            if (total := total + len(piece)) > MOST_UNZIPPED_BYTES and name.lower().endswith(".gz"):
                raise OSError(
                    f"it unpacks to more than the limit of {MOST_UNZIPPED_BYTES >> 30} GiB"
                )
            if len(text := text + piece) > _BLOCK_CHARACTERS:
                block = cut_at(0)
                yield cut_at(cut := _place_to_cut(text, block.start))
                line, text = line + text.count("\n", 0, cut), text[cut:]
    except (PokerError, EOFError):  # A file that is still being written may end anywhere.
        yield from [cut_at(len(text))] if text else []
        raise
    yield cut_at(len(text))


def _first_block(name: str, text: str) -> _Block:
    block = _Block(name, 1, "", text[: formats.HEAD_CHARACTERS], None, "")
    if text.startswith(texts.FACTS):
        return block._replace(format=_WITH_FACTS, start=_WITH_FACTS.start)
    if format := formats.recognised(text):
        start = format.start if format.mark else formats.PLAIN_START
        return block._replace(format=format if format.mark else None, start=start)
    return block


def _place_to_cut(text: str, start: str) -> int:
    tail = len(text) - MOST_HAND_CHARACTERS
    if found := re.compile(start).search(text, tail):
        return found.start()
    return max(text.rfind("\n") + 1, tail)  # The last hand is too long however it is cut.


def _texts(blocks: list[_Block]) -> pl.DataFrame:
    found = []
    for start, own in groupby(sorted(blocks, key=lambda b: b.start), lambda block: block.start):
        format = (alike := list(own))[0].format
        pieces = _pieces(alike, start)
        if format is None:
            # What comes before a file's first hand matters only if it is the end of another.
            is_an_end = pl.col("Text").str.contains(r"\*\*\* [A-Z -]+ \*\*\*")
            rows = pieces.filter(pl.col("IsStart") | is_an_end)
        else:
            pieces = pieces.with_columns(Format=pl.lit(format.name))
            rows = format.gather(pieces) if format.gather else pieces.filter("IsStart")
        text = pl.col("Text").str.strip_chars_end()
        is_long = text.str.len_bytes() > MOST_HAND_CHARACTERS
        if rows.select(is_long.any()).item():
            text = text.str.head(MOST_HAND_CHARACTERS + 1)
        rows = texts.in_schema(rows.with_columns(text))
        found.append(
            rows.with_columns(pl.col("Format").fill_null(format and format.name))
            if format
            else rows
        )
    return pl.concat(found)


def _pieces(blocks: list[_Block], start: str) -> pl.DataFrame:
    """The blocks, cut wherever a text starts."""
    text, lines = pl.col("Text"), pl.col("Text").str.count_matches("\n", literal=True)
    marked = text.str.replace_all("\0", "", literal=True).str.replace_all(start, "\0$0")
    columns = {"File": pl.String, "Line": pl.Int64, "Text": pl.String, "Head": pl.String}
    return (
        pl.DataFrame([block[:4] for block in blocks], columns, orient="row")
        .with_row_index("Block")
        .with_columns(marked.str.split("\0"))
        .explode("Text")
        .with_columns(Lines=lines.cast(pl.Int64), IsStart=~pl.col("Block").is_first_distinct())
        .with_columns(
            Line=pl.col("Line") + pl.col("Lines").cum_sum().over("Block") - pl.col("Lines")
        )
        .select(*columns, "IsStart")
    )


def _with_facts(pieces: pl.DataFrame) -> pl.DataFrame:
    """The texts in a file that `hands` wrote, each with what its first line says of it."""
    rows = pieces.filter("IsStart").with_columns(pl.col("Text").str.splitn("\n", 2))
    facts = pl.col("Text").struct[0].str.strip_prefix(texts.FACTS)
    return rows.with_columns(
        *(
            facts.str.json_path_match(f"$.{name}").alias(name)
            for name in ("Format", "Context", "Zone")
        ),
        Line=pl.col("Line") + 1,
        Text=pl.col("Text").struct[1].fill_null(""),
    ).with_columns(ZoneFrom=pl.when(pl.col("Zone").is_not_null()).then(pl.lit("name")))


_WITH_FACTS = Format("with facts", f"(?m)^{texts.FACTS}", pl.lit(None), gather=_with_facts)
