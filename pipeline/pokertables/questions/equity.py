"""Who will win: the equity of hands and ranges."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, Literal, Unpack, cast, get_args, overload

import numpy as np
import polars as pl

from pokertables.cards import cells, games, hand_text
from pokertables.cards.card import NAMES, Hand, spell
from pokertables.cards.deck import STANDARD
from pokertables.cards.games import BOARD_SIZE, HOLDEM, Game
from pokertables.cards.hand_text import CardText
from pokertables.cards.omaha_ranges import every_holding
from pokertables.errors import MOST_SEED, PokerError, choose, option, whole_number
from pokertables.files.reading import Rows, as_rows, check_player_count
from pokertables.kernels.equity import Spot, Tally, by_flop, by_next_card, tally
from pokertables.kernels.equity.sampling import MOST_HOLDINGS
from pokertables.kernels.equity.spot import TooMuchWork
from pokertables.kernels.pots import TIES, WINS
from pokertables.models import kernel_inputs
from pokertables.questions import equity_rows, spots
from pokertables.questions.rows import DealKeywords, settings
from pokertables.questions.spots import Given, known_hole, range_text
from pokertables.styles import Styles
from pokertables.warehouse.folder import Folder

By = Literal["holding", "next-card", "flop"]

STYLES: Styles = {
    **dict.fromkeys(["Deals", "Wins", "Ties"], "count"),
    **dict.fromkeys(["Equity", "HighEquity", "LowEquity", "StandardError"], "percent"),
    **{
        f"{half}Equity{seat + 1}": "percent"
        for half in ("", "High", "Low")
        for seat in range(max(game.most_players for game in games.GAMES.values()))
    },
}

_Breakdown = tuple[Tally, np.ndarray, list[pl.Series]]
"""With each row's seat, and the columns that say what the row is."""


@overload
def equity(
    players: Iterable[Given] | Rows,
    board: CardText | Rows = ...,
    dead: CardText = ...,
    *,
    by: By | None = ...,
    seed: int = ...,
    stream: Literal[False] = ...,
    **keywords: Unpack[DealKeywords],
) -> pl.DataFrame: ...
@overload
def equity(
    players: Iterable[Given] | Rows,
    board: CardText | Rows = ...,
    dead: CardText = ...,
    *,
    by: By | None = ...,
    seed: int = ...,
    stream: Literal[True],
    **keywords: Unpack[DealKeywords],
) -> Iterator[pl.DataFrame]: ...
def equity(
    players: Iterable[Given] | Rows,
    board: CardText | Rows = "",
    dead: CardText = "",
    *,
    by: By | None = None,
    seed: int = 0,
    stream: bool = False,
    **keywords: Unpack[DealKeywords],
) -> pl.DataFrame | Iterator[pl.DataFrame]:
    """One row a player, over every way to finish the board. A tie among k players is worth 1/k.

    Each of the `players` is hole cards, "random", a range such as "QQ+,AK,KQo:0.5" (in Omaha,
    "AA$ds,KQJT-T987"), or the `Path` of a file that holds one. `by` gives each player a row for
    each Hole of their range, for each next Card or, heads-up, for each row of Flops. What would
    take too long to count is sampled with `seed`, and then the result has a StandardError.

    Given a frame or a file's `Path` with a deal a row, read as by `showdown`, it adds each player's
    Equity and the Deals to every row. So it does for typed players and a `board` of such rows.
    The other keywords are those of `showdown`, such as `game`, `deck` and `dir`.
    """
    reading, folder = settings(keywords, DealKeywords)
    whole_number(seed, option("seed"), 0, MOST_SEED)
    spots.check_supported("equity", reading.game, folder.deck)
    if as_rows(players) is not None:
        rows = reading.rows(players, board=as_rows(board) is not None or board, dead=dead, by=by)
        results = equity_rows.with_equity(cast(Rows, rows), [], (), folder, reading, seed)
    elif (boards := reading.rows(board, by=by)) is not None:
        reading.refuse("player_columns", "skip_unknown", goes_with="a file of players")
        texts, gone = _texts_of(hand_text.listed(players), reading.game), hand_text.parse(dead)
        results = equity_rows.with_equity(boards, texts, gone, folder, reading, seed)
    else:
        reading.refuse("notation", "street")
        cards = hand_text.parse(cast(CardText, board)), hand_text.parse(dead)
        results = iter(
            [_of_spot(hand_text.listed(players), *cards, by, seed, reading.game, folder)]
        )
    return results if stream else pl.concat(results)


