"""From a user's files, folders, globs and zips to batches of hands' texts: File, Line and Text."""

import glob
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

import polars as pl

from pokertables.errors import PokerError, user_path
from pokertables.files.encoding import decoded
from pokertables.parallel import CORES
from pokertables.played.sites import SITES

MOST_HAND_CHARACTERS = 2**16
MOST_UNZIPPED_BYTES = 2**32

THREADS = min(max(CORES, 2), 4)
BATCH_CHARACTERS = 48_000_000 // THREADS
"""Each thread holds a batch, so this bounds a load's memory. Larger batches are quicker."""

_BLOCK_CHARACTERS = 2**20
_START = "(?m)" + "|".join(site.start for site in SITES)
_LOOKS_LIKE_HANDS = re.compile("(?i)(small|big) ?blind")
_TEXT_SUFFIXES = (".txt", ".log")
# Of these, zipfile unpacks a little at a time, and no more than a member declares.
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# What zipfile raises for a member that is damaged or encrypted.
_UNREADABLE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError)

Batch = tuple[pl.DataFrame, float]
"""Texts, and roughly how many of the files' bytes they account for."""
Block = tuple[str, int, str]
"""Whole hands: their file, the number of their first line, and their text."""


@dataclass
class Histories:
    """The files to read, and afterwards what became of them."""

    files: list[Path]
    names: Mapping[Path, str] = field(default_factory=dict)
    """For a file that is to be known by something other than its path."""
    read: int = 0
    passed_over: int = 0
    not_read: list[str] = field(default_factory=list)
    """For each, a sentence that says why."""

    @classmethod
    def at(cls, paths: Iterable[object], names: Mapping[Path, str] | None = None) -> "Histories":
        files = dict.fromkeys(file for path in paths for file in _files_at(path))
        return cls(list(files), {user_path(p).absolute(): n for p, n in (names or {}).items()})

    @property
    def size(self) -> int:
        return sum(map(_size, self.files))

    def batches(self) -> Generator[Batch, None, None]:
        """Each of about BATCH_CHARACTERS."""
        waiting: list[Block] = []
        characters, share = 0, 0.0
        for block, bytes_a_character in self._blocks():
            waiting.append(block)
            characters += len(block[2])
            share += len(block[2]) * bytes_a_character
            if characters >= BATCH_CHARACTERS:
                yield _texts(waiting), share
                waiting, characters, share = [], 0, 0.0
        if waiting:
            yield _texts(waiting), share

    def _blocks(self) -> Iterator[tuple[Block, float]]:
        for file in self.files:
            with ExitStack() as stack:
                members = self._members(file, stack)
                packing = _size(file) / (sum(length for _, _, length in members) or 1)
                for name, opener, _ in members:
                    yield from ((block, packing) for block in self._blocks_of(name, opener))

    def _members(
        self, file: Path, stack: ExitStack
    ) -> list[tuple[str, Callable[[], IO[bytes]], int]]:
        """The file itself, or those in a zip, which are read where they are."""
        name = self.names.get(file, str(file)).encode(errors="replace").decode()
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

    def _blocks_of(self, name: str, opener: Callable[[], IO[bytes]]) -> Iterator[Block]:
        if Path(name).name.startswith("._"):  # A Mac's notes on the file beside it.
            self.passed_over += 1
            return
        if name.lower().endswith(".zip"):
            self.not_read.append(f"{name} is a zip within a zip: unzip the outer one first")
            return
        has_hands = False
        try:
            with opener() as stream:
                for line, text in _cut_between_hands(decoded(stream, name, has_option=False)):
                    if not (has_hands := has_hands or bool(re.search(_START, text))):
                        self._note_no_hands(name, text)
                        return
                    yield name, line, text
            self.read += 1
        except PokerError as error:
            if has_hands or name.lower().endswith(_TEXT_SUFFIXES):
                self.not_read.append(str(error))
            else:
                self.passed_over += 1
        except _UNREADABLE as error:
            self.not_read.append(f"cannot read {name}: {getattr(error, 'strerror', None) or error}")

    def _note_no_hands(self, name: str, text: str) -> None:
        if _LOOKS_LIKE_HANDS.search(text):
            sites = " or ".join(site.name for site in SITES)
            self.not_read.append(f"{name} was not read: no hand in it begins as {sites} hands do")
        else:
            self.passed_over += 1


def _files_at(given: object) -> list[Path]:
    path = user_path(given)
    matches = glob.iglob(str(path), recursive=True)  # noqa: PTH207  It may be absolute.
    found = [path] if path.exists() else sorted(map(Path, matches))
    if not found or given == "":
        raise PokerError(f"there is no file or folder {given}")
    return [file.absolute() for each in found for file in _files_under(each)]


def _files_under(path: Path) -> list[Path]:
    """A folder that cannot be listed stands among them, to be reported as not read."""
    if not path.is_dir():
        return [path]
    refused: list[OSError] = []
    found = [
        Path(at, name) for at, _, names in os.walk(path, onerror=refused.append) for name in names
    ]
    return sorted([*filter(Path.is_file, found), *(Path(error.filename) for error in refused)])


def _size(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0


def _cut_between_hands(pieces: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Blocks of bounded size, each with the number of its first line."""
    line, text = 1, ""
    try:
        for piece in pieces:
            if len(text := text + piece) > _BLOCK_CHARACTERS:
                cut = _place_to_cut(text)
                yield line, text[:cut]
                line, text = line + text.count("\n", 0, cut), text[cut:]
    except PokerError:  # A file that is still being written may end within a character.
        yield from [(line, text)] if text else []
        raise
    yield line, text


def _place_to_cut(text: str) -> int:
    tail = len(text) - MOST_HAND_CHARACTERS
    if start := re.compile(_START).search(text, tail):
        return start.start()
    return max(text.rfind("\n") + 1, tail)  # The last hand is too long however it is cut.


def _texts(blocks: list[Block]) -> pl.DataFrame:
    text, lines = pl.col("Text"), pl.col("Text").str.count_matches("\n", literal=True)
    marked = text.str.replace_all("\0", "", literal=True).str.replace_all(_START, "\0$0")
    return (
        pl.LazyFrame(blocks, {"File": pl.String, "Line": pl.Int64, "Text": pl.String}, orient="row")
        .with_row_index("Block")
        .with_columns(marked.str.split("\0"))
        .explode("Text")
        .with_columns(Lines=lines.cast(pl.Int64))
        .with_columns(
            Line=pl.col("Line") + pl.col("Lines").cum_sum().over("Block") - pl.col("Lines")
        )
        # What comes before a file's first hand matters only if it is the end of another.
        .filter(~pl.col("Block").is_first_distinct() | text.str.contains(r"\*\*\* \pL"))
        .select("File", "Line", text.str.strip_chars_end().str.head(MOST_HAND_CHARACTERS + 1))
        .collect(engine="in-memory")
    )
