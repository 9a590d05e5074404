"""CSV and its kin. Every cell stays the text that it was."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

import polars as pl

from pokertables.errors import PokerError
from pokertables.progress import say
from pokertables.readers.columns.cardlike import look, names_cards
from pokertables.readers.header import Start, filled, find_start
from pokertables.readers.lines import LONGEST_LINE, count_lines, split_lines, with_next
from pokertables.readers.source import Batch

_WHOLE_LINE = "\x1f"
_SEPARATORS = ["\t", ";", "|", ",", _WHOLE_LINE, " ", ":"]
"""Among those that fit equally well, the first is taken."""
MOST_COLUMNS = 16_384
_ROWS_TO_SNIFF = 200
_HAND_HISTORY = re.compile(
    r"^(?:\*{2,3} ?(?:HOLE CARDS|Dealing down cards|PRE-?FLOP)|Dealt to .*\[|variant ?= ?['\"]"
    r"|(?:PokerStars|Full Tilt Poker|Winamax Poker|Poker) .{0,20}(?:Hand|Game) ?#)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class _Record:
    line: int
    """Where it starts among the lines given, from 0."""
    end: int
    cells: list[str]


def _records(lines: Sequence[str], separator: str, *, more_to_come: bool) -> Iterator[_Record]:
    """The records that are not empty. It stops before one whose quote the next block may close."""
    csv.field_size_limit(max(LONGEST_LINE, csv.field_size_limit()))
    spaced = separator == " "
    at = 0
    while at < len(lines):
        base = at
        rest = (lines[n].strip() if spaced else lines[n] for n in range(base, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=spaced)
        try:
            for cells in reader:
                if f'{separator} "' in lines[at] and reader.line_num == at - base + 1:
                    cells = next(
                        csv.reader([lines[at]], delimiter=separator, skipinitialspace=True)
                    )
                yield _Record(at, at := base + reader.line_num, cells)
        except csv.Error as error:
            if more_to_come and "end of data" in str(error):
                return
            # The quote was only a character, as in "Big" Joe.
            yield _Record(at, at + 1, lines[at].rstrip("\r\n").split(separator))
            at += 1


def _fit(records: list[_Record], start: Start, separator: str) -> tuple[float, ...]:
    """How well a separator explains the sample: by a header, the cards set apart, then widths."""
    rows = [record.cells for record in records[start.data :]]
    width = len(start.names)
    cards = numbers = 0
    for column in zip_longest(*rows, fillvalue=""):
        looks = [look(cell) for cell in column if cell.count("[") == cell.count("]")]
        # A slip here and there is the user's; one in most cells means that they are cut wrongly.
        if 2 * sum(each.is_clean for each in looks) >= sum(not each.is_empty for each in looks):
            cards += sum(each.cards for each in looks if each.is_cards)
        numbers += sum(len(each.integers) for each in looks)
    even = [len(row) == width or (start.header is not None and len(row) < width) for row in rows]
    evenness = sum(even) / len(rows) if rows else 1
    is_headed = separator in "\t;|," and width > 1 and any(map(names_cards, start.names))
    is_table = is_headed and cards > 0 and all(len(row) == width for row in rows)
    return is_table, width > 1 or separator == _WHOLE_LINE, cards or numbers - 10**9, evenness


def _sniff(lines: list[str], separators: list[str]) -> tuple[str, list[_Record], Start] | None:
    tries = []
    for separator in separators:
        records = _records(lines, separator, more_to_come=False)
        sample = list(islice((r for r in records if filled(r.cells)), _ROWS_TO_SNIFF))
        if sample:
            tries.append((separator, sample, find_start([record.cells for record in sample])))
    best = max(tries, key=lambda tried: _fit(tried[1], tried[2], tried[0]), default=None)
    if best and best[0] == _WHOLE_LINE and best[2].header is not None:
        # A header of several names shows a separator that the rows' slips have outvoted.
        headed = [
            t for t in tries if t[0] in "\t;|," and t[2].header is not None and t[2].names[1:]
        ]
        best = next((t for t in headed if t[2].header == best[2].header), best)
    return best


def read(blocks: Iterator[str], name: str) -> Iterator[Batch]:
    first = next(blocks, "")
    if _HAND_HISTORY.search(first[:20_000]):
        raise PokerError(
            f"{name} is a poker site's hand history, which is not read yet: "
            "export the hands from your tracker as CSV"
        )
    lines = split_lines(first)
    unquoted = (re.sub('"[^"]*"', "", line) for line in lines[:_ROWS_TO_SNIFF])
    if any(line.count(mark) >= MOST_COLUMNS for line in unquoted for mark in "\t;|,"):
        raise PokerError(f"{name} has more than the limit of {MOST_COLUMNS:,} columns")
    declared = (
        re.fullmatch(r'"?sep=([ -~\t])"?[,;\t]*\s*', lines[0], re.IGNORECASE) if lines else None
    )
    if declared:
        lines[0] = "\n"
    present = [s for s in _SEPARATORS if s == _WHOLE_LINE or s in first[:100_000]]
    sniffed = _sniff(lines, [declared[1]] if declared else present)
    if sniffed is None:
        raise PokerError(f"{name} is empty")
    separator, records, start = sniffed
    if start.titles:
        say(f"{name}: skipped the text above line {records[start.titles].line + 1} as a title.")
    before = records[start.data - 1].end if start.data else 0
    carried = ""
    for block, following in with_next(chain(["".join(lines[before:])], blocks)):
        text, carried = carried + block, ""
        batch = _read_regular(text, separator, start.names)
        if batch is None:
            batch, carried = _read_irregular(text, separator, start.names, following, name, before)
        cells = pl.all().str.strip_chars().fill_null("")
        is_data = pl.any_horizontal(cells != "")
        if start.header is not None:  # Files that were joined repeat their header.
            is_data &= pl.any_horizontal(
                pl.nth(p).fill_null("") != n for p, n in enumerate(start.names)
            )
        kept = batch.rows.select(is_data).to_series()
        yield Batch(batch.rows.filter(kept), batch.numbers.filter(kept) + before + 1, "line")
        before += count_lines(text) - count_lines(carried)


def _read_regular(text: str, separator: str, names: list[str]) -> Batch | None:
    """By Polars, for a block in which every line is empty or one whole, well-formed record."""
    if separator == " ":
        text = (
            pl.Series([text]).str.replace_all(r"[ \t]+", " ").str.replace_all(r"(?mR)^ | $", "")[0]
        )
    lines = pl.Series([text]).str.split("\n").explode().str.strip_suffix("\r")
    numbers = (lines != "").arg_true()
    mark = f"\\x{ord(separator):02x}"
    cell = f'(?:"(?:[^"\r]|"")*"|[^"\r{mark}]*)'
    if numbers.is_empty() or len(names) > 500:
        return None
    lines = lines.gather(numbers)
    if not lines.str.contains(f"^{cell}(?:{mark}{cell}){{{len(names) - 1}}}$").all():
        return None
    schema = {f"column_{place + 1}": pl.String for place in range(len(names))}
    data = lines.str.join("\n").item().encode()
    rows = pl.read_csv(data, has_header=False, separator=separator, schema=schema)
    rows = rows.select(pl.all().replace("", None))
    rows.columns = names
    return Batch(rows, numbers.cast(pl.Int64))


def _read_irregular(
    text: str, separator: str, names: list[str], more_to_come: bool, name: str, before: int
) -> tuple[Batch, str]:
    """By Python's lenient reader. Also returns the unfinished record at the end, if any."""
    lines = split_lines(text)
    records = list(_records(lines, separator, more_to_come=more_to_come))
    width = len(names)
    for record in records:
        if len(record.cells) > width and filled(record.cells[width:]):
            raise PokerError(
                f"{name}, line {before + record.line + 1}: {len(record.cells)} cells under "
                f"{width} columns. Put quotes round a cell that holds {separator!r}"
            )
    columns = list(islice(zip_longest(*(record.cells for record in records)), width))
    columns += [(None,) * len(records)] * (width - len(columns))
    rows = pl.DataFrame(
        {str(p): pl.Series(cells, dtype=pl.String) for p, cells in enumerate(columns)}
    )
    rows = rows.select(pl.all().replace("", None))
    rows.columns = names
    numbers = pl.Series([record.line for record in records], dtype=pl.Int64)
    return Batch(rows, numbers), "".join(lines[records[-1].end if records else 0 :])
