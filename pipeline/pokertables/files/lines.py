"""Pieces of text as numbered lines."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import polars as pl

from pokertables.errors import PokerError

LONGEST_LINE = 1_000_000
COMMENT = r"(?:#(?:$|[^\d\t;|,N]|N[^/])|//|```)"
"""How a comment or a Markdown fence starts. Not #12, an id; #, a heading; or Excel's #N/A."""


@dataclass(frozen=True)
class Block:
    """Whole lines, which end at LF, CRLF or CR alone."""

    text: str
    first: int
    """The first one's number, from 1."""
    is_last: bool

    @cached_property
    def lines(self) -> pl.Series:
        """With their endings."""
        whole = pl.Series([self.text])
        if self.count == self.text.count("\n"):
            return whole.str.split("\n", inclusive=True).explode().head(self.count)
        return whole.str.extract_all("[^\r\n]*(?:\r\n|\r|\n)").explode()

    @cached_property
    def count(self) -> int:
        return _count_lines(self.text)

    def after(self, lines: int) -> "Block":
        return Block("".join(self.lines[lines:]), self.first + lines, self.is_last)


def blocks(pieces: Iterable[str], name: str) -> Iterator[Block]:
    carried, first = "", 1
    for piece, following in pairwise(chain(filter(None, pieces), [""])):
        text = carried + piece
        if not following:  # DOS ends a file with Ctrl-Z.
            text = text.rstrip("\x1a").removesuffix("\n") + "\n"
        _check_line_lengths(text, name, first)
        # A CR at the very end may be the first half of a CRLF.
        end = text.rfind("\n") + 1
        end = max(end, text.rfind("\r", end, len(text) - 1) + 1)
        block, carried = Block(text[:end], first, not following), text[end:]
        if block.text:
            yield block
        first += block.count


def _count_lines(text: str) -> int:
    return text.count("\n") + ("\r" in text and text.count("\r") - text.count("\r\n"))


def _check_line_lengths(text: str, name: str, first: int) -> None:
    start = 0
    while len(text) - start > LONGEST_LINE:
        window = (start, start + LONGEST_LINE + 1)
        end = max(text.rfind("\n", *window), text.rfind("\r", *window))
        if end < 0:
            raise PokerError(
                f"{name}, line {first + _count_lines(text[:start])}: "
                f"longer than the limit of {LONGEST_LINE:,} characters a line"
            )
        start = end + 1
