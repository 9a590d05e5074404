"""Odds: what a hand can become, and who wins."""

from typing import Any

import polars as pl
from starlette.datastructures import QueryParams

from pokertables.cards import games, hand_text
from pokertables.cards.deck import STANDARD
from pokertables.cards.games import Game
from pokertables.errors import choose
from pokertables.questions.equity import By, equity
from pokertables.questions.odds import SUPPORTED, outlook
from pokertables.questions.player_range import read_range
from pokertables.questions.score import score
from pokertables.questions.showdown import showdown
from pokertables.warehouse.folder import Dir, Folder

_ROUNDING = 1e-9
"""Equal ranges add their weights in different orders."""


def board_games() -> list[dict[str, object]]:
    return [
        {
            "name": game.name,
            "title": game.title,
            "holeSizes": game.hole_sizes,
            "hasHandSizes": bool(game.hand_sizes),
            "hasRanges": game is games.HOLDEM,
            "isSplit": game.is_split,
        }
        for game in games.GAMES.values()
        if game.has_board
    ]


def _game(query: QueryParams) -> Game:
    return games.find(query.get("game", games.HOLDEM.name))


def chances(query: QueryParams, dir: Dir) -> object:
    """A split pot's are those of its high hand, which is made as in the game without a low."""
    size = int(choose(query.get("size", "7"), ["5", "7"], "hand size"))
    must_play = _game(query).must_play
    high = next(game for game in map(games.find, SUPPORTED) if game.must_play == must_play)
    found = outlook(
        query.get("cards", ""),
        size,
        query.get("dead", ""),
        board=query.get("board", ""),
        game=high.name,
        dir=dir,
    )
    return {
        "rows": found.odds.to_dicts(),
        "deals": found.deals,
        "best": found.best,
        "outs": found.improving,
    }


def counted(query: QueryParams, dir: Dir, by: By | None = None) -> pl.DataFrame:
    players, game = query.getlist("player"), _game(query)
    if game is games.HOLDEM:  # Of four cards in a range box, equity itself would advise a flag.
        for text in players:
            read_range(text, Folder.find(dir))
    return equity(players, query.get("board"), query.get("dead"), by=by, game=game.name, dir=dir)


def equities(query: QueryParams, dir: Dir) -> object:
    return counted(query, dir).to_dicts()


def next_cards(query: QueryParams, dir: Dir) -> object:
    """The first player's equity after each card, and whether it is more than any opponent's."""
    is_mine = pl.col("Player") == 1
    best_other = pl.col("Equity").filter(~is_mine).max().over("Card")
    rows = counted(query, dir, "next-card")
    return (
        rows.with_columns(IsAhead=pl.col("Equity") - best_other > _ROUNDING)
        .filter(is_mine)
        .select("Card", "Equity", "IsAhead", IsSampled="StandardError" in rows)
        .to_dicts()
    )


def river(query: QueryParams, dir: Dir) -> object:
    """Each player's hand and share, and who takes each part of the pot."""
    players, board, game = query.getlist("player"), query.get("board", ""), _game(query)
    hand_text.check_dealt_together(
        STANDARD, *map(hand_text.parse, [*players, board, query.get("dead")])
    )
    deal = showdown(players, board, game=game.name, dir=dir).row(0, named=True)
    hands = score(players, board=board, game=game.name, dir=dir)
    rows = hands.with_row_index("Player", 1).to_dicts()
    high, low = (_winners(rows, half) for half in ("", "Low"))
    pots = {"the high half": high, "the low half": low} if low else {"the pot": high}
    return {
        "rows": [row | {"Share": deal[f"Share{row['Player']}"]} for row in rows],
        "pots": [{"name": name, **pot} for name, pot in pots.items()],
    }


def _winners(rows: list[dict[str, Any]], half: str) -> dict[str, object]:
    """Nothing, where no hand qualifies for this half."""
    best = max(row.get(f"{half}Strength") or 0 for row in rows)
    won = [row for row in rows if row.get(f"{half}Strength") == best]
    if not won:
        return {}
    return {"winners": [row["Player"] for row in won], "hand": won[0][f"{half}Description"]}
