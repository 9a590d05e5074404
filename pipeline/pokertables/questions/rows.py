"""The one path that users' hands take: for score, showdown and equity."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import polars as pl

from pokertables.cards import cells, spellings
from pokertables.cards.card import BLANK
from pokertables.cards.cells import Cells
from pokertables.cards.deals import Findings, Mask
from pokertables.errors import PokerError, option, quoted
from pokertables.files.columns import rules
from pokertables.files.columns.layout import Layout
from pokertables.files.formats import Files
from pokertables.files.reading import Reading, Rows
from pokertables.files.source import SAMPLE_ROWS, Batch, numbered, slices
from pokertables.progress import say
from pokertables.styles import Styles

RowLocator = Callable[[int], str]
"""Where a row of a batch is, for a message."""


@dataclass(frozen=True)
class Parsed:
    """The cards of a batch of rows. They are not yet checked against a deck or a game."""

    players: list[list[Cells]]
    board: list[Cells]
    layout: Layout
    """The names of the columns behind `players` and `board`."""
    columns: Mapping[str, pl.Series]

    def text(self, player: int) -> pl.Series:
        """A player's cells as they were written, for what may be a range. Players count from 0."""
        texts = [cells.as_text(self.columns[name]) for name in self.layout.players[player]]
        return pl.select(pl.concat_str(texts, separator=" ", ignore_nulls=True)).to_series()


@dataclass(frozen=True)
class Verdict:
    """The results for a batch of rows."""

    columns: pl.DataFrame
    complete: Mask
    findings: Findings


@dataclass(frozen=True)
class Question:
    """What is asked of each row."""

    reading: Reading
    judge: Callable[[Parsed], Verdict]
    incomplete: str
    """Why a row with no problem can have no result."""
    several_players: bool = False
    takes_ranges: bool = False


def answered(rows: Rows, question: Question, *, alone: bool = False) -> Iterator[pl.DataFrame]:
    """The user's rows with the results added, or those `alone`, a batch at a time."""
    return (batch for batch, _ in _path(rows, question, alone))


def styled(rows: Rows, question: Question, styles: Styles) -> tuple[Iterator[pl.DataFrame], Styles]:
    """The same, for a writer. The results' styles never reach a user's column of the same name."""
    batches = _path(rows, question, alone=False)
    first, names = next(batches)
    ours = {names[name]: style for name, style in styles.items() if name in names}
    return chain([first], (batch for batch, _ in batches)), ours


def _path(
    rows: Rows, question: Question, alone: bool
) -> Iterator[tuple[pl.DataFrame, dict[str, str]]]:
    """Read, find the columns, parse, score and add columns. Also gives those columns' names."""
    remark = say if isinstance(rows, os.PathLike | Files) else lambda _: None
    layout, noticed = None, set[str]()
    total = incomplete = bad = 0
    for batch in _read(rows, question.reading):
        own = _readable(batch, question.reading)
        if layout is None:
            layout = _find_columns(batch.rows, question)
            remark(f"Cards are taken from {layout}.")
        fields = layout.fields.of(own, layout.columns)
        parsed = parse(fields, layout)
        for name, notice in _check_leftovers(fields, parsed, question, batch.place):
            if name not in noticed:
                remark(notice)
                noticed.add(name)
        verdict = question.judge(parsed)
        if batch.problems is not None:
            verdict.findings.add_texts(batch.problems.is_not_null().to_numpy(), batch.problems)
        added = _results(verdict, parsed, question, batch.place)
        names = _free_names(added, own.columns)
        yield added if alone else batch.rows.hstack(added.rename(names)), names
        total += own.height
        bad += int(verdict.findings.bad.sum())
        incomplete += int((~verdict.complete & ~verdict.findings.bad).sum())
    if incomplete:
        remark(f"{incomplete:,} of {total:,} rows have no result: {_why_incomplete(question)}.")
    if bad:
        remark(f"{bad:,} of {total:,} rows are bad: see the column Problem.")


def answered_lazily(rows: pl.LazyFrame, question: Question) -> pl.LazyFrame:
    """The same steps, when the frame is collected. Its first rows run now, to find the columns."""
    empty = rows.collect_schema().to_frame()
    items = (getattr(dtype, "inner", dtype) for dtype in empty.dtypes)
    is_named = question.reading.columns is not None and not any(i.is_nested() for i in items)
    layout = _find_columns(empty if is_named else rows.head(SAMPLE_ROWS).collect(), question)
    needed = [
        name
        for name, dtype in empty.schema.items()
        if name in layout.columns or (dtype != pl.Object and not is_named)
    ]

    def results(batch: Sequence[pl.Series]) -> pl.Series:
        fields = layout.fields.of(batch, layout.columns)
        parsed = parse(fields, layout)
        _check_leftovers(fields, parsed, question, None)
        added = _results(question.judge(parsed), parsed, question)
        return added.rename(_free_names(added, empty.columns)).to_struct()

    added = pl.map_batches(
        [pl.nth(empty.columns.index(name)) for name in needed],
        results,
        return_dtype=results([empty[name] for name in needed]).dtype,
        is_elementwise=True,
    )
    return rows.with_columns(added.struct.unnest())


