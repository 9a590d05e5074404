"""Read CSV and its kin, with Polars, a block at a time. Every cell stays the text that it was."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import polars as pl

from pokertables.errors import PokerError
from pokertables.files import header
from pokertables.files.clues import CARD, TWO_CARDS
from pokertables.files.header import COMMENT, Header
from pokertables.files.source import LONGEST_LINE, Batch, whole_lines

MOST_COLUMNS = 16_384
_MOST_EXTRA_CELLS = 200
_FIRST_LINES = 300
"""Those among which the header and the separator are sought."""

_MARKS = "\t;|,: "
_NO_MARK = "\x1f"
_QUOTED = '"[^"]*(?:""[^"]*)*"'
_PACKED = rf"(?:(?!(?<![^\t;|,:\n])(?i:[cdhs])\d(?![^\t;|,:\n])){CARD}\ufe0f?)+|\?\?"
_CELL_OF_CARDS = (
    rf"\[[^\[\]\n]*\]|(?<!\w)(?:{_PACKED})(?:[ -]+(?:{_PACKED}))*(?!\w)|\d+(?: +\d+){{4,}}"
)
"""Cards or their numbers, in brackets or with spaces between. A lone c2 is a heading."""


def read(pieces: Iterable[str], name: str) -> Iterator[Batch]:
    blocks = whole_lines(pieces, name)
    _, text = next(blocks, (1, "\n"))
    declared = re.match(r'(?i)\s*"?sep=([ -~\t])"?[,;\t]*\n', text)
    text = "\n" * declared[0].count("\n") + text[declared.end() :] if declared else text
    [opening] = re.findall(rf"\A(?:\n*[^\n]*\n){{1,{_FIRST_LINES}}}", text)
    separator = declared[1] if declared else _separator_of(opening)

    [(_, opening)] = _regular(iter([(1, opening)]), separator)
    lengths = _count_cells(opening, 1, separator, MOST_COLUMNS, name)
    grid, lines = _grid(opening, 1, separator, max(lengths, default=1))
    rows = [row[:length] for row, length in zip(grid.rows(), lengths, strict=True)]
    found = header.find(rows, name, lambda row: f"line {lines[row]}")
    start = [*lines, opening.count("\n") + 1][found.first_data_row]
    data = chain([(start, text.split("\n", start - 1)[-1])], blocks)
    for line, block in _regular(data, separator):
        yield _batch(block, line, separator, found, name)


def _separator_of(text: str) -> str:
    """The mark that parts the cards from the other cells.

    A general sniffer takes the commas in `1;Ah,Kh,Qh,Jh,Th` for it, and knows no colon or space.
    """
    text = re.sub(
        rf"(?<![^{_MARKS}\n]){_QUOTED}(?![^{_MARKS}\n])",
        lambda cell: "♠." if re.match(_CELL_OF_CARDS, cell[0][1:2000]) else "text",
        text,
    )
    text = re.sub(_CELL_OF_CARDS, "♠", "\n".join(line[:2000] for line in text.split("\n")))
    lines = [line.strip(" ") for line in re.sub(r" *([\t;|,:]) *", r"\1", text).split("\n")]
    lines = [
        line
        for line in lines
        if line.strip(_MARKS) and ("♠" in line or not re.match(COMMENT, line))
    ]
    rows = [line for line in lines if "♠" in line] or lines
    table = lines[max(lines.index(rows[0]) - 1, 0) :] if rows else [""]
    apart = [re.sub(rf"♠(?:[{_MARKS}]♠)+", "♠", row) for row in rows]

    def merit(mark: str) -> tuple[bool, ...]:
        def is_usual(marks: Iterator[bool]) -> bool:
            return 2 * sum(marks) >= max(len(rows), 1)

        is_common = is_usual(mark in row for row in rows)
        is_in_header = mark in table[0] and "♠" not in table[0] and mark not in ": "
        return (
            is_in_header and is_usual(row.count(mark) == table[0].count(mark) for row in rows),
            is_usual(f"{mark}♠" in row or f"♠{mark}" in row for row in apart),
            is_in_header and is_common,
            is_usual(mark in row for row in apart),
            is_in_header,
            is_common and len({line.count(mark) for line in table}) == 1,
        )

    return max(_NO_MARK + _MARKS, key=merit)


def _regular(blocks: Iterator[tuple[int, str]], separator: str) -> Iterator[tuple[int, str]]:
    """Rewrite what people type and Polars refuses: `5" chip`, `a, "b"` and runs of spaces.

    Blocks are joined so that none ends within a quoted cell.
    """
    ends = rf"\n\x{ord(separator):02x}"
    well_quoted = f'^(?:(?:{_QUOTED}|[^"{ends}]*)[{ends}])*$'
    open_quote = f'(?:^|[{ends}]) *"[^"]*(?:""[^"]*)*$'
    any_quote = f'(?<![^{ends}])(?: *({_QUOTED}) *(?=[{ends}])|([^"{ends}]*"[^{ends}]*))'
    for line, text in blocks:
        is_odd = '"' in text and not _matches(text, well_quoted)
        while is_odd and _matches(text[-LONGEST_LINE:], open_quote):
            if len(text) > 16 * LONGEST_LINE or (following := next(blocks, None)) is None:
                break
            text += following[1]
        if separator == " ":
            text = (
                pl.Series([text]).str.replace_all("[ \t]+", " ").str.replace_all("(?m)^ | $", "")[0]
            )
        if is_odd and not _matches(text, well_quoted):
            text = re.sub(any_quote, lambda c: c[1] or '"' + c[2].replace('"', '""') + '"', text)
        yield line, text


def _matches(text: str, pattern: str) -> bool:
    return bool(pl.Series([text]).str.contains(pattern)[0])  # Many times as fast as `re`.


def _count_cells(text: str, first_line: int, separator: str, most: int, name: str) -> pl.Series:
    """How many cells each record has. More than `most` are refused."""
    records = pl.Series([text]).str.replace_all('"[^"]*"', "").str.split("\n").explode()[:-1]
    counts = records.str.count_matches(separator, literal=True) + 1
    if len(too_many := (counts > most).arg_true()):
        line = first_line + too_many[0]
        raise PokerError(f"{name}, line {line}: more than the limit of {most:,} columns")
    return counts


def _grid(text: str, first_line: int, separator: str, width: int) -> tuple[pl.DataFrame, pl.Series]:
    """Every record's cells, and the line on which it starts."""
    names = separator.join(f'"{place}"' for place in range(width))
    data = f"{names}\n{text}".encode()
    grid = pl.read_csv(data, separator=separator, infer_schema=False, null_values="")
    lines = pl.int_range(first_line, first_line + grid.height, eager=True)
    if '"' in text and text.count("\n") > grid.height:
        breaks = grid.select(pl.sum_horizontal(pl.all().str.count_matches("\n"))).to_series()
        lines += breaks.cum_sum().shift(fill_value=0)
    return grid, lines


