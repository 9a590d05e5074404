"""The one path that users' hands take: for score, showdown and equity."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import polars as pl

from pokertables.cards import spellings
from pokertables.cards.card import BLANK
from pokertables.errors import PokerError, option, quoted
from pokertables.parsing import cells
from pokertables.parsing.cells import Cells
from pokertables.parsing.deals import Findings, Mask
from pokertables.progress import say
from pokertables.readers.columns.deal_layout import of_deals
from pokertables.readers.columns.hand_layout import of_hands
from pokertables.readers.columns.layout import Layout
from pokertables.readers.columns.survey import looks_of
from pokertables.readers.files import Files
from pokertables.readers.reading import Reading, Rows
from pokertables.readers.source import SAMPLE_ROWS, Source, numbered, slices
from pokertables.styles import Styles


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
    remark = say if isinstance(rows, os.PathLike | Files) else lambda _: None
    first: Source | None = None
    total = incomplete = bad = 0
    for source in _read(rows, question.reading):
        if first is None:
            first, layout = source, find_columns(source.sample, question)
            remark(f"Cards are taken from {layout}.")
        for batch in source.batches:
            own = _like(batch.rows, first.sample.schema, source)
            _check_unseen(own, layout)
            parsed = parse(own.to_dict(), layout)
            verdict = question.judge(parsed)
            added = _results(verdict, parsed, question, lambda row: source.place(batch, row))  # noqa: B023
            names = _free_names(added, own.columns)
            yield added if alone else own.hstack(added.rename(names)), names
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
    is_named = question.reading.columns is not None
    layout = find_columns(empty if is_named else rows.head(SAMPLE_ROWS).collect(), question)

    def results(batch: Sequence[pl.Series]) -> pl.Series:
        own = pl.DataFrame(batch)
        _check_unseen(own, layout)
        parsed = parse(own.to_dict(), layout)
        added = _results(question.judge(parsed), parsed, question)
        return added.rename(_free_names(added, empty.columns)).to_struct()

    added = pl.map_batches(
        [pl.nth(empty.columns.index(name)) for name in (*layout.columns, *layout.unseen)],
        results,
        return_dtype=results(empty.get_columns()).dtype,
        is_elementwise=True,
    )
    return rows.with_columns(added.struct.unnest())


def answered_as_typed(rows: pl.DataFrame, question: Question) -> Verdict:
    """The same steps for typed hands, whose messages name no row."""
    parsed = parse(rows.to_dict(), find_columns(rows.head(SAMPLE_ROWS), question))
    verdict = question.judge(parsed)
    return Verdict(_results(verdict, parsed, question), verdict.complete, verdict.findings)


def _read(rows: Rows, reading: Reading) -> Iterator[Source]:
    if isinstance(rows, pl.DataFrame | pl.LazyFrame):
        return iter([Source.of("", numbered(slices(rows.lazy().collect())))])
    files = rows if isinstance(rows, Files) else Files(rows, reading.sheet, reading.encoding)
    return files.sources()


def find_columns(sample: pl.DataFrame, question: Question) -> Layout:
    reading = question.reading
    if not question.several_players:
        return of_hands(sample, reading.columns, reading.notation)
    return of_deals(
        sample,
        reading.player_columns,
        reading.board_columns,
        reading.notation,
        wants_board=reading.street != "preflop",
    )


def parse(columns: Mapping[str, pl.Series], layout: Layout) -> Parsed:
    *players, board = (
        cells.read([columns[name] for name in names], layout.notation)
        for names in (*layout.players, layout.board)
    )
    return Parsed(players, board, layout, {name: columns[name] for name in layout.columns})


def _results(
    verdict: Verdict,
    parsed: Parsed,
    question: Question,
    place_of: Callable[[int], str] | None = None,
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
    findings: Findings, columns: list[pl.Series], place_of: Callable[[int], str] | None = None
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


def _like(rows: pl.DataFrame, schema: pl.Schema, source: Source) -> pl.DataFrame:
    """The files of a glob make one table, so each needs the first one's columns."""
    if rows.schema == schema:
        return rows
    if set(rows.columns) == set(schema):
        rows = rows.select(rows[name] for name in schema)
        rows = rows.cast({c.name: schema[c.name] for c in rows if c.null_count() == len(c)})
    if rows.schema != schema:
        raise PokerError(
            f"{source.name} has the columns {dict(rows.schema)}, unlike the "
            f"first file's {dict(schema)}: read the files one at a time"
        )
    return rows


def _check_unseen(rows: pl.DataFrame, layout: Layout) -> None:
    for name in layout.unseen:
        looks = looks_of(rows[name])
        if looks and all(look.integers if layout.notation else look.is_cards for look in looks):
            raise PokerError(
                f"the column {name!r} is empty at first, and later looks like cards: "
                "name the columns to use, with --columns (score) or --player-columns (others)"
            )
