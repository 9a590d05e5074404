"""Lay out rows whose cells are text already: as a table for people, or as a JSON list."""

import re
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# A longer cell sticks out of its column, so that it does not lengthen every other row.
_MOST_WIDTH = 120


class Column(NamedTuple):
    name: str
    cells: list[str]
    is_numeric: bool


def table(batches: Iterable[list[Column]]) -> Iterator[bytes]:
    """Aligned columns, with nothing cut. Not by tabulate, which is slow and cannot stream."""
    widths: list[int] = []
    for columns in batches:
        if not columns:
            return
        if [column.name for column in columns] == ["explain_key", "explain_value"]:
            yield "\n".join(columns[1].cells).encode()  # DuckDB has drawn the plan already.
            return
        is_first = not widths
        cells = [_harmless([column.name] * is_first + column.cells) for column in columns]
        needed = [min(max(map(len, each), default=0), _MOST_WIDTH) for each in cells]
        widths = list(map(max, needed, widths or needed))
        line = "  ".join(
            f"%{width if column.is_numeric else -width}s"
            for column, width in zip(columns, widths, strict=True)
        )
        lines = list(map(str.rstrip, map(line.__mod__, zip(*cells, strict=True)), repeat(" ")))
        if is_first:
            lines.insert(1, "  ".join("-" * width for width in widths))
        yield "\n".join([*lines, ""]).encode()


def _harmless(cells: list[str]) -> list[str]:
    """Blank out control characters, with which users' text could steer the terminal."""
    return cells if "".join(cells).isprintable() else list(map(_CONTROL.sub, repeat(" "), cells))


def json_list(batches: Iterable[bytes]) -> Iterator[bytes]:
    """Join batches of JSON lines into one list, without holding them all."""
    opening = b"[\n"
    for lines in filter(None, batches):
        yield opening + lines[:-1].replace(b"\n", b",\n")
        opening = b",\n"
    yield b"[]\n" if opening == b"[\n" else b"\n]\n"
