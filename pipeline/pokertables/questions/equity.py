"""Who will win: the equity of hands and ranges."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
import polars as pl

from pokertables.cards import games, hand_text
from pokertables.cards.card import NAMES, spell
from pokertables.cards.deals import Street
from pokertables.cards.deck import Deck
from pokertables.cards.games import BOARD_SIZE, HOLDEM, Game
from pokertables.cards.hand_text import CardText
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError, choose, option
from pokertables.files.reading import Names, Reading, check_player_count, refuse_typed_options
from pokertables.kernels.equity import Spot, Tally, by_next_card, tally
from pokertables.kernels.pots import TIES, WINS
from pokertables.questions import spots
from pokertables.questions.equity_rows import equity_question
from pokertables.questions.player_range import Given, range_text
from pokertables.questions.rows import answered
from pokertables.styles import Styles
from pokertables.warehouse.folder import Dir, Folder

By = Literal["holding", "next-card"]
BY: tuple[By, ...] = ("holding", "next-card")

STYLES: Styles = {
    **dict.fromkeys(["Deals", "Wins", "Ties"], "count"),
    **dict.fromkeys(["Equity", "HighEquity", "LowEquity", "StandardError"], "percent"),
}


def equity(
    players: Iterable[Given] | pl.DataFrame | pl.LazyFrame | os.PathLike[str],
    board: CardText = "",
    dead: CardText = "",
    *,
    by: By | None = None,
    game: str = HOLDEM.name,
    seed: int = 0,
    player_columns: Sequence[Names] | None = None,
    board_columns: Names | None = None,
    notation: Notation | None = None,
    street: Street | None = None,
    strict: bool = True,
    skip_unknown: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame:
    """One row a player, over every way to finish the board. A tie among k players is worth 1/k.

    Each of the `players` is hole cards or "random"; in Hold'em also a range, such as
    "QQ+,AK,KQo:0.5", or the `Path` of a file that holds one. `by` gives each player a row for each
    Hole of their range, or for each next Card. What would take too long to count is sampled with
    `seed`, and then the result has a StandardError. Given a frame or a file's `Path` with a deal a
    row, read as by `showdown`, it adds each player's Equity to every row.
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
        refuse_typed_options(board=board, dead=dead, by=by)
        return pl.concat(answered(rows, equity_question(folder, reading, seed)))
    reading.refuse("notation", "street")
    spots.check_supported(reading.game, folder.deck, seed)
    by = None if by is None else choose(by, BY, "breakdown")
    given: list[Any] = hand_text.listed(players)
    check_player_count(len(given), reading.game)
    texts = list(map(range_text, given))
    spot = spots.seated(texts, hand_text.parse(board), hand_text.parse(dead), reading.game, folder)
    seats = np.arange(len(texts), dtype=np.int32)
    if by == "next-card":
        found, seats, more = _by_next_card(spot, seed)
    elif by == "holding":
        found, seats, more = _by_holding(spot, seed)
    else:
        found, more = tally(spot, seed), {}
    spots.remark_on(found, texts, seed)
    names = [_name(*player, reading.game) for player in zip(given, texts, strict=True)]
    columns = {"Player": seats + 1, "Cards": [names[seat] for seat in seats.tolist()], **more}
    answer = pl.DataFrame(columns | _figures(found, spot))
    return answer.filter(found.deals > 0) if by else answer


def _name(given: object, text: str, game: Game) -> str:
    if isinstance(given, os.PathLike):
        return os.fsdecode(given)
    return spell(hole, "") if (hole := spots.known_hole(text, game)) else text.strip()


def _by_holding(spot: Spot, seed: int) -> tuple[Tally, np.ndarray, dict[str, list[str]]]:
    if not all(sizes := [len(seat.holes) for seat in spot.seats]):
        raise PokerError(
            f"{option('by', 'holding')} is not supported for a random hand in "
            f"{spot.rules.game.title}: its holdings are too many"
        )
    holes = [spell(hole, "") for seat in spot.seats for hole in seat.holes.tolist()]
    seats = np.arange(len(sizes), dtype=np.int32).repeat(sizes)
    return tally(spot, seed, by_holding=True), seats, {"Hole": holes}


def _by_next_card(spot: Spot, seed: int) -> tuple[Tally, np.ndarray, dict[str, list[str]]]:
    if len(spot.board) == BOARD_SIZE:
        raise PokerError(f"{option('by', 'next-card')} needs a card to come: the board is full")
    cards, found = by_next_card(spot, seed)
    seats = np.arange(len(spot.seats), dtype=np.int32).repeat(len(cards))
    return found, seats, {"Card": [NAMES[card] for card in cards] * len(spot.seats)}


def _figures(found: Tally, spot: Spot) -> dict[str, np.ndarray]:
    is_sampled = found.standard_errors is not None
    counts = np.array([found.deals, *found.records.T[[WINS, TIES]].clip(0, found.deals)])
    if is_sampled or all(seat.weights.min(initial=1) == 1 for seat in spot.seats):
        counts = counts.round().astype(np.int64)
    figures = dict(zip(("Deals", "Wins", "Ties"), counts, strict=True))
    figures |= spots.equities(found.records, found.deals, spot.rules.game)
    if found.standard_errors is not None:
        figures["StandardError"] = found.standard_errors
    return figures
