"""Scoring hands: typed, in frames and in files."""

import os
from collections.abc import Iterable, Sequence
from typing import overload

import numpy as np
import polars as pl

from pokertables.cards import cells, deals, numbers, typed
from pokertables.cards.card import Hands
from pokertables.cards.deals import Scorable, Street, check_street
from pokertables.cards.deck import Deck
from pokertables.cards.numbers import Notation
from pokertables.cards.text import spell_hands
from pokertables.errors import PokerError, quoted
from pokertables.kernels.scorer import Scorer, Strengths
from pokertables.models import loaded
from pokertables.questions import hand_rows
from pokertables.questions.hand_rows import Job, Verdict
from pokertables.readers.columns.hand_layout import of_hands
from pokertables.readers.columns.layout import Layout, Names, by_name
from pokertables.readers.source import SAMPLE_ROWS
from pokertables.warehouse.folder import Dir, Folder

_ROWS_AT_A_TIME = 131_072
"""Small enough for the processor's cache, and large enough that threads seldom trade the GIL."""

_SHORT = "too few known cards: a hand has five, six or seven"

TypedHands = str | Iterable[str | int | Iterable[str | int] | None]


def _read(
    columns: dict[str, pl.Series], layout: Layout, street: Street | None, deck: Deck
) -> Scorable:
    own, board = (
        cells.read([columns[name] for name in names], layout.notation)
        for names in (layout.players[0], layout.board)
    )
    return deals.read_hands(own, board, street, deck)


