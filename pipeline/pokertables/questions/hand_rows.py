"""The one way that results are added to users' rows: for score, showdown and equity."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from pokertables.cards import cells, spellings
from pokertables.cards.card import BLANK
from pokertables.cards.deals import Findings, Mask
from pokertables.errors import PokerError, quoted
from pokertables.progress import say
from pokertables.readers.columns.layout import Layout
from pokertables.readers.columns.survey import looks_of
from pokertables.readers.files import Files
from pokertables.readers.source import Source, numbered, slices

Rows = pl.DataFrame | pl.LazyFrame | os.PathLike[str] | Files
"""A frame, or the path of a file."""

_FILE_ENDINGS = (".csv", ".tsv", ".txt", ".parquet", ".xlsx", ".json", ".jsonl", ".gz")


@dataclass(frozen=True)
class Verdict:
    """The results for a batch of rows."""

    columns: pl.DataFrame
    complete: Mask
    findings: Findings


@dataclass(frozen=True)
class Job:
    find_layout: Callable[[pl.DataFrame], Layout]
    judge: Callable[[pl.DataFrame, Layout], Verdict]
    incomplete: str
    """Why a row with no problem can have no result."""
    strict: bool = True

    def results(
        self, rows: pl.DataFrame, layout: Layout, place_of: Callable[[int], str] | None = None
    ) -> tuple[pl.DataFrame, Verdict]:
        """The columns to add. If strict, the first bad row raises instead."""
        verdict = self.judge(rows, layout)
        problems = verdict.findings.problems
        if self.strict:
            raise_first(verdict.findings, [rows[name] for name in layout.columns], place_of)
            return verdict.columns, verdict
        problems = cells.no_problems(rows.height) if problems is None else problems
        return verdict.columns.with_columns(Problem=problems), verdict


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


def free_names(wanted: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
    """A new column whose name is taken, in any letter case, gets `_scored`."""
    used = {name.strip().casefold() for name in taken}
    names = {}
    for name in wanted:
        names[name] = name
        while names[name].casefold() in used:
            names[name] += "_scored"
    return names


def as_rows(given: object) -> Rows | None:
    """A path or any kind of frame; None for typed cards."""
    if isinstance(given, pl.DataFrame | pl.LazyFrame | os.PathLike | Files):
        return given
    if isinstance(given, pl.Series):
        return given.to_frame(given.name or "Cards")
    if hasattr(given, "columns") and hasattr(given, "__arrow_c_stream__"):  # pandas, pyarrow
        return _from_arrow(given)
    for text in given[:1] if isinstance(given, list | tuple) else [given]:
        if isinstance(text, str) and text.lower().endswith(_FILE_ENDINGS):
            raise PokerError(f"{quoted(text)} is not cards: give a file with --file, or as a Path")
    return None


def _from_arrow(frame: Any) -> pl.DataFrame:
    import pyarrow as pa

    has_named_index = any(getattr(getattr(frame, "index", None), "names", ()))
    try:
        return pl.DataFrame(frame.reset_index() if has_named_index else frame)
    except (pa.ArrowException, ValueError) as error:
        raise PokerError(f"the frame cannot be converted to Polars: {error}") from error


def _sources(rows: Rows) -> Iterator[Source]:
    if isinstance(rows, pl.DataFrame | pl.LazyFrame):
        return iter([Source.of("", numbered(slices(rows.lazy().collect())))])
    return (rows if isinstance(rows, Files) else Files(rows)).sources()


def judged(rows: Rows, job: Job) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
    """Each batch of the user's rows, with its results. A file also gets remarks on stderr."""
    remark = (lambda _: None) if isinstance(rows, pl.DataFrame | pl.LazyFrame) else say
    first: tuple[Source, Layout] | None = None
    total = incomplete = bad = 0
    for source in _sources(rows):
        if first is None:
            first = source, job.find_layout(source.sample)
            remark(f"Cards are taken from {first[1]}.")
        schema, layout = first[0].sample.schema, first[1]
        for batch in source.batches:
            own = _like(batch.rows, schema, source)
            check_unseen(own, layout)
            added, verdict = job.results(own, layout, partial(source.place, batch))
            total += own.height
            bad += int(verdict.findings.bad.sum())
            incomplete += int((~verdict.complete & ~verdict.findings.bad).sum())
            yield own, added
    if incomplete:
        remark(f"{incomplete:,} of {total:,} rows have no result: {job.incomplete}.")
    if bad:
        remark(f"{bad:,} of {total:,} rows are bad: see the column Problem.")


def annotated(rows: Rows, job: Job) -> Iterator[pl.DataFrame]:
    """The user's rows, in order, with the results added."""
    for own, added in judged(rows, job):
        yield own.hstack(added.rename(free_names(added.columns, own.columns)))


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


def check_unseen(rows: pl.DataFrame, layout: Layout) -> None:
    for name in layout.unseen:
        looks = looks_of(rows[name])
        if looks and all(look.integers if layout.notation else look.is_cards for look in looks):
            raise PokerError(
                f"the column {name!r} is empty at first, and later looks like cards: "
                "name the columns to use, with --columns (score) or --player-columns (others)"
            )
