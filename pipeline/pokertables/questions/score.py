"""Scoring hands: typed, in frames and in files."""

import os
from collections.abc import Iterable
from typing import overload

import numpy as np
import polars as pl

from pokertables.cards import games, hand_text, numbers, problems
from pokertables.cards.card import BLANK
from pokertables.cards.cells import no_problems
from pokertables.cards.deals import Scorable, Street, count_known, known_first, read_hands
from pokertables.cards.deck import Deck
from pokertables.cards.hand_text import CardText
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError, option
from pokertables.files.columns.layout import Layout
from pokertables.files.reading import Names, Reading, refuse_typed_options
from pokertables.questions.best_hands import best_hands, result_columns, scorers_of, zero_as_null
from pokertables.questions.rows import (
    Parsed,
    Question,
    Verdict,
    answered,
    answered_lazily,
    parse,
    raise_first,
)
from pokertables.warehouse.folder import Dir, Folder

TypedHands = str | Iterable[str | int | Iterable[str | int] | None]


def score_question(folder: Folder, reading: Reading, labels: bool) -> Question:
    game = reading.game
    if labels and game != games.HOLDEM:
        raise PokerError(f"{option('labels', True)} is for {games.HOLDEM.title}, not {game.title}")

    def judge(parsed: Parsed) -> Verdict:
        read = read_hands(parsed.players[0], parsed.board, reading.street, folder.deck, game)
        halves = best_hands(scorers_of(game, folder), game, read.hole, read.board, read.playable)
        counts = zero_as_null("CardCount", (read.counts * read.playable).astype(np.int32))
        columns = result_columns(halves).hstack(
            [counts, *(_labels(read, folder) if labels else ())]
        )
        return Verdict(columns, read.playable, read.findings)

    return Question(reading, judge, "too few known cards, or a board with unknown hole cards")


def _labels(read: Scorable, folder: Folder) -> pl.DataFrame:
    from pokertables.queries.labels import labels

    [held] = games.HOLDEM.hole_sizes
    hole, board = (read.hole, read.board) if len(read.board) else np.split(read.hole, [held])
    # Beside an empty board, a whole hand has no hole cards to label.
    is_labelled = read.playable & (count_known(hole) == held)
    hole, board = (np.where(is_labelled, part, np.uint8(BLANK)) for part in (hole, board))
    return labels(known_first(hole, held), known_first(board, games.BOARD_SIZE), folder)


@overload
def score(
    hands: pl.LazyFrame,
    columns: Names | None = ...,
    *,
    board: CardText = ...,
    game: str = ...,
    labels: bool = ...,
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
    board: CardText = ...,
    game: str = ...,
    labels: bool = ...,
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
    board: CardText = None,
    game: str = games.HOLDEM.name,
    labels: bool = False,
    notation: Notation | None = None,
    street: Street | None = None,
    strict: bool = True,
    sheet: str | None = None,
    encoding: str | None = None,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame | pl.LazyFrame:
    """Add Hand, Strength, Score, BestFive, Description and CardCount to hands.

    `hands` is one hand, a list of them, a frame (a lazy one stays lazy) or a file's `Path`. Typed
    hands may be hole cards that share a `board`. The card `columns` are found from the first rows
    unless named. `street` uses the board only that far. A bad hand raises PokerError; if not
    `strict`, a Problem column says why instead. `sheet` and `encoding` are a file's.

    In a low `game` there is no Score; with a split pot, LowStrength, LowBestFive and
    LowDescription are added. `labels` adds Hold'em's Made, FlushDraw and StraightDraw.
    Compare hands by Strength: Score ignores kickers.
    """
    folder = Folder.find(dir, deck)
    reading = Reading(
        columns=columns,
        notation=notation,
        street=street,
        strict=strict,
        sheet=sheet,
        encoding=encoding,
        game=games.find(game),
    )
    rows, question = reading.rows(hands), score_question(folder, reading, labels)
    if rows is None:
        return _score_typed(hands, board, question)
    refuse_typed_options(board=board)
    if isinstance(rows, pl.LazyFrame):
        return answered_lazily(rows, question)
    return pl.concat(answered(rows, question))


def _score_typed(hands: object, board: CardText, question: Question) -> pl.DataFrame:
    """There are no columns to find, and a hand that is too short is a problem."""
    reading, texts = question.reading, _typed_texts(hands)
    columns = {"Cards": pl.Series("Cards", texts, pl.String)}
    if board is not None:
        columns["Board"] = pl.Series("Board", [hand_text.as_text(board)] * len(texts), pl.String)
    layout = Layout((("Cards",),), tuple(columns)[1:], reading.notation)
    verdict = question.judge(parse(columns, layout))
    findings = verdict.findings
    if findings.problems is not None and not reading.notation:
        numbers.refuse_bare(filter(None, texts))
    is_short = ~verdict.complete & np.array([text is not None for text in texts], dtype=np.bool_)
    findings.add(is_short, is_short.view(np.uint8), lambda _: problems.too_few(reading.game))
    scored = pl.DataFrame(list(columns.values())).hstack(verdict.columns)
    if reading.strict:
        raise_first(findings, list(columns.values()))
        return scored
    said = no_problems(len(texts)) if findings.problems is None else findings.problems
    return scored.with_columns(Problem=said)


def _typed_texts(hands: object) -> list[str | None]:
    texts = [None if hand is None else hand_text.as_text(hand) for hand in hand_text.listed(hands)]
    return [hand_text.as_text(texts)] if hand_text.is_one_hand(texts) else texts