def strength(
    *columns: str | pl.Expr,
    notation: Notation | None = None,
    strict: bool = True,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.Expr:
    """A Polars expression for Strength, over one column of hands or several of cards.

    Fewer than five known cards give null. A bad hand raises PokerError, or gives null if not
    `strict`. Cards written as numbers need a `notation`: "code", "id" or "uci".
    """
    flat = [c for given in columns for c in (given if isinstance(given, list | tuple) else [given])]
    if not flat:
        raise PokerError("strength needs at least one column")
    # An expression such as pl.all() would otherwise run the function once a column.
    exprs = (pl.col(column) if isinstance(column, str) else column for column in flat)
    inputs = [pl.struct(expr) if expr.meta.has_multiple_outputs() else expr for expr in exprs]
    notation = numbers.check_notation(notation)
    scorer = loaded.scorer(Folder.find(dir, deck))

    def of_batch(given: Sequence[pl.Series]) -> pl.Series:
        batch = [
            c
            for each in given
            for c in (each.struct.unnest() if each.dtype == pl.Struct else [each])
        ]
        rows = max(map(len, batch)) if all(map(len, batch)) else 0
        named: dict[str, pl.Series] = {}
        for column in batch:  # Literals come as one row, and names can repeat.
            name = column.name if column.name not in named else f"{column.name} {len(named) + 1}"
            named[name] = column if len(column) == rows else column.new_from_index(0, rows)
        layout = by_name(list(named), notation)
        found = np.empty(rows, dtype=np.int64)
        for start in range(0, rows, _ROWS_AT_A_TIME):
            part = {name: column.slice(start, _ROWS_AT_A_TIME) for name, column in named.items()}
            read = _read(part, layout, None, scorer.deck)
            if strict:
                hand_rows.raise_first(read.findings, list(part.values()))
            found[start : start + _ROWS_AT_A_TIME] = scorer.strengths(read.hands) * read.playable
        return pl.Series(found) if found.all() else pl.Series(found).replace(0, None)

    return pl.map_batches(inputs, of_batch, return_dtype=pl.Int64, is_elementwise=True).alias(
        "Strength"
    )


def described(scorer: Scorer, hands: Hands, strengths: Strengths) -> pl.DataFrame:
    """The results of each hand, all null where its strength is 0."""
    best = pl.lit(spell_hands(scorer.best_five(hands, strengths)))
    return scorer.results[strengths.astype(np.uint32)].select(
        "Hand",
        "Strength",
        "Score",
        BestFive=pl.when(pl.col("Strength").is_not_null()).then(best),
        Description="Description",
    )


def score_job(
    folder: Folder, columns: Names | None, notation: str | None, street: str | None, strict: bool
) -> Job:
    known_notation, known_street = numbers.check_notation(notation), check_street(street)

    def judge(rows: pl.DataFrame, layout: Layout) -> Verdict:
        scorer = loaded.scorer(folder)
        read = _read(rows.to_dict(), layout, known_street, folder.deck)
        results = described(scorer, read.hands, scorer.strengths(read.hands) * read.playable)
        counts = pl.Series(read.counts * read.playable).cast(pl.Int32).replace(0, None)
        return Verdict(results.with_columns(CardCount=counts), read.playable, read.findings)

    return Job(
        lambda sample: of_hands(sample, columns, known_notation),
        judge,
        "fewer than five known cards, or a board with unknown hole cards",
        strict,
    )


@overload
def score(
    hands: pl.LazyFrame,
    columns: Names | None = ...,
    *,
    notation: Notation | None = ...,
    street: Street | None = ...,
    strict: bool = ...,
    deck: Deck | None = ...,
    dir: Dir = ...,
) -> pl.LazyFrame: ...
@overload
def score(
    hands: TypedHands | pl.DataFrame | os.PathLike[str],
    columns: Names | None = ...,
    *,
    notation: Notation | None = ...,
    street: Street | None = ...,
    strict: bool = ...,
    deck: Deck | None = ...,
    dir: Dir = ...,
) -> pl.DataFrame: ...
def score(
    hands: TypedHands | pl.DataFrame | pl.LazyFrame | os.PathLike[str],
    columns: Names | None = None,
    *,
    notation: Notation | None = None,
    street: Street | None = None,
    strict: bool = True,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame | pl.LazyFrame:
    """Add Hand, Strength, Score, BestFive, Description and CardCount to hands of 5 to 7 cards.

    `hands` is one hand, a list of them, a frame (a lazy one stays lazy) or a file's `Path`.
    The card `columns` are found from the first rows unless named. `street` uses the board only
    that far. A bad hand raises PokerError; if not `strict`, a Problem column says why instead.
    Compare hands by Strength: Score ignores kickers.
    """
    folder = Folder.find(dir, deck)
    rows = hand_rows.as_rows(hands)
    if rows is None and columns is not None:
        raise PokerError("--columns goes with a file or a frame, not with typed hands")
    job = score_job(folder, "Cards" if rows is None else columns, notation, street, strict)
    if rows is None:
        return _score_typed(hands, job)
    if isinstance(rows, pl.LazyFrame):
        return _score_lazily(rows, job, look_first=columns is None)
    return pl.concat(hand_rows.annotated(rows, job))


def _score_lazily(hands: pl.LazyFrame, job: Job, look_first: bool) -> pl.LazyFrame:
    empty = hands.collect_schema().to_frame()
    layout = job.find_layout(hands.head(SAMPLE_ROWS).collect() if look_first else empty)
    schema = job.results(empty, layout)[0].schema
    names = hand_rows.free_names(schema, empty.columns)

    def of_batch(batch: Sequence[pl.Series]) -> pl.Series:
        rows = pl.DataFrame(batch)
        hand_rows.check_unseen(rows, layout)
        return job.results(rows, layout)[0].rename(names).to_struct()

    added = pl.map_batches(
        [pl.nth(empty.columns.index(name)) for name in (*layout.columns, *layout.unseen)],
        of_batch,
        return_dtype=pl.Struct({names[name]: dtype for name, dtype in schema.items()}),
        is_elementwise=True,
    )
    return hands.with_columns(added.struct.unnest())


def _score_typed(hands: object, job: Job) -> pl.DataFrame:
    rows = pl.DataFrame({"Cards": _typed_texts(hands)}, schema={"Cards": pl.String})
    added, verdict = job.results(rows, job.find_layout(rows.head(SAMPLE_ROWS)))
    short = pl.Series(~verdict.complete & ~verdict.findings.bad) & rows["Cards"].is_not_null()
    if job.strict and short.any():
        raise PokerError(f"{quoted(rows['Cards'].filter(short)[0])}: {_SHORT}")
    if not job.strict:
        added = added.with_columns(Problem=pl.when(short).then(pl.lit(_SHORT)).otherwise("Problem"))
    return rows.hstack(added)


def _typed_texts(hands: object) -> list[str | None]:
    texts = [None if hand is None else typed.as_text(hand) for hand in typed.listed(hands)]
    return [typed.as_text(texts)] if typed.is_one_hand(texts) else texts
