"""Scoring hands: typed, in frames and in files."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal, Unpack, overload

import numpy as np
import polars as pl

from pokertables.cards import games, hand_text, problems
from pokertables.cards.card import BLANK
from pokertables.cards.deals import Scorable, count_known, known_first, read_hands
from pokertables.cards.hand_text import CardText
from pokertables.errors import PokerError, option
from pokertables.files.card_columns import Layout
from pokertables.files.reading import Names, Reading, Rows
from pokertables.questions.made_hands import best_hands, result_columns, scorers_of, zero_as_null
from pokertables.questions.rows import (
    Answers,
    Keywords,
    Parsed,
    Question,
    answered,
    answered_lazily,
    settings,
)
from pokertables.warehouse.folder import Folder

TypedHands = str | Iterable[str | int | Iterable[str | int] | None]

_INCOMPLETE = "too few known cards, or a board with unknown hole cards"


class _Keywords(Keywords, total=False):
    board: CardText
    labels: bool


@overload
def score(
    hands: pl.LazyFrame,
    columns: Names | None = ...,
    *,
    stream: Literal[False] = ...,
    **keywords: Unpack[_Keywords],
) -> pl.LazyFrame: ...
@overload
def score(
    hands: TypedHands | pl.DataFrame | os.PathLike[str],
    columns: Names | None = ...,
    *,
    stream: Literal[False] = ...,
    **keywords: Unpack[_Keywords],
) -> pl.DataFrame: ...
@overload
def score(
    hands: TypedHands | Rows,
    columns: Names | None = ...,
    *,
    stream: Literal[True],
    **keywords: Unpack[_Keywords],
) -> Iterator[pl.DataFrame]: ...
def score(
    hands: TypedHands | Rows,
    columns: Names | None = None,
    *,
    board: CardText = None,
    labels: bool = False,
    stream: bool = False,
    **keywords: Unpack[Keywords],
) -> pl.DataFrame | pl.LazyFrame | Iterator[pl.DataFrame]:
    """Add Hand, Strength, Score, BestFive, Description and CardCount to hands.

    `hands` is one hand, a list of them, a frame (a lazy one stays lazy) or a file's `Path`. Typed
    hands may be hole cards that share a `board`. The card `columns` and `board_columns` are found
    from the first rows unless named. `street` uses the board only that far. A bad hand raises
    PokerError; if not `strict`, a Problem column says why instead. `sheet` and `encoding` are a
    file's. `stream` gives the rows as a series of frames, so that a file need not fit in memory.
    Cards written as numbers need a `notation`. `deck` and `dir` choose the tables.

    In a low `game` there is no Score; with a split pot, LowStrength, LowBestFive and
    LowDescription are added. `labels` adds Hold'em's made hand, its draws and their details.
    Compare hands by Strength: Score ignores kickers.
    """
    reading, folder = settings(keywords, Keywords, columns=columns)
    if labels and reading.game != games.HOLDEM:
        title = reading.game.title
        raise PokerError(f"{option('labels', True)} is for {games.HOLDEM.title}, not {title}")
    layout = None
    if (rows := reading.rows(hands, board=board)) is None:
        rows = _typed_rows(hands, board)
        layout = Layout((("Cards",),), tuple(rows.columns[1:]), reading.notation)
    answer = partial(_answer, folder, reading, labels, layout is not None)
    question = Question(reading, "hand", answer, _INCOMPLETE, layout)
    if stream:
        return answered(rows, question)
    if isinstance(rows, pl.LazyFrame):
        return answered_lazily(rows, question)
    return pl.concat(answered(rows, question))


def _typed_rows(hands: object, board: CardText) -> pl.DataFrame:
    texts = [None if hand is None else hand_text.as_text(hand) for hand in hand_text.listed(hands)]
    if hand_text.is_one_hand(texts):
        texts = [hand_text.as_text(texts)]
    columns = [pl.Series("Cards", texts, pl.String)]
    if board is not None:
        columns.append(pl.Series("Board", [hand_text.as_text(board)] * len(texts), pl.String))
    return pl.DataFrame(columns)


def _answer(
    folder: Folder, reading: Reading, labels: bool, is_typed: bool, parsed: Parsed
) -> Answers:
    game = reading.game
    read = read_hands(parsed.players[0], parsed.board, reading.street, folder.deck, game)
    if is_typed and not read.playable.all():  # In a file, a short hand is one that ended early.
        is_short = ~read.playable & parsed.columns["Cards"].is_not_null().to_numpy()
        read.bad.add(is_short, is_short.view(np.uint8), lambda _: problems.too_few(game))
    halves = best_hands(scorers_of(game, folder), game, read.hole, read.board, read.playable)
    counts = zero_as_null("CardCount", (read.counts * read.playable).astype(np.int32))
    columns = result_columns(halves).hstack([counts, *(_labels(read, folder) if labels else ())])
    return Answers(columns, read.playable, read.bad)


def _labels(read: Scorable, folder: Folder) -> pl.DataFrame:
    from pokertables.database.labels import labels

    [held] = games.HOLDEM.hole_sizes
    hole, board = (read.hole, read.board) if len(read.board) else np.split(read.hole, [held])
    # Beside an empty board, a whole hand has no hole cards to label.
    is_labelled = read.playable & (count_known(hole) == held)
    hole, board = (np.where(is_labelled, part, np.uint8(BLANK)) for part in (hole, board))
    return labels(known_first(hole, held), known_first(board, games.BOARD_SIZE), folder)
