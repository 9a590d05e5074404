"""A stream of bytes as blocks of whole lines of text."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from pokertables.errors import PokerError
from pokertables.progress import say
from pokertables.readers.encoding import WINDOWS, encoding_of

LONGEST_LINE = 1_000_000
_BLOCK_BYTES = 4 * 2**20


def split_lines(text: str) -> list[str]:
    """At LF, CRLF and CR alone, keeping the endings."""
    return io.StringIO(text, newline="").readlines()


def count_lines(text: str) -> int:
    return text.count("\n") + ("\r" in text and text.count("\r") - text.count("\r\n"))


def blocks(stream: IO[bytes], name: str, encoding: str | None) -> Iterator[str]:
    """Each block ends at the end of a line."""
    carried, lines_before = "", 0
    for text, is_followed in with_next(filter(None, _decoded(stream, name, encoding))):
        text = carried + text
        if not is_followed:  # DOS ends a file with Ctrl-Z.
            text = text.rstrip("\x1a").removesuffix("\n") + "\n"
        _check_line_lengths(text, name, lines_before)
        # A CR at the very end may be the first half of a CRLF.
        end = max(text.rfind("\n"), text.rfind("\r", 0, len(text) - 1)) + 1
        block, carried = text[:end], text[end:]
        if block:
            lines_before += count_lines(block)
            yield block


def with_next(blocks: Iterator[str]) -> Iterator[tuple[str, bool]]:
    """Each block, and whether another follows."""
    block = next(blocks, None)
    while block is not None:
        following = next(blocks, None)
        yield block, following is not None
        block = following


def _check_line_lengths(text: str, name: str, lines_before: int) -> None:
    start = 0
    while len(text) - start > LONGEST_LINE:
        window = (start, start + LONGEST_LINE + 1)
        end = max(text.rfind("\n", *window), text.rfind("\r", *window))
        if end < 0:
            line = lines_before + count_lines(text[:start]) + 1
            raise PokerError(
                f"{name}, line {line}: longer than the limit of {LONGEST_LINE:,} characters a line"
            )
        start = end + 1


def _decoded(stream: IO[bytes], name: str, chosen: str | None) -> Iterator[str]:
    data = stream.read(_BLOCK_BYTES)
    encoding = chosen or encoding_of(data)
    try:
        b"\0\0\0\0".decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise PokerError(f"{encoding!r} is not a text encoding: try utf-8 or cp1252") from error
    decoder = codecs.getincrementaldecoder(encoding)()
    may_be_windows, lines_before = not chosen and encoding == "utf-8-sig", 0
    while True:
        held = decoder.getstate()[0]
        try:
            text = decoder.decode(data, final=not data)
        except UnicodeError as error:
            start = getattr(error, "start", 0)
            if not (may_be_windows and (held + data)[:start].isascii()):
                line = lines_before + data[:start].count(b"\n") + 1
                raise PokerError(
                    f"{name}, line {line}: not {encoding.removesuffix('-sig')} text. "
                    "Save the file as UTF-8, or name its --encoding"
                ) from error
            say(f"{name} is not UTF-8: reading it as Windows-1252 (--encoding names another).")
            encoding, may_be_windows, data = WINDOWS, False, held + data
            decoder = codecs.getincrementaldecoder(WINDOWS)()
            continue
        if re.search("\0[^\0]", text[:4096]):
            raise PokerError(f"{name} is not text, parquet or a workbook")
        may_be_windows = may_be_windows and text.isascii()
        lines_before += text.count("\n")
        yield text.replace("\ufeff", "")  # Files that were joined keep their BOMs.
        if not data:
            return
        data = stream.read(_BLOCK_BYTES)
