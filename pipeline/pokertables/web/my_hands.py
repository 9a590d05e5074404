"""What the routes about played hands answer, and how uploaded histories reach the store."""

import json
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
import polars.selectors as cs
from starlette.datastructures import QueryParams

import pokertables
from pokertables.errors import PokerError, quoted, writing_to
from pokertables.web.answers import Dir

MOST_UPLOAD_BYTES = 2**30
MOST_UPLOAD_FILES = 20_000

_MOST_LISTING_BYTES = 2**23
_MOST_NAME_CHARACTERS = 1000
_GRAPH_STRETCHES, _MOST_HANDS_ONE_BY_ONE = 300, 50_000
_MOST_PLAYERS, _MOST_PROBLEMS = 200, 50
_FILTERS = ["player", "site", "game", "currency", "stake", "position", "since", "until"]
_LINES = ["Net", "ExpectedNet", "ShowdownNet", "NonShowdownNet"]


@dataclass(frozen=True)
class Played:
    """The store of played hands, and the folder of the exact tables."""

    store: Dir
    dir: Dir

    def call(self, function: Callable[..., Any], *arguments: object, **keywords: object) -> Any:
        return function(*arguments, **keywords, played=self.store, dir=self.dir)

    def filtered(self, function: Callable[..., Any], query: QueryParams, **more: object) -> Any:
        """The page's menus list what exists, so filters that match nothing give no rows."""
        try:
            return self.call(function, **{name: query.get(name) for name in _FILTERS}, **more)
        except pokertables.NothingMatches:
            return pl.DataFrame()

    def load(self, names: dict[Path, str]) -> object:
        return self.call(pokertables.load, list(names), names=names).row(0, named=True)


def overview(_query: QueryParams, played: Played) -> object:
    """Who and where can be chosen, and what was set aside. With nothing loaded there is none."""
    limits = {"mostBytes": MOST_UPLOAD_BYTES, "mostFiles": MOST_UPLOAD_FILES}
    if "not loaded" in played.call(pokertables.tables)["Status"]:
        return limits | {"isEmpty": True, "hands": 0, "problemCount": 0}
    players, hands, tournaments, problems = (
        played.call(pokertables.scan, table)
        for table in ("PlayerStats", "PlayedHands", "PlayedTournaments", "PlayedProblems")
    )
    named = players.filter(pl.col("IsHero") | ~pl.col("IsAnonymous")).group_by("Player")
    named = named.agg(pl.any("IsHero"), pl.sum("Hands"))
    first = named.sort("IsHero", "Hands", "Player", descending=[True, True, False])
    sites = pl.concat([players.select("Site"), tournaments.select("Site")]).unique().sort("Site")
    return limits | {
        "hands": hands.select(pl.len()).collect().item(),
        "players": _rows(first.head(_MOST_PLAYERS)),
        "sites": sites.collect()["Site"].to_list(),
        "problemCount": problems.select(pl.len()).collect().item(),
        "problems": _rows(problems.select("File", "Line", "Problem").tail(_MOST_PROBLEMS)),
    }


def results(query: QueryParams, played: Played) -> object:
    how = {"by": query.get("by"), "tournaments": "tournaments" in query}
    return _rows(played.filtered(pokertables.results, query, **how))


def graphs(query: QueryParams, played: Played) -> object:
    """The running results of one game and currency, in money and in big blinds."""
    running = played.filtered(pokertables.results, query, running=True, by="quarter-hour")
    if running.is_empty():
        return {}
    if len(running) < _GRAPH_STRETCHES or running["Hands"][-1] <= _MOST_HANDS_ONE_BY_ONE:
        running = played.filtered(pokertables.results, query, running=True)
    in_blinds = running.with_columns(pl.col(f"{line}BigBlinds").alias(line) for line in _LINES)
    return {"money": _rows(thinned(running)), "bb": _rows(thinned(in_blinds))}


def thinned(running: pl.DataFrame) -> pl.DataFrame:
    """Real points only: the first, the last, and each line's peak and trough in each stretch."""
    running, count = running.select("Hands", "PlayedAt", pl.col(_LINES).cast(float)), len(running)
    extremes = [at for line in map(pl.col, _LINES) for at in (line.arg_min(), line.arg_max())]
    stretch = pl.int_range(count) * _GRAPH_STRETCHES // count
    kept = (
        running.with_row_index()
        .group_by(stretch)
        .agg(Kept=pl.concat_list(extremes) + pl.first("index"))
    )
    return running[sorted({0, count - 1, *kept["Kept"].explode()})]


def stats(query: QueryParams, played: Played) -> object:
    return _rows(played.filtered(pokertables.stats, query, meanings=True))


def hands(query: QueryParams, played: Played) -> object:
    """Those behind a `session`, a `class` or a `statistic`, which may have been `taken` or not."""
    texts = {name: query[name].replace("'", "''") for name in ("session", "class") if name in query}
    conditions = [f"{column} = '{text}'" for column, text in texts.items()]
    if statistic := query.get("statistic"):
        if not statistic.isalpha():
            raise PokerError(f"there is no statistic {quoted(statistic)}")
        taken = {"yes": "= 1", "no": "= 0"}.get(query.get("taken", ""), "is not null")
        conditions.append(f"{statistic} {taken}")
    order, count = query.get("order", "latest"), query.get("count", "")
    conditions += ["AllInEquity is not null"] * (order == "all-ins")
    how = {"limit" if order == "latest" else "biggest": int(count) if count.isdecimal() else count}
    where = " and ".join(conditions) or None
    return _rows(played.filtered(pokertables.hands, query, where=where, **how))


def replay(query: QueryParams, played: Played) -> object:
    return _rows(played.call(pokertables.replay, query.get("hand", ""), every_seat=True))


def luck(query: QueryParams, played: Played) -> object:
    rows = played.filtered(pokertables.luck, query)
    return {"rows": _rows(rows), **(pokertables.luck_verdict(rows) if len(rows) else {})}


def files(_query: QueryParams, played: Played) -> object:
    return _rows(played.call(pokertables.loaded_files))


def unload(query: QueryParams, played: Played) -> object:
    return played.call(pokertables.unload, query.get("file", "")).row(0, named=True)


def _rows(frame: pl.DataFrame | pl.LazyFrame) -> list[dict[str, Any]]:
    """JSON has no decimals and no times."""
    moments = cs.datetime().dt.strftime("%F %T%.f")
    return frame.lazy().with_columns(cs.decimal().cast(float), moments).collect().to_dicts()


ALL = {f.__name__: f for f in (overview, results, graphs, stats, hands, replay, luck, files)}
"""Those that only read."""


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
