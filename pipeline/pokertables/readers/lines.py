"""Pieces of text as numbered lines."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

import polars as pl

from pokertables.errors import PokerError

LONGEST_LINE = 1_000_000
COMMENT = r"(?:#(?:$|[^\d\t;|,N]|N[^/])|//)"
"""How a comment line starts. #12 is an id, # alone a heading, and #N/A an empty cell."""


@dataclass(frozen=True)
class Block:
    lines: pl.Series
    """With their endings."""
    first: int
    """The first one's number, from 1."""
    is_last: bool


def blocks(pieces: Iterable[str], name: str) -> Iterator[Block]:
    """Whole lines, which end at LF, CRLF or CR alone."""
    carried, first = "", 1
    for piece, following in pairwise(chain(filter(None, pieces), [None])):
        text = carried + (piece or "")
        if not following:  # DOS ends a file with Ctrl-Z.
            text = text.rstrip("\x1a").removesuffix("\n") + "\n"
        lines = _split(text)
        too_long = lines.str.len_bytes().gt(LONGEST_LINE).arg_true()
        for place in too_long.filter(lines[too_long].str.len_chars() > LONGEST_LINE + 1):
            raise PokerError(
                f"{name}, line {first + place}: longer than the limit of {LONGEST_LINE:,} "
                "characters a line"
            )
        # A CR at the very end may be the first half of a CRLF.
        carried, lines = ("", lines) if text.endswith("\n") else (lines[-1], lines[:-1])
        if len(lines):
            yield Block(lines, first, not following)
        first += len(lines)


def _split(text: str) -> pl.Series:
    whole = pl.Series([text])
    if "\r" in text and whole.str.contains("\r[^\n]").item():
        return whole.str.extract_all("[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+").explode()
    return whole.str.split("\n", inclusive=True).explode()
