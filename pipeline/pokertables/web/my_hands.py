"""What the routes about played hands answer, and how uploaded histories reach the store."""

import json
import math
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import polars as pl
import polars.selectors as cs
from starlette.datastructures import QueryParams

import pokertables
from pokertables.cards import hand_text
from pokertables.cards.card import spell
from pokertables.cards.deals import BOARD_CARDS
from pokertables.errors import PokerError, writing_to
from pokertables.played.store import Store
from pokertables.played.variants import VARIANTS
from pokertables.web.answers import Dir

MOST_UPLOAD_BYTES = 2**30
MOST_UPLOAD_FILES = 20_000

_MOST_LISTING_BYTES = 2**23
_MOST_NAME_CHARACTERS = 1000
_GRAPH_STRETCHES = 300
_MOST_PLAYERS, _MOST_PROBLEMS, _MOST_ALL_INS = 200, 50, 10
_KEY = ["Player", "Site", "Game", "Currency"]
_POSITIONS = ["EP", "LJ", "HJ", "CO", "BTN", "SB", "BB"]


@dataclass(frozen=True)
class Played:
    """The store of played hands, and the folder of the exact tables."""

    store: Dir
    dir: Dir

    def scan(self, table: str) -> pl.LazyFrame:
        return pokertables.scan(table, played=self.store, dir=self.dir)

    def version(self) -> str:
        return Store.find(self.store).stamp()

    def load(self, names: dict[Path, str]) -> object:
        counts = pokertables.load(list(names), names=names, played=self.store, dir=self.dir)
        return counts.row(0, named=True)


def overview(_query: QueryParams, played: Played) -> object:
    """Who can be chosen, and what was set aside. With nothing loaded there is neither."""
    limits = {"mostBytes": MOST_UPLOAD_BYTES, "mostFiles": MOST_UPLOAD_FILES}
    if not Store.find(played.store).has_hands():
        return limits | {"hands": 0, "players": [], "problemCount": 0, "problems": []}
    players = (
        played.scan("PlayerStats")
        .group_by("Player")
        .agg(pl.any("IsHero"), pl.sum("Hands"))
        .sort("IsHero", "Hands", "Player", descending=[True, True, False])
    )
    problems = played.scan("PlayedProblems").select("File", "Line", "Problem")
    return limits | {
        "hands": played.scan("PlayedHands").select(pl.len()).collect().item(),
        "players": _rows(players.head(_MOST_PLAYERS)),
        "problemCount": problems.select(pl.len()).collect().item(),
        "problems": _rows(problems.tail(_MOST_PROBLEMS)),
    }


def results(query: QueryParams, played: Played) -> object:
    """The rows of PlayerStats for the `player`, or the heroes, and the figures behind one `row`."""
    name = query.get("player", "")
    is_meant = pl.col("Player") == name if name else pl.col("IsHero")
    found = played.scan("PlayerStats").filter(is_meant).sort("Hands", *_KEY, descending=True)
    if not (choices := [row | _names_of(row) for row in _rows(found)]):
        return {"choices": []}
    stats = next((row for row in choices if row["key"] == query.get("row")), choices[0])
    figures = _figures(played, played.version(), **{column: stats[column] for column in _KEY})
    return {"player": name, "choices": choices, "stats": stats, **figures}


@lru_cache(maxsize=16)
def _figures(played: Played, _version: object, **whose: str) -> dict[str, object]:
    big_blind = pl.col("BigBlind").cast(float)
    hands = (
        played.scan("PlayedSeats")
        .filter(**whose)
        .select(
            *("PlayedAt", "Position", "Class", "Net", "ExpectedNet"),
            BigBlinds=pl.col("Net").cast(float) / big_blind,
            ExpectedBigBlinds=pl.col("ExpectedNet") / big_blind,
        )
        .collect()
    )
    positions = _summed(hands, "Position")
    return {
        "graphs": graphs(hands),
        "positions": sorted(positions, key=lambda row: _POSITIONS.index(row["Position"])),
        "classes": _summed(hands, "Class"),
        "allIns": _biggest_all_ins(played, whose),
    }


def _names_of(stats: dict[str, Any]) -> dict[str, str]:
    """A row's `key` in the address, and its game's `title`."""
    variant = VARIANTS[stats["Game"]]
    title = variant.game.title + ", short deck" * variant.deck.short_deck
    if variant.hole_size != min(variant.game.hole_sizes):
        title += f", {variant.hole_size} cards"
    return {"key": " ".join(stats[name] for name in _KEY), "title": title}


def _rows(frame: pl.DataFrame | pl.LazyFrame) -> list[dict[str, Any]]:
    """JSON has no decimals and no times."""
    day = cs.datetime().dt.strftime("%Y-%m-%d")
    return frame.lazy().with_columns(cs.decimal().cast(float), day).collect().to_dicts()


def _summed(hands: pl.DataFrame, column: str) -> list[dict[str, Any]]:
    sums = hands.lazy().group_by(column).agg(pl.sum("Net", "BigBlinds"), Hands=pl.len())
    per_100 = 100 * pl.col("BigBlinds") / pl.col("Hands")
    return _rows(sums.drop_nulls(column).with_columns(BigBlindsPer100=per_100))