def answered_as_typed(rows: pl.DataFrame, question: Question) -> Verdict:
    """The same steps for typed hands, whose messages name no row."""
    parsed = parse(rows.to_dict(), _find_columns(rows, question))
    verdict = question.judge(parsed)
    return Verdict(_results(verdict, parsed, question), verdict.complete, verdict.findings)


def _read(rows: Rows, reading: Reading) -> Iterator[Batch]:
    if isinstance(rows, pl.DataFrame | pl.LazyFrame):
        return numbered(slices(rows.lazy().collect()))
    files = rows if isinstance(rows, Files) else Files(rows, reading.sheet, reading.encoding)
    return files.batches()


def _readable(batch: Batch, reading: Reading) -> pl.DataFrame:
    """A row that was not read whole stops a strict reading. Otherwise it shows no cards."""
    if batch.problems is None:
        return batch.rows
    if reading.strict:
        row = batch.problems.is_not_null().arg_true()[0]
        raise PokerError(f"{batch.place(row)}: {batch.problems[row]}")
    is_whole = batch.problems.is_null()
    return batch.rows.select(pl.when(is_whole).then(pl.nth(n)) for n in range(batch.rows.width))


def _find_columns(rows: pl.DataFrame, question: Question) -> Layout:
    return rules.find(
        rows.head(SAMPLE_ROWS),
        question.reading,
        players=question.several_players,
        ranges=question.takes_ranges,
    )


def parse(columns: Mapping[str, pl.Series], layout: Layout) -> Parsed:
    *players, board = (
        cells.read([columns[name] for name in names], layout.notation)
        for names in (*layout.players, layout.board)
    )
    return Parsed(players, board, layout, {name: columns[name] for name in layout.columns})


def _check_leftovers(
    fields: Mapping[str, pl.Series], parsed: Parsed, question: Question, place_of: RowLocator | None
) -> list[tuple[str, str]]:
    """Refuse cards outside the columns in use. Returns the columns that only seem to hold some."""
    if parsed.layout.leftovers is None:
        return []
    unused = {name: column for name, column in fields.items() if name not in parsed.columns}
    notices = []
    for left in parsed.layout.leftovers.found(unused, [*chain(*parsed.players), *parsed.board]):
        said = left.described(place_of(left.row) if place_of else "")
        if not left.is_harmless:
            raise rules.cannot_tell(said, players=question.several_players)
        notices.append((left.column, said))
    return notices


def _results(
    verdict: Verdict, parsed: Parsed, question: Question, place_of: RowLocator | None = None
) -> pl.DataFrame:
    """The columns to add. If the reading is strict, the first bad row raises instead."""
    if question.reading.strict:
        raise_first(verdict.findings, list(parsed.columns.values()), place_of)
        return verdict.columns
    problems = verdict.findings.problems
    return verdict.columns.with_columns(
        Problem=pl.lit(None, pl.String) if problems is None else problems
    )


def raise_first(
    findings: Findings, columns: list[pl.Series], place_of: RowLocator | None = None
) -> None:
    """Stop at the first bad row, if there is one, with its place, its cells and the cause."""
    if findings.problems is None:
        return
    row = int(np.argmax(findings.bad))
    problem = findings.problems[row]
    texts = {column.name: cells.as_text(column[row : row + 1]).item() or "" for column in columns}
    # A problem begins with the token or the card at fault, if one is.
    culprit = problem.split()[0].strip("'")
    face = spellings.face_of(culprit)

    def is_involved(text: str) -> bool:
        if problem.startswith("'"):
            return culprit in text
        return face < BLANK and face in map(spellings.face_of, spellings.tokens(text[:1000]))

    involved = {name: text for name, text in texts.items() if is_involved(text)} or texts
    shown = " and ".join(
        f"{'column ' * bool(place_of)}{name} ({quoted(text)})" for name, text in involved.items()
    )
    raise PokerError(f"{place_of(row) + ', ' if place_of else ''}{shown}: {problem}")


def _free_names(added: pl.DataFrame, taken: Iterable[str]) -> dict[str, str]:
    """A new column whose name is taken, in any letter case, gets `_scored`."""
    used = {name.strip().casefold() for name in taken}
    names = {}
    for name in added.columns:
        names[name] = name
        while names[name].casefold() in used:
            names[name] += "_scored"
    return names


def _why_incomplete(question: Question) -> str:
    if question.several_players and not question.reading.skip_unknown:
        return f"{question.incomplete} ({option('skip_unknown', True)} leaves out such a player)"
    return question.incomplete
