"""Who wins a deal."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal, Unpack, overload

import numpy as np
import polars as pl

from pokertables.cards import games, hand_text, problems
from pokertables.cards.deals import Deals, Mask, count_known
from pokertables.cards.games import BOARD_SIZE, Game
from pokertables.cards.hand_text import CardText
from pokertables.errors import PokerError, option
from pokertables.files.card_columns import Layout
from pokertables.files.reading import Reading, Rows, check_player_count
from pokertables.kernels import pots
from pokertables.questions.made_hands import best_hands, result_columns, scorers_of
from pokertables.questions.rows import Answers, DealKeywords, Parsed, Question, answered, settings
from pokertables.styles import Styles
from pokertables.warehouse.folder import Folder

_MOST_PLAYERS = max(game.most_players for game in games.GAMES.values())
STYLES: Styles = {
    "Wins": "count",
    "Ties": "count",
    **{f"Share{seat}": "percent" for seat in range(1, _MOST_PLAYERS + 1)},
}
_OF_EACH_PLAYER = ("Hand", "Strength", "BestFive", "LowStrength", "LowBestFive")

UNFINISHED = "the board is unfinished, or a player's cards are unknown"


@overload
def showdown(
    players: Iterable[CardText] | Rows,
    board: CardText = ...,
    *,
    summary: bool = ...,
    stream: Literal[False] = ...,
    **keywords: Unpack[DealKeywords],
) -> pl.DataFrame: ...
@overload
def showdown(
    players: Iterable[CardText] | Rows,
    board: CardText = ...,
    *,
    summary: bool = ...,
    stream: Literal[True],
    **keywords: Unpack[DealKeywords],
) -> Iterator[pl.DataFrame]: ...
def showdown(
    players: Iterable[CardText] | Rows,
    board: CardText = None,
    *,
    summary: bool = False,
    stream: bool = False,
    **keywords: Unpack[DealKeywords],
) -> pl.DataFrame | Iterator[pl.DataFrame]:
    """One row a deal: Winners ("1", or "1+2" for a split), each Share of the pot, and each hand.

    `players` are two to ten hands: hole cards with a `board`, or whole hands without one. Or it
    is a frame or a file's `Path` with a deal a row, read with the keywords of `score` and with
    `player_columns`. A deal with an unfinished board has no winner, nor has one with a player whose
    cards are unknown, unless `skip_unknown` leaves that player out. `summary` counts each Player's
    Wins and Ties instead.

    In a `game` with a split pot, a Share is of the whole pot, Winners is everyone with a share,
    and each player has a LowStrength and a LowBestFive, null without a low.
    """
    reading, folder = settings(keywords, DealKeywords)
    layout = None
    if (rows := reading.rows(players, board=board)) is None:
        hands = enumerate(hand_text.listed(players), 1)
        seats = {f"Player{seat}": [hand_text.as_text(hand)] for seat, hand in hands}
        check_player_count(len(seats), reading.game)
        shared = {} if board is None else {"Board": [hand_text.as_text(board)]}
        rows = pl.DataFrame(seats | shared)
        layout = Layout(tuple((seat,) for seat in seats), tuple(shared), reading.notation)
    answer = partial(_answer, folder, reading, layout is not None)
    why = UNFINISHED + skipping_advice(reading)
    results = answered(rows, Question(reading, "deal", answer, why, layout, keeps_rows=not summary))
    if summary:
        results = iter([_summary(results)])
    return results if stream else pl.concat(results)


def skipping_advice(reading: Reading) -> str:
    advice = f" ({option('skip_unknown', True)} leaves out such a player)"
    return "" if reading.skip_unknown else advice


def _check_whole(deals: Deals, game: Game, has_board: bool) -> None:
    if not has_board and not game.hand_sizes:
        raise PokerError(f"a showdown in {game.title} needs {option('board')}")
    sizes = game.hole_sizes if has_board else game.hand_sizes
    cure = f"{'with a board, a player' if has_board else 'a hand'} has {problems.in_words(sizes)}"
    if game.has_board and not has_board:
        cure += f"; hole cards need {option('board')}"
    for held in map(count_known, deals.players):
        deals.bad.add(held < min(sizes), held, lambda n: f"too few cards ({n}): {cure}")


def _answer(folder: Folder, reading: Reading, is_typed: bool, parsed: Parsed) -> Answers:
    game, scorers = reading.game, scorers_of(reading.game, folder)
    deals = parsed.deals(reading, folder.deck)
    if is_typed:
        _check_whole(deals, game, has_board=bool(parsed.board))
    known = deals.known & ~deals.bad.mask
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
    return Answers(pl.DataFrame([_winners(shares > 0), *columns]), complete, deals.bad)


def _winners(has_share: Mask) -> pl.Series:
    """As in 1+3, from a row for each player."""
    seats = np.arange(len(has_share))
    sets, which = np.unique((1 << seats) @ has_share, return_inverse=True)
    names = ["+".join(map(str, seats[bits >> seats & 1 > 0] + 1)) or None for bits in sets]
    return pl.Series("Winners", names, pl.String).gather(which)


def _summary(batches: Iterable[pl.DataFrame]) -> pl.DataFrame:
    shares = (batch.select(r"^Share\d+$").to_numpy() for batch in batches)
    counts = [[(each == 1).sum(0), ((each > 0) & (each < 1)).sum(0)] for each in shares]
    wins, ties = np.array(counts, dtype=np.int64).sum(axis=0)
    players = np.arange(1, len(wins) + 1, dtype=np.int32)
    return pl.DataFrame({"Player": players, "Wins": wins, "Ties": ties})


def remarks(deal: object, *, summary: bool, board: object, **_: object) -> Iterator[str]:
    """What the command says under a typed deal."""
    if isinstance(deal, pl.DataFrame) and not summary and deal["Winners"].has_nulls():
        chances = " `pokertables equity` gives each player's chance." if board else ""
        yield f"There is no winner: {UNFINISHED}.{chances}"
