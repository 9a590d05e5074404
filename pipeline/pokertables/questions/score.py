"""Scoring hands: typed, in frames and in files."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import overload

import numpy as np
import polars as pl

from pokertables.cards import numbers, typed
from pokertables.cards.card import Hands
from pokertables.cards.deck import Deck
from pokertables.cards.numbers import Notation
from pokertables.cards.text import spell_hands
from pokertables.errors import PokerError, quoted
from pokertables.kernels.scorer import Scorer, Strengths
from pokertables.models import loaded
from pokertables.parsing import deals
from pokertables.parsing.deals import Street
from pokertables.questions.rows import (
    Parsed,
    Question,
    Verdict,
    answered,
    answered_as_typed,
    answered_lazily,
    parse,
    raise_first,
)
from pokertables.readers.columns.layout import by_name
from pokertables.readers.reading import Names, Reading
from pokertables.warehouse.folder import Dir, Folder

_ROWS_AT_A_TIME = 131_072
"""Small enough for the processor's cache, and large enough that threads seldom trade the GIL."""

_SHORT = "too few known cards: a hand has five, six or seven"

TypedHands = str | Iterable[str | int | Iterable[str | int] | None]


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
            parsed = parse(part, layout)
            read = deals.read_hands(parsed.players[0], parsed.board, None, scorer.deck)
            if strict:
                raise_first(read.findings, list(part.values()))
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


def score_question(folder: Folder, reading: Reading) -> Question:
    def judge(parsed: Parsed) -> Verdict:
        scorer = loaded.scorer(folder)
        read = deals.read_hands(parsed.players[0], parsed.board, reading.street, folder.deck)
        results = described(scorer, read.hands, scorer.strengths(read.hands) * read.playable)
        counts = pl.Series(read.counts * read.playable).cast(pl.Int32).replace(0, None)
        return Verdict(results.with_columns(CardCount=counts), read.playable, read.findings)

    return Question(
        reading, judge, "fewer than five known cards, or a board with unknown hole cards"
    )


@overload
def score(
    hands: pl.LazyFrame,
    columns: Names | None = ...,
    *,
    notation: Notation | None = ...,
    street: Street | None = ...,
    strict: bool = ...,
    sheet: str | None = ...,
    encoding: str | None = ...,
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
    sheet: str | None = ...,
    encoding: str | None = ...,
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
    sheet: str | None = None,
    encoding: str | None = None,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame | pl.LazyFrame:
    """Add Hand, Strength, Score, BestFive, Description and CardCount to hands of 5 to 7 cards.

    `hands` is one hand, a list of them, a frame (a lazy one stays lazy) or a file's `Path`.
    The card `columns` are found from the first rows unless named. `street` uses the board only
    that far. A bad hand raises PokerError; if not `strict`, a Problem column says why instead.
    `sheet` and `encoding` are a file's. Compare hands by Strength: Score ignores kickers.
    """
    folder = Folder.find(dir, deck)
    reading = Reading(
        columns=columns,
        notation=notation,
        street=street,
        strict=strict,
        sheet=sheet,
        encoding=encoding,
    )
    rows = reading.rows(hands)
    if rows is None:
        return _score_typed(hands, score_question(folder, replace(reading, columns="Cards")))
    if isinstance(rows, pl.LazyFrame):
        return answered_lazily(rows, score_question(folder, reading))
    return pl.concat(answered(rows, score_question(folder, reading)))


def _score_typed(hands: object, question: Question) -> pl.DataFrame:
    rows = pl.DataFrame({"Cards": _typed_texts(hands)}, schema={"Cards": pl.String})
    verdict = answered_as_typed(rows, question)
    short = pl.Series(~verdict.complete & ~verdict.findings.bad) & rows["Cards"].is_not_null()
    if not question.reading.strict:
        problem = pl.when(short).then(pl.lit(_SHORT)).otherwise("Problem")
        return rows.hstack(verdict.columns.with_columns(Problem=problem))
    if short.any():
        raise PokerError(f"{quoted(rows['Cards'].filter(short)[0])}: {_SHORT}")
    return rows.hstack(verdict.columns)


def _typed_texts(hands: object) -> list[str | None]:
    texts = [None if hand is None else typed.as_text(hand) for hand in typed.listed(hands)]
    return [typed.as_text(texts)] if typed.is_one_hand(texts) else texts
