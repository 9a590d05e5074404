"""CSV and its kin. Every cell stays the text that it was."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import polars as pl

from pokertables.errors import PokerError
from pokertables.files.columns.card_like import look
from pokertables.files.columns.headings import names_only_cards
from pokertables.files.header import filled, find_start
from pokertables.files.lines import COMMENT, LONGEST_LINE, Block, blocks
from pokertables.files.separator import separator_of
from pokertables.files.source import Batch, Source
from pokertables.progress import say

MOST_COLUMNS = 16_384
_ROWS_TO_SNIFF = 200
_MOST_CELLS_IN_A_PATTERN = 500
_COMMENT = re.compile(rf"\s*{COMMENT}")
_HAND_HISTORY = re.compile(
    r"^(?:\*{2,3} ?(?:HOLE CARDS|Dealing down cards|PRE-?FLOP)|Dealt to .*\[|variant ?= ?['\"]"
    r"|(?:PokerStars|Full Tilt Poker|Winamax Poker|Poker) .{0,20}(?:Hand|Game) ?#)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class _Record:
    start: int
    """Its place among the lines given, from 0."""
    end: int
    cells: list[str]


@dataclass(frozen=True)
class _Table:
    file: str
    separator: str
    names: list[str]
    has_header: bool


def recognises(source: Source) -> bool:
    return True


def read(source: Source) -> Iterator[Batch]:
    if _HAND_HISTORY.search(source.opening[:20_000]):
        raise PokerError(
            f"{source.name} is a poker site's hand history, which is not read yet: "
            "export the hands from your tracker as CSV"
        )
    rest = blocks(source.text(), source.name)
    first = next(rest, Block("", 1, True))
    table, skipped = _table_of(first.lines, source.name)
    carried = Block("", 1, False)
    for block in chain([first.after(skipped)], rest):
        if carried.text:
            block = Block(carried.text + block.text, carried.first, block.is_last)
        if (rows := _read_regular(block, table)) is None:
            rows, carried = _read_irregular(block, table)
        else:
            carried = replace(carried, text="")
        yield _batch(rows, table, block.first)


def _table_of(lines: pl.Series, file: str) -> tuple[_Table, int]:
    """The table that these first lines begin, and how many of them come before its rows."""
    places = lines.str.contains(r"[^\s;|,]").arg_true().head(2 * _ROWS_TO_SNIFF).to_list()
    declared = places and re.fullmatch(r'(?i)"?sep=([ -~\t])"?[,;\t]*\s*', lines[places[0]])
    places = places[bool(declared) :]
    if not places:
        raise PokerError(f"{file} is empty")
    unquoted = (re.sub('"[^"]*"', "", line) for line in lines[places])
    if any(line.count(mark) >= MOST_COLUMNS for line in unquoted for mark in "\t;|,"):
        raise PokerError(f"{file} has more than the limit of {MOST_COLUMNS:,} columns")
    telling = [line for line in lines[places] if not _COMMENT.match(line)] or list(lines[places])
    separator = declared[1] if declared else separator_of(telling[:_ROWS_TO_SNIFF])
    found = [r for r in _records(lines, places, separator, is_last=True) if filled(r.cells)]
    width = max((len(r.cells) for r in found if not _COMMENT.match(r.cells[0])), default=0)
    records = [r for r in found if not _is_comment(r.cells, width)][:_ROWS_TO_SNIFF]
    if not records:
        raise PokerError(f"{file} is empty")
    start = find_start([record.cells for record in records])
    if start.header is None:  # NumPy writes its header as a comment.
        above = [r for r in found if r.start < records[0].start and len(r.cells) == width][-1:]
        if above and any(names_only_cards(cell) for cell in above[0].cells):
            records = above + records
            start = find_start([record.cells for record in records])
    if start.titles:
        say(f"{file}: skipped the text above line {records[start.titles].start + 1} as a title.")
    table = _Table(file, separator, start.names, start.header is not None)
    return table, records[start.data - 1].end if start.data else records[0].start


def _is_comment(cells: Sequence[str], width: int) -> bool:
    """Not a whole row whose first cell happens to start like one."""
    if not cells or not _COMMENT.match(cells[0]):
        return False
    is_row = len(cells) == width > 1 and cells[0].strip(" #/") and not look(cells[0]).faces
    return not (is_row and (cells[0][1] != " " or any(look(cell).is_cards for cell in cells[1:])))


def _records(
    lines: pl.Series, starts: Iterable[int], separator: str, *, is_last: bool
) -> Iterator[_Record]:
    """By Python's lenient reader. A record whose quote a later block may close has no end."""
    csv.field_size_limit(max(LONGEST_LINE, csv.field_size_limit()))
    texts, end = lines.to_list(), 0
    for start in starts:
        if start < end:
            continue
        is_comment = _COMMENT.match(texts[start])
        places = range(start, start + 1 if is_comment else len(texts))
        rest = (texts[n].strip() if separator == " " else texts[n] for n in places)
        spaced = separator == " " or f'{separator} "' in texts[start]
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=spaced)
        try:
            cells, end = next(reader), start + reader.line_num
        except csv.Error as error:
            if not is_last and "end of data" in str(error) and not is_comment:
                yield _Record(start, -1, [])
                return
            # The quote was only a character, as in "Big" Joe.
            cells, end = texts[start].rstrip("\r\n").split(separator), start + 1
        yield _Record(start, end, cells)


