"""Decode users' text. chardet tells Unicode's encodings and Windows-1252 apart."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from pokertables.errors import PokerError, option
from pokertables.progress import say

BLOCK_BYTES = 2**21
_MOST_BYTES_OF_SMALL_FILE = 2**22
_STEP_BYTES = 2**12
_WINDOWS = "cp1252"
_BOM = "\ufeff"
_ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _WINDOWS]


def decoded(
    stream: IO[bytes], name: str, encoding: str | None = None, *, has_option: bool = True
) -> Iterator[str]:
    """Decode a stream piece by piece, with every line end as LF.

    Plain ASCII says nothing of the encoding, so the first other piece tells it, however late.
    """
    decoder, lines_before = _decoder(encoding or "ascii"), 0
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    cure = "Save it as UTF-8" + f", or name its {option('encoding')}" * has_option
    while True:
        data = stream.read(BLOCK_BYTES)
        if not encoding and (not data.isascii() or b"\0" in data):
            data += stream.readline(BLOCK_BYTES)  # So as not to end within a character.
            decoder = _decoder(encoding := _encoding_of(data))
            if encoding == _WINDOWS and has_option:
                other = f"{option('encoding')} names another"
                say(f"{name} is not UTF-8: reading it as Windows-1252 ({other}).")
        try:
            text = line_ends.decode(decoder.decode(data, not data), final=len(data) < BLOCK_BYTES)
        except UnicodeError as error:
            line = lines_before + data[: getattr(error, "start", 0)].count(b"\n") + 1
            raise PokerError(f"{name} is not {encoding} text, at line {line}. {cure}") from error
        lines_before += text.count("\n") if len(data) >= BLOCK_BYTES else 0  # Else it is the last.
        yield text.replace(_BOM, "") if _BOM in text else text  # Joined files keep their BOMs.
        if not data:
            return


def decode(data: bytes, name: str = "standard input") -> str:
    return "".join(decoded(io.BytesIO(data), name, has_option=False))


def read_text(path: Path) -> str:
    """Read a small file, such as a query or a game."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES_OF_SMALL_FILE + 1)
    except OSError as error:
        raise PokerError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > _MOST_BYTES_OF_SMALL_FILE:
        raise PokerError(f"{path} is over the limit of {_MOST_BYTES_OF_SMALL_FILE >> 20} MiB")
    return decode(data, str(path))


def _encoding_of(data: bytes) -> str:
    """Tell the encoding from the bytes around the first one that is not plain ASCII."""
    import chardet  # Slow to import, and most text is ASCII.

    starts = range(0, len(data), _STEP_BYTES)
    odd = (start for start in starts if not data[start : start + _STEP_BYTES].isascii())
    start = next(odd, data.find(b"\0") // _STEP_BYTES * _STEP_BYTES)
    text = data[start : start + 2 * _STEP_BYTES].rstrip(b"\x1a")  # DOS ends a file with Ctrl-Z.
    found = chardet.detect(text, include_encodings=_ENCODINGS)["encoding"]
    return codecs.lookup(found or "utf-8").name


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        b"\0\0\0\0".decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise PokerError(f"{encoding!r} is not a text encoding: try utf-8 or cp1252") from error
    return codecs.getincrementaldecoder(encoding)()
