"""Who wins a deal."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from pokertables.cards import typed
from pokertables.cards.deck import Deck
from pokertables.cards.numbers import Notation
from pokertables.cards.typed import Typed
from pokertables.kernels.scorer import Scorer
from pokertables.models import loaded
from pokertables.parsing.deals import Deals, Street, count_known, known_first, read_deals
from pokertables.questions.rows import Parsed, Question, Verdict, answered, answered_as_typed
from pokertables.questions.score import described
from pokertables.readers.reading import Names, Reading, Rows, refuse_typed_options, typed_players
from pokertables.warehouse.folder import Dir, Folder

UNFINISHED = "the board is unfinished, or a player's cards are unknown"


def showdown(
    players: Iterable[Typed] | pl.DataFrame | pl.LazyFrame | os.PathLike[str],
    board: Typed = None,
    *,
    player_columns: Sequence[Names] | None = None,
    board_columns: Names | None = None,
    notation: Notation | None = None,
    street: Street | None = None,
    strict: bool = True,
    skip_unknown: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    summary: bool = False,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame:
    """One row a deal: Winners ("1", or "1+2" for a split), each Share of the pot, and each hand.

    `players` are two to ten hands: hole cards with a `board`, or whole hands without one. Or it
    is a frame or a file's `Path` with a deal a row, read as by `score`. A deal with an unfinished
    board has no winner, nor has one with a player whose cards are unknown, unless `skip_unknown`
    leaves that player out. `summary` counts each Player's Wins and Ties instead.
    """
    folder = Folder.find(dir, deck)
    reading = Reading(
        player_columns=player_columns,
        board_columns=board_columns,
        notation=notation,
        street=street,
        strict=strict,
        skip_unknown=skip_unknown,
        sheet=sheet,
        encoding=encoding,
    )
    if (rows := reading.rows(players)) is not None:
        refuse_typed_options(board=board)
        return pl.concat(results(rows, showdown_question(folder, reading), summary))
    seats = {f"Player{seat}": [text] for seat, text in enumerate(typed_players(players), 1)}
    deal = pl.DataFrame(seats | ({} if board is None else {"Board": [typed.as_text(board)]}))
    reading = replace(reading, player_columns=list(seats))
    added = answered_as_typed(deal, showdown_question(folder, reading, board is not None)).columns
    return _summary([added]) if summary else deal.hstack(added)


def results(rows: Rows, question: Question, summary: bool) -> Iterator[pl.DataFrame]:
    batches = answered(rows, question, alone=summary)
    return iter([_summary(batches)]) if summary else batches


def showdown_question(
    folder: Folder, reading: Reading, typed_board: bool | None = None
) -> Question:
    """`typed_board` says of a typed deal whether it has a board. Its hands must be whole."""

    def judge(parsed: Parsed) -> Verdict:
        deals = read_deals(
            parsed.players,
            parsed.board,
            reading.street,
            folder.deck,
            skip_unknown=reading.skip_unknown,
        )
        if typed_board is not None:
            _check_whole(deals, typed_board)
        return _judge(loaded.scorer(folder), deals)

    return Question(reading, judge, UNFINISHED, several_players=True)


def _check_whole(deals: Deals, has_board: bool) -> None:
    cure = "with a board, a player has two" if has_board else "give five or more, or --board"
    for held in map(count_known, deals.players):
        is_short = held < (2 if has_board else 5)
        deals.findings.add(is_short, held, lambda count: f"too few cards ({count}): {cure}")


def _judge(scorer: Scorer, deals: Deals) -> Verdict:
    known = deals.known & ~deals.findings.bad
    hands = [known_first(np.vstack([hole, deals.board]), 7) for hole in deals.players]
    strengths = np.array([scorer.strengths(hand) * known for hand in hands]) * deals.seated
    complete = (
        known
        & ((strengths > 0) == deals.seated).all(axis=0)
        & np.isin(count_known(deals.board), (0, 5))
    )
    won = (strengths == strengths.max(axis=0)) & complete
    seats = range(1, len(hands) + 1)
    with np.errstate(invalid="ignore"):
        parts = np.where(deals.seated, won / won.sum(axis=0), np.nan)
    shares = pl.DataFrame({f"Share{seat}": row for seat, row in zip(seats, parts, strict=True)})
    winners = (pl.when(pl.col(f"Share{seat}") > 0).then(pl.lit(str(seat))) for seat in seats)
    columns = shares.fill_nan(None).select(
        pl.concat_str(winners, separator="+", ignore_nulls=True).replace("", None).alias("Winners"),
        pl.all(),
    )
    each = [described(scorer, hand, row) for hand, row in zip(hands, strengths, strict=True)]
    columns = columns.hstack(
        [
            results[name].alias(f"{name}{seat}")
            for name in ("Hand", "Strength", "BestFive")
            for seat, results in zip(seats, each, strict=True)
        ]
    )
    return Verdict(columns, complete, deals.findings)


def _summary(batches: Iterable[pl.DataFrame]) -> pl.DataFrame:
    counted = (
        batch.select(r"^Share\d+$")
        .select(
            Wins=pl.concat_list((pl.all() == 1).sum()),
            Ties=pl.concat_list(pl.all().is_between(0, 1, closed="none").sum()),
        )
        .explode("Wins", "Ties")
        .select(
            pl.int_range(1, pl.len() + 1, dtype=pl.Int32).alias("Player"), pl.all().cast(pl.Int64)
        )
        for batch in batches
    )
    return pl.concat(counted).group_by("Player").sum().sort("Player")