def _read_regular(block: Block, table: _Table) -> pl.DataFrame | None:
    """The quick way, for a block in which every line is one well-formed record."""
    text = block.text
    if table.separator == " " or any(mark in text for mark in ("#", "//", "`")):
        return None
    if not pl.Series([text]).str.contains(f"^(?:{_record_pattern(table)})*$").item():
        return None
    rows = _by_polars(text, table)
    return (
        _placed(rows, pl.int_range(block.count, eager=True)) if len(rows) == block.count else None
    )


def _read_irregular(block: Block, table: _Table) -> tuple[pl.DataFrame, Block]:
    """Only the odd lines go through Python. Also returns a record left unfinished at the end."""
    lines, separator = block.lines, table.separator
    if separator == " ":
        lines = lines.str.replace_all(r"[ \t]+", " ").str.replace_all(r"(?mR)^ | $", "")
    is_regular = lines.str.contains(f"^{_record_pattern(table)}$")
    is_regular &= ~lines.str.contains(rf"^\s*(?:$|{COMMENT})")
    odd = (~is_regular).arg_true()
    records = list(_records(lines, odd, separator, is_last=block.is_last)) if len(odd) else []
    end = records.pop().start if records and records[-1].end < 0 else len(lines)
    if inside := [n for record in records for n in range(record.start + 1, record.end)]:
        _remark_on_swallowed_rows(block, inside, table)
        is_regular.scatter(inside, False)
    regular = is_regular[:end].arg_true()
    rows = _placed(_by_polars(lines[regular].str.join().item(), table), regular)
    width = len(table.names)
    if irregular := [_fitted(r, table) for r in records if not _is_comment(r.cells, width)]:
        rows = pl.concat([rows, pl.DataFrame(irregular, rows.schema, orient="row")]).sort("Line")
    return rows, block.after(end)


def _record_pattern(table: _Table) -> str:
    """One line that is well formed, and whole or short by some cells at the end."""
    mark = f"\\x{ord(table.separator):02x}"
    cell = f'(?:"(?:[^"\r\n]|"")*"|[^"\r\n{mark}]*)'
    return f"{cell}(?:{mark}{cell}){{0,{min(len(table.names), _MOST_CELLS_IN_A_PATTERN) - 1}}}\r?\n"


def _by_polars(text: str, table: _Table) -> pl.DataFrame:
    header = table.separator.join(f'"{place}"' for place in range(len(table.names)))
    return pl.read_csv(f"{header}\n{text}".encode(), separator=table.separator, infer_schema=False)


def _placed(rows: pl.DataFrame, lines: pl.Series) -> pl.DataFrame:
    return rows.with_columns(Line=lines.cast(pl.Int64), Problem=pl.lit(None, pl.String))


def _fitted(record: _Record, table: _Table) -> list[object]:
    """Its cells, one for each column; its place; and its problem, if it has more."""
    cells, width, separator = record.cells, len(table.names), table.separator
    if filled(cells[width:]):  # A list in brackets is one cell, even with no quotes round it.
        mark = re.escape(separator)
        joined = re.findall(rf"((?:\[[^\[\]]*\]|[^{mark}])*){mark}", separator.join([*cells, ""]))
        cells = joined if len(joined) == width and not any(separator in c for c in cells) else cells
    problem = None
    if filled(cells[width:]):
        problem = f"{len(cells)} cells under {width} columns. "
        problem += f"Put quotes round a cell that holds {separator!r}"
        cells = [*cells[: width - 1], separator.join(cells[width - 1 :])]
    return [*cells[:width], *[None] * (width - len(cells)), record.start, problem]


def _batch(rows: pl.DataFrame, table: _Table, first_line: int) -> Batch:
    """Without empty rows, or the header again, as in files that were joined."""
    columns = rows.get_columns()[: len(table.names)]
    dropped = _where_all(columns, lambda cells, _: cells.str.strip_chars().fill_null("") == "")
    if table.has_header:
        dropped.append(_where_all(columns, lambda cells, n: cells.fill_null("") == table.names[n]))
    if len(dropped):
        rows = rows.filter(~pl.int_range(pl.len()).is_in(dropped.cast(pl.Int64).implode()))
    own = pl.DataFrame({name: _emptied(rows.to_series(n)) for n, name in enumerate(table.names)})
    problems = rows["Problem"] if rows["Problem"].count() else None
    return Batch(own, rows["Line"] + first_line, "line", problems)


def _where_all(columns: list[pl.Series], holds: Callable[[pl.Series, int], pl.Series]) -> pl.Series:
    """The rows for which it holds in every column. Most are ruled out by the first."""
    rows = holds(columns[0], 0).arg_true()
    for place, column in enumerate(columns[1:], 1):
        if len(rows):
            rows = rows.filter(holds(column[rows], place))
    return rows


def _emptied(cells: pl.Series) -> pl.Series:
    return cells.replace("", None) if (cells == "").any() else cells


def _remark_on_swallowed_rows(block: Block, inside: list[int], table: _Table) -> None:
    """A ditto mark opens a quoted cell, which runs on to the next one."""
    for place in inside:
        cells = block.lines[place].split(table.separator)
        if len(cells) >= len(table.names) > 1 and any(look(cell).is_cards for cell in cells):
            say(
                f"{table.file}, line {block.first + place}: this looks like a row, but a "
                "quote mark above makes it part of one cell, which now holds whole rows."
            )
            return
