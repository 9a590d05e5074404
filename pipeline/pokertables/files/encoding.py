"""Bytes as text. chardet tells Unicode's encodings and Windows-1252 apart."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from pokertables.errors import PokerError, option
from pokertables.progress import say

BLOCK_BYTES = 2**21
_MOST_BYTES_OF_SMALL_FILE = 2**22
_A_GLANCE = 4096
_WINDOWS = "cp1252"
_ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _WINDOWS]


def _encoding_of(data: bytes) -> str:
    import chardet  # Slow to import, and most text is ASCII.

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"]
    return codecs.lookup(found or "utf-8").name


def decoded(
    stream: IO[bytes], name: str, encoding: str | None, *, has_option: bool = True
) -> Iterator[str]:
    """Piece by piece. The first piece that is not plain ASCII tells the encoding, however late."""
    decoder, lines_before = _decoder(encoding or "ascii"), 0
    cure = "Save it as UTF-8" + f", or name its {option('encoding')}" * has_option
    while True:
        data = stream.read(BLOCK_BYTES)
        if not encoding and (not data.isascii() or _is_full_of_nuls(data[:_A_GLANCE].decode())):
            data += stream.readline(BLOCK_BYTES)  # So as not to end within a character.
            decoder = _decoder(encoding := _encoding_of(data.rstrip(b"\x1a")))
            if encoding == _WINDOWS and has_option:
                other = f"{option('encoding')} names another"
                say(f"{name} is not UTF-8: reading it as Windows-1252 ({other}).")
        try:
            text = decoder.decode(data, final=not data)
        except UnicodeError as error:
            line = lines_before + data[: getattr(error, "start", 0)].count(b"\n") + 1
            raise PokerError(f"{name} is not {encoding} text, at line {line}. {cure}") from error
        if _is_full_of_nuls(text[:_A_GLANCE]):
            raise PokerError(f"{name} is not {encoding} text, parquet or a workbook. {cure}")
        if not data:
            return
        lines_before += text.count("\n")
        yield text.replace("\ufeff", "")  # Files that were joined keep their BOMs.


def _is_full_of_nuls(text: str) -> bool:
    """As UTF-16 is when read as anything else, or what is no text at all."""
    return 50 * text.rstrip("\0").count("\0") > len(text)


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        b"\0\0\0\0".decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise PokerError(f"{encoding!r} is not a text encoding: try utf-8 or cp1252") from error
    return codecs.getincrementaldecoder(encoding)()


def decode(data: bytes, name: str = "standard input") -> str:
    text = "".join(decoded(io.BytesIO(data), name, None, has_option=False))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """A small file, such as a query or a game."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES_OF_SMALL_FILE + 1)
    except OSError as error:
        raise PokerError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > _MOST_BYTES_OF_SMALL_FILE:
        raise PokerError(f"{path} is over the limit of {_MOST_BYTES_OF_SMALL_FILE >> 20} MiB")
    return decode(data, str(path))
