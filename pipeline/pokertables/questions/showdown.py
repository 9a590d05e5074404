"""Who wins a deal."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from pokertables.cards import games, hand_text, problems
from pokertables.cards.deals import Deals, Mask, Street, count_known, read_deals
from pokertables.cards.deck import Deck
from pokertables.cards.games import BOARD_SIZE, Game
from pokertables.cards.hand_text import CardText
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError, option
from pokertables.files.reading import Names, Reading, check_player_count, refuse_typed_options
from pokertables.kernels import pots
from pokertables.kernels.scorer import Scorer
from pokertables.questions.best_hands import best_hands, result_columns, scorers_of
from pokertables.questions.rows import Parsed, Question, Verdict, answered, answered_as_typed
from pokertables.styles import Styles
from pokertables.warehouse.folder import Dir, Folder

_MOST_PLAYERS = max(game.most_players for game in games.GAMES.values())
STYLES: Styles = {
    "Wins": "count",
    "Ties": "count",
    **{f"Share{seat}": "percent" for seat in range(1, _MOST_PLAYERS + 1)},
}
_OF_EACH_PLAYER = ("Hand", "Strength", "BestFive", "LowStrength", "LowBestFive")

UNFINISHED = "the board is unfinished, or a player's cards are unknown"


def showdown(
    players: Iterable[CardText] | pl.DataFrame | pl.LazyFrame | os.PathLike[str],
    board: CardText = None,
    *,
    game: str = games.HOLDEM.name,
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

    In a `game` with a split pot, a Share is of the whole pot, Winners is everyone with a share,
    and each player has a LowStrength and a LowBestFive, null without a low.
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
        game=games.find(game),
    )
    if (rows := reading.rows(players)) is not None:
        refuse_typed_options(board=board)
        batches = answered(rows, showdown_question(folder, reading), alone=summary)
        return summarised(batches) if summary else pl.concat(batches)
    seats = {
        f"Player{n}": [hand_text.as_text(hand)]
        for n, hand in enumerate(hand_text.listed(players), 1)
    }
    check_player_count(len(seats), reading.game)
    deal = pl.DataFrame(seats | ({} if board is None else {"Board": [hand_text.as_text(board)]}))
    reading = replace(reading, player_columns=list(seats))
    added = answered_as_typed(deal, showdown_question(folder, reading, board is not None)).columns
    return summarised([added]) if summary else deal.hstack(added)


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
            game=reading.game,
        )
        if typed_board is not None:
            _check_whole(deals, reading.game, typed_board)
        return _judge(deals, reading.game, scorers_of(reading.game, folder))

    return Question(reading, judge, UNFINISHED, several_players=True)


def _check_whole(deals: Deals, game: Game, has_board: bool) -> None:
    if not has_board and not game.hand_sizes:
        raise PokerError(f"a showdown in {game.title} needs {option('board')}")
    sizes = game.hole_sizes if has_board else game.hand_sizes
    cure = f"{'with a board, a player' if has_board else 'a hand'} has {problems.in_words(sizes)}"
    if game.has_board and not has_board:
        cure += f"; hole cards need {option('board')}"
    for held in map(count_known, deals.players):
        deals.findings.add(held < min(sizes), held, lambda n: f"too few cards ({n}): {cure}")


def _judge(deals: Deals, game: Game, scorers: list[Scorer]) -> Verdict:
    known = deals.known & ~deals.findings.bad
    players = [
        best_hands(scorers, game, hole, deals.board, known & seated)
        for hole, seated in zip(deals.players, deals.seated, strict=True)
    ]
    strengths = np.array([[half.strengths for half in halves] for halves in players])
    complete = (
        known
        & ((strengths[:, 0] > 0) == deals.seated).all(axis=0)
        & np.isin(count_known(deals.board), (0, BOARD_SIZE))
    )
    shares = np.where(deals.seated & complete, pots.shares(strengths), np.nan)
    seats = range(1, len(players) + 1)
    columns = [pl.Series(f"Share{s}", shares[s - 1], nan_to_null=True) for s in seats]
    each = list(map(result_columns, players))
    columns += [
        each[seat - 1][name].alias(f"{name}{seat}")
        for name in _OF_EACH_PLAYER
        if name in each[0].columns
        for seat in seats
    ]
    return Verdict(pl.DataFrame([_winners(shares > 0), *columns]), complete, deals.findings)


def _winners(has_share: Mask) -> pl.Series:
    """As in 1+3, from a row for each player."""
    seats = np.arange(len(has_share))
    sets, which = np.unique((1 << seats) @ has_share, return_inverse=True)
    names = ["+".join(map(str, seats[bits >> seats & 1 > 0] + 1)) or None for bits in sets]
    return pl.Series("Winners", names, pl.String).gather(which)


def summarised(batches: Iterable[pl.DataFrame]) -> pl.DataFrame:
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
