"""The one way through: typed hands, frames and files, for score, showdown and equity."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, TypedDict

import numpy as np
import polars as pl

from pokertables.cards import cells, games, numbers, spellings
from pokertables.cards.card import BLANK
from pokertables.cards.cells import Cells
from pokertables.cards.deals import BadRows, Deals, Mask, Street, read_deals
from pokertables.cards.deck import Deck
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError, in_callers_terms, quoted
from pokertables.files import card_columns, doubts
from pokertables.files.card_columns import Layout
from pokertables.files.reading import Names, Reading, Rows, batches
from pokertables.files.sample import Holds
from pokertables.files.source import SAMPLE_ROWS, Batch
from pokertables.progress import say
from pokertables.warehouse.folder import Dir, Folder


class Keywords(TypedDict, total=False):
    """Those that score, showdown and equity share. Reading has their defaults."""

    game: str
    board_columns: Names | None
    notation: Notation | None
    street: Street | None
    strict: bool
    sheet: str | None
    encoding: str | None
    deck: Deck | None
    dir: Dir


class DealKeywords(Keywords, total=False):
    player_columns: Sequence[Names] | None
    skip_unknown: bool


def settings(keywords: Mapping[str, Any], taken: type, **more: Any) -> tuple[Reading, Folder]:
    """What a public function's keywords choose. `taken` declares those that it takes."""
    if unknown := keywords.keys() - taken.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    given = {**keywords, **more}
    folder = Folder.find(given.pop("dir", None), given.pop("deck", None))
    return Reading(game=games.find(given.pop("game", games.HOLDEM.name)), **given), folder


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

    def deals(self, reading: Reading, deck: Deck) -> Deals:
        game, street, skip = reading.game, reading.street, reading.skip_unknown
        return read_deals(self.players, self.board, street, deck, skip_unknown=skip, game=game)


@dataclass(frozen=True)
class Answers:
    """For a batch of rows."""

    columns: pl.DataFrame
    complete: Mask
    bad: BadRows


@dataclass(frozen=True)
class Question:
    """What is asked of each row."""

    reading: Reading
    holds: Holds
    answer: Callable[[Parsed], Answers]
    why_incomplete: str
    """Why a row with no problem can have no result."""
    known_layout: Layout | None = None
    """For typed hands, which have no columns to find."""
    keeps_rows: bool = True
    """If not, the results come alone."""


def answered(rows: Rows, question: Question) -> Iterator[pl.DataFrame]:
    """Read, find the columns, parse, answer: the rows with their results, a batch at a time."""
    remark = say if isinstance(rows, os.PathLike) else lambda _: None
    layout, total, incomplete, bad = question.known_layout, 0, 0, 0
    for batch in batches(rows, question.reading, _refuse_hand_history):
        readable = _with_readable_rows(batch, question)
        if layout is None:
            layout = card_columns.find(
                readable.rows[:SAMPLE_ROWS], question.reading, question.holds
            )
            remark(f"Cards are taken from {layout}.")
        answers = _answer(readable, layout, question)
        if question.keeps_rows:
            yield batch.rows.hstack(_with_free_names(answers.columns, batch.rows.columns))
        else:
            yield answers.columns
        total += batch.rows.height
        unread = 0 if batch.problems is None else batch.problems.count()
        bad += int(answers.bad.mask.sum()) + unread
        incomplete += int((~answers.complete & ~answers.bad.mask).sum()) - unread
    if incomplete:
        remark(f"{incomplete:,} of {total:,} rows have no result: {question.why_incomplete}.")
    if bad:
        remark(f"{bad:,} of {total:,} rows are bad: see the column Problem.")