def graphs(hands: pl.DataFrame) -> dict[str, object]:
    """The running Net and ExpectedNet after each Hand, in money and in big blinds."""
    units = {"money": ("Net", "ExpectedNet"), "bb": ("BigBlinds", "ExpectedBigBlinds")}
    running = hands.select("PlayedAt", cs.numeric()).sort("PlayedAt", maintain_order=True)
    running = running.with_columns(cs.numeric().cum_sum().cast(float))
    return {
        unit: _rows(_thinned(running.select("PlayedAt", Net=won, ExpectedNet=expected)))
        for unit, (won, expected) in units.items()
    }


def _thinned(running: pl.DataFrame) -> pl.DataFrame:
    """Real points only: the first, the last, and each line's peak and trough in each stretch."""
    count = running.height
    numbered = running.with_row_index("Hand", 1)
    lines = [pl.col("Net"), pl.col("ExpectedNet")]
    extremes = [place for line in lines for place in (line.arg_min(), line.arg_max())]
    stretch = pl.int_range(count) * _GRAPH_STRETCHES // count
    kept = numbered.group_by(stretch).agg(Kept=pl.concat_list(extremes) + pl.first("Hand"))
    return numbered[sorted({0, count - 1, *(kept["Kept"].explode() - 1)})]


def _biggest_all_ins(played: Played, whose: dict[str, str]) -> object:
    """By the size of the pot. Each has its `holes`, the player's first, and its `board` then."""
    seats = (
        played.scan("PlayedSeats")
        .filter(pl.col("AllInEquity").is_not_null())
        .select(*_KEY, "HandKey", "PlayedAt", "Hole", "AllInEquity", "Net")
        .collect()
        .lazy()
    )
    rivals = seats.filter(pl.col("Player") != whose["Player"]).group_by("HandKey")
    hands = played.scan("PlayedHands").filter(pl.col("AllInStreet").is_not_null())
    biggest = (
        seats.filter(**whose)
        .join(hands.select("HandKey", "Pot", "Board", "AllInStreet"), on="HandKey")
        .join(rivals.agg(Rivals="Hole"), on="HandKey")
        .sort("Pot", "HandKey", descending=True)
        .head(_MOST_ALL_INS)
    )
    variant = VARIANTS[whose["Game"]]
    game_in_odds = variant.game.name if variant.deck == pokertables.Deck() else None
    return [
        row
        | {
            "game": game_in_odds,
            "holes": [spell(hand_text.parse(hole)) for hole in (row["Hole"], *row["Rivals"])],
            "board": spell(
                hand_text.parse(row["Board"])[: BOARD_CARDS[row["AllInStreet"].lower()]]
            ),
        }
        for row in _rows(biggest)
    ]


def luck(query: QueryParams, played: Played) -> object:
    rows = _luck_rows(played, played.version(), query.get("player") or None)
    return {"rows": rows.to_dicts(), **judged(rows)}


@lru_cache(maxsize=16)
def _luck_rows(played: Played, _version: object, player: str | None) -> pl.DataFrame:
    return pokertables.luck(player, played=played.store, dir=played.dir)


def judged(luck: pl.DataFrame) -> dict[str, object]:
    """The `furthest` row from Expected, and the `chance` that fair cards put any so far out."""
    rows = luck.drop_nulls("Z").sort(pl.col("Z").abs(), descending=True).to_dicts()
    if not rows:
        return {}
    of_one_row = math.erfc(abs(rows[0]["Z"]) / math.sqrt(2))
    return {"furthest": rows[0], "chance": 1 - (1 - of_one_row) ** len(rows)}


ALL: dict[str, Callable[[QueryParams, Played], object]] = {
    "overview": overview,
    "results": results,
    "luck": luck,
}


async def receive(body: AsyncIterator[bytes], folder: Path) -> dict[Path, str]:
    """Save an upload's files under numbers, and give each one's own name.

    Its first line lists them in JSON, as [name, size] pairs. Their bytes follow in that order.
    """
    unread = bytearray()

    async def read_more() -> None:
        if not (chunk := await anext(body, b"")):
            raise PokerError("the upload ended before its last file did")
        unread.extend(chunk)

    while b"\n" not in unread and len(unread) <= _MOST_LISTING_BYTES:
        await read_more()
    listing, _, unread = unread.partition(b"\n")
    names = {}
    for number, (name, size) in enumerate(_listed_files(listing)):
        names[path := folder / str(number)] = name
        with writing_to(folder), path.open("wb") as file:
            while size > len(unread):
                size -= file.write(unread)
                unread.clear()
                await read_more()
            file.write(unread[:size])
            del unread[:size]
    return names


def _listed_files(listing: bytearray) -> list[tuple[str, int]]:
    try:
        files = [(str(name), int(size)) for name, size in json.loads(listing)]
    except (ValueError, TypeError, OverflowError, RecursionError):
        files = []
    if not files or any(size < 0 for _, size in files):
        raise PokerError("an upload begins with the names and sizes of its files")
    if len(files) > MOST_UPLOAD_FILES:
        raise PokerError(f"an upload is limited to {MOST_UPLOAD_FILES:,} files: zip them")
    return [(name[-_MOST_NAME_CHARACTERS:], size) for name, size in files]
