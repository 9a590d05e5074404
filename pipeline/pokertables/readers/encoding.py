"""Text as people's programs save it: UTF-8, UTF-16 or UTF-32 with or without a BOM, or Windows'."""

import codecs
from pathlib import Path

from pokertables.errors import PokerError

WINDOWS = "cp1252"
_MOST_BYTES_OF_SMALL_FILE = 2**22
_BOMS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def encoding_of(start: bytes) -> str:
    """The Unicode encoding that a file's first bytes point to."""
    for bom, name in _BOMS:
        if start.startswith(bom):
            return name
    pairs = start[:2000]
    even, odd = pairs[0::2].count(0), pairs[1::2].count(0)
    if max(even, odd) > len(pairs) // 8 > min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8-sig"


def decode(data: bytes) -> str:
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        text = data.decode(WINDOWS, errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """A small file, such as a query or a game."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES_OF_SMALL_FILE + 1)
    except OSError as error:
        raise PokerError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > _MOST_BYTES_OF_SMALL_FILE:
        raise PokerError(f"{path} is over the limit of {_MOST_BYTES_OF_SMALL_FILE >> 20} MiB")
    return decode(data)