def answered_lazily(rows: pl.LazyFrame, question: Question) -> pl.LazyFrame:
    """Polars hands over the batches, when the frame is collected. Its first rows run now."""
    empty = rows.collect_schema().to_frame()
    items = (getattr(dtype, "inner", dtype) for dtype in empty.dtypes)
    is_named = question.reading.columns is not None and not any(i.is_nested() for i in items)
    sample = empty if is_named else rows.head(SAMPLE_ROWS).collect()
    layout = card_columns.find(sample, question.reading, question.holds)
    needed = [
        name
        for name, dtype in empty.schema.items()
        if name in layout.columns or (dtype != pl.Object and not is_named)
    ]

    def results(columns: Sequence[pl.Series]) -> pl.Series:
        answers = _answer(Batch(pl.DataFrame(columns)), layout, question)
        return _with_free_names(answers.columns, empty.columns).to_struct()

    added = pl.map_batches(
        [pl.nth(empty.columns.index(name)) for name in needed],
        results,
        return_dtype=results([empty[name] for name in needed]).dtype,
        is_elementwise=True,
    )
    return rows.with_columns(added.struct.unnest())


def _refuse_hand_history(name: str, opening: str) -> None:
    from pokertables.played.formats import recognised  # Slow to import, and only files need it.

    if format := recognised(opening[:20_000]):
        raise PokerError(f"{name} is a hand history ({format.name}), and not a table: `load` it")


def _with_readable_rows(batch: Batch, question: Question) -> Batch:
    """Empty the rows that the reader could not make out, or stop at the first if we are strict."""
    if batch.problems is None or not batch.problems.count():
        return batch
    is_unread = batch.problems.is_not_null()
    if question.reading.strict:
        row = is_unread.arg_true()[0]
        raise PokerError(f"{batch.place(row)}: {batch.problems[row]}")
    return replace(batch, rows=batch.rows.select(pl.when(~is_unread).then(pl.all())))


def _answer(batch: Batch, layout: Layout, question: Question) -> Answers:
    fields = layout.flattening.of(batch.rows, layout.columns)
    parsed = parse(fields, layout)
    doubts.check(layout, fields, [*chain(*parsed.players), *parsed.board], batch)
    answers = question.answer(parsed)
    causes = answers.bad.causes
    if question.known_layout and causes is not None and not layout.notation:
        numbers.refuse_bare(parsed.text(0).replace("", None).drop_nulls())
    if question.reading.strict:
        place = None if question.known_layout or batch.numbers.is_empty() else batch.place
        raise_first(answers.bad, parsed.columns.values(), place)
        return answers
    problem = pl.coalesce(pl.lit(batch.problems, pl.String), pl.lit(causes, pl.String))
    return replace(answers, columns=answers.columns.with_columns(Problem=problem))


def parse(columns: Mapping[str, pl.Series], layout: Layout) -> Parsed:
    *players, board = (
        cells.read([columns[name] for name in names], layout.notation)
        for names in (*layout.players, layout.board)
    )
    return Parsed(players, board, layout, {name: columns[name] for name in layout.columns})


def raise_first(
    bad: BadRows, columns: Iterable[pl.Series], place_of: Callable[[int], str] | None = None
) -> None:
    """Stop at the first bad row, if there is one, with its place, its cells and the cause."""
    if bad.causes is None:
        return
    row = int(np.argmax(bad.mask))
    texts = {column.name: cells.as_text(column[row : row + 1]).item() or "" for column in columns}
    culprit = BLANK if bad.culprits is None else bad.culprits[row]
    involved = {
        name: text
        for name, text in texts.items()
        if culprit in map(spellings.face_of, spellings.tokens(text[:1000]))
    }
    shown = " and ".join(
        f"{'column ' * bool(place_of)}{name} ({quoted(text)})"
        for name, text in (involved or texts).items()
    )
    if place_of is None:
        raise PokerError(f"{shown}: {bad.causes[row]}")
    cure = in_callers_terms(command="--keep-going", python="strict=False")
    raise PokerError(
        f"{place_of(row)}, {shown}: {bad.causes[row]}. With {cure}, such a row gets a Problem"
    )


def _with_free_names(added: pl.DataFrame, taken: Iterable[str]) -> pl.DataFrame:
    """A new column whose name is taken, in any letter case, gets `_scored`."""
    used = {name.strip().casefold() for name in taken}
    names = {}
    for name in added.columns:
        free = name
        while free.casefold() in used:
            free += "_scored"
            names[name] = free
    return added.rename(names) if names else added