def _batch(text: str, first_line: int, separator: str, found: Header, name: str) -> Batch:
    width = len(found.names)
    try:
        grid, lines = _grid(text, first_line, separator, width)
    except pl.exceptions.ComputeError:  # Some row has more cells than the header.
        counts = _count_cells(text, first_line, separator, width + _MOST_EXTRA_CELLS, name)
        grid, lines = _grid(text, first_line, separator, int(counts.to_numpy().max(initial=width)))
    if '"' in text and text.count("\n") > grid.height:
        _refuse_swallowed_rows(text, lines, separator, found, name)
    if (skipped := header.skipped(grid, found)).any():
        grid, lines = grid.filter(~skipped), lines.filter(~skipped)
    rows = pl.DataFrame(dict(zip(found.names, grid, strict=False)))
    if grid.width == width:
        return Batch(rows, lines, "line")
    extra = pl.sum_horizontal(pl.nth(range(width, grid.width)).str.strip_chars() != "")
    cure = f" cells under {width} columns. Put quotes round a cell that holds {separator!r}"
    problems = grid.select(pl.when(extra > 0).then((extra + width).cast(pl.String) + cure))[:, 0]
    whole = pl.concat_str(pl.nth(range(width - 1, grid.width)).fill_null(""), separator=separator)
    last = (
        pl.when(extra > 0).then(whole.str.strip_chars_end(separator)).otherwise(pl.nth(width - 1))
    )
    return Batch(
        rows.with_columns(grid.select(last.alias(rows.columns[-1]))), lines, "line", problems
    )


def _refuse_swallowed_rows(
    text: str, starts: pl.Series, separator: str, found: Header, name: str
) -> None:
    """Refuse a quoted cell that runs from one row into another, as two ditto marks make it."""
    cells = pl.Series([text]).str.split("\n").explode().str.split(separator)
    cards = cells.list.gather(found.card_places, null_on_oob=True).list.join(" ")
    is_row = (cells.list.len() >= max(len(found.names), 2)) & cards.str.contains(TWO_CARDS)
    firsts = starts - starts[0]
    lasts = firsts.shift(-1, fill_value=text.count("\n")) - 1
    if len(swallowing := ((firsts < lasts) & is_row[firsts] & is_row[lasts]).arg_true()):
        raise PokerError(
            f"{name}, line {starts[swallowing[0]]}: a quote mark opens a cell that takes in the "
            "next rows. Remove it, and write out what a ditto mark stands for"
        )
