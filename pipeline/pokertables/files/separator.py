"""What separates a text file's cells. CleverCSV decides, once it is told what belongs to cards."""

import re
from collections.abc import Sequence

from pokertables.files.columns.card_like import CARD

WHOLE_LINE = "\x1f"
"""The separator of a file with one column."""

_MARKS = "\t;|,: "
_CARDS = "♠"
_HEADING = r'(?<![^\t;|,:"])(?i:[cdhs])\d(?![^\t;|,:"])'
"""Such as c2 or h2."""
_PACKED = rf"(?:(?!{_HEADING}){CARD}\ufe0f?)+|\?\?"
# Cards in brackets or with spaces between them are one cell, and so is a run of numbers.
_CELL_OF_CARDS = (
    rf"\[[^\[\]]*\]|(?<!\w)(?:{_PACKED})(?:[ -]+(?:{_PACKED}))*(?!\w)|\d+(?: +\d+){{4,}}"
)
_JOINED = re.compile(rf"{_CARDS}(?:[{_MARKS}]{_CARDS})+")


def separator_of(lines: Sequence[str]) -> str:
    masked = [re.sub(_CELL_OF_CARDS, _CARDS, line.strip(" \r\n")[:2000]) for line in lines]
    masked = [re.sub(r" *([\t;|,:]) *", r"\1", line) for line in masked]
    rows = [line for line in masked if _CARDS in line] or masked
    table = masked[max(masked.index(rows[0]) - 1, 0) :]  # With its header, but not its titles.
    marks = _candidates(table, rows)
    if len(marks) == 1:
        return marks[0]
    import clevercsv  # It takes longer to import than a small file takes to score.

    dialect = clevercsv.Sniffer().sniff("\n".join(table).replace(_CARDS, "cards"), marks)
    return str(dialect.delimiter if dialect else "") or WHOLE_LINE


def _candidates(table: list[str], rows: list[str]) -> list[str]:
    """Marks in most rows. One that only ever joins cards counts if every line has as many."""
    apart = "\n".join(_JOINED.sub(_CARDS, line) for line in table)
    common = [mark for mark in _MARKS if 2 * sum(mark in row for row in rows) >= len(rows)]
    headed = [mark for mark in _MARKS[:4] if mark in table[0] and _CARDS not in table[0]]
    even = [mark for mark in common if len({row.count(mark) for row in table}) == 1]
    return (
        [mark for mark in common if mark in headed]
        or [mark for mark in common if mark in apart]
        or headed
        or even[:1]
        or [WHOLE_LINE]
    )