def _texts_of(players: list[Any], game: Game) -> list[str]:
    check_player_count(len(players), game)
    return list(map(range_text, players))


def _of_spot(
    given: list[Any], board: Hand, dead: Hand, by: By | None, seed: int, game: Game, folder: Folder
) -> pl.DataFrame:
    by = None if by is None else choose(by, get_args(By), "breakdown")
    texts = _texts_of(given, game)
    spot = spots.seated(texts, board, dead, game, folder)
    names = [_name(*player, game) for player in zip(given, texts, strict=True)]
    if by == "flop":
        found, seats, more = _by_flop(spot, folder)
    elif by == "next-card":
        found, seats, more = _by_next_card(spot, seed)
    elif by == "holding":
        found, seats, more = _by_holding(spot, seed)
    else:
        found, seats, more = tally(spot, seed), np.arange(len(texts)), []
    spots.remark_on(found, texts, seed)
    players = pl.Series("Player", seats.astype(np.int32) + 1)
    cards = pl.Series("Cards", [names[seat] for seat in seats.tolist()], pl.String)
    answer = pl.DataFrame([players, cards, *more, *_figures(found, spot)])
    if by == "flop":
        return answer.with_columns(pl.when(pl.col("Deals") > 0).then("Equity"))
    return answer.filter(found.deals > 0) if by else answer


def _name(given: object, text: str, game: Game) -> str:
    if isinstance(given, os.PathLike):
        return os.fsdecode(given)
    return spell(hole, "") if (hole := known_hole(text, game)) else text.strip()


def _by_holding(spot: Spot, seed: int) -> _Breakdown:
    try:
        spot = spot.with_random_hands_listed(most_holdings=every_holding().shape[1])
        found = tally(spot, seed, by_holding=True)
    except TooMuchWork:
        raise PokerError(
            f"{option('by', 'holding')} is not supported for so wide a range here: its holdings "
            f"are too many to sample. Narrow it to {MOST_HOLDINGS:,}, or give two players a flop"
        ) from None
    holes = np.concatenate([seat.holes for seat in spot.seats]).T
    seats = np.arange(len(spot.seats)).repeat([len(seat.holes) for seat in spot.seats])
    return found, seats, [hand_text.joined(holes).alias("Hole")]


def _by_next_card(spot: Spot, seed: int) -> _Breakdown:
    if len(spot.board) == BOARD_SIZE:
        raise PokerError(f"{option('by', 'next-card')} needs a card to come: the board is full")
    cards, found = by_next_card(spot, seed)
    seats = np.arange(len(spot.seats)).repeat(len(cards))
    return found, seats, [pl.Series("Card", [NAMES[card] for card in cards] * len(spot.seats))]


def _by_flop(spot: Spot, folder: Folder) -> _Breakdown:
    asked = option("by", "flop")
    if spot.rules.game != HOLDEM or folder.deck != STANDARD:
        raise PokerError(f"{asked} is supported for Hold'em with the standard deck only")
    if len(spot.seats) != 2:
        raise PokerError(f"{asked} takes two players, not {len(spot.seats)}")
    if spot.board:
        raise PokerError(f"{asked} deals every flop: leave out {option('board')}")
    # Deals is the weight here: beside it, FlopEquiv would be a wrong one.
    flops = kernel_inputs.table(folder, "Flops").drop("FlopEquiv")
    found = by_flop(spot, cells.read([flops["ExampleFlop"]], None)[0].faces)
    return found, np.arange(2).repeat(flops.height), flops.vstack(flops).get_columns()


def _figures(found: Tally, spot: Spot) -> list[pl.Series]:
    is_sampled = found.standard_errors is not None
    counts = np.array([found.deals, *found.records.T[[WINS, TIES]].clip(0, found.deals)])
    if is_sampled or all(seat.weights.min(initial=1) == 1 for seat in spot.seats):
        counts = counts.round().astype(np.int64)
    figures = dict(zip(("Deals", "Wins", "Ties"), counts, strict=True))
    figures |= spots.equities(found.records, found.deals, spot.rules.game)
    if found.standard_errors is not None:
        figures["StandardError"] = found.standard_errors
    return [pl.Series(name, column) for name, column in figures.items()]
