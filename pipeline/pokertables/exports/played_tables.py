"""The played tables in an export: a copy of the store's, and what the reports add to them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

import polars as pl

from pokertables.errors import writing_to
from pokertables.exports.bundle import GRID_RANKS, Bundle, columns_of
from pokertables.models import catalog
from pokertables.played.schema import ACTIONS, SEATS, STATS, STREETS, TABLES, TOURNAMENTS
from pokertables.played.store import Snapshot
from pokertables.warehouse import engine, macros, sqlfiles
from pokertables.warehouse.table import Column, Table

CHARTED_AGAINST = ("FlopHands", "Labels")
"""The exact tables that a report of played hands needs, beside those that they refer to."""

_PLAYER_ID = Column("PlayerId", "INTEGER", "The player's number, in this export alone.")
PLAYERS = Table(
    "PlayedPlayers",
    "A screen name on a site, unless the site made it up.",
    (
        _PLAYER_ID,
        Column("PlayerName", "VARCHAR", "Name and site, numbered if another differs only in case."),
        *columns_of(STATS, "Site", "Player", "IsHero"),
        Column("IsAlwaysKnown", "BOOLEAN", "Whether the player's cards are known in every hand."),
    ),
)
NAMES = (*TABLES, PLAYERS.name)


def _with(table: Table, *more: Column, **references: str) -> Table:
    """New references come first, since Power BI's filters follow a table's first."""
    old = {column: one for column, one in table.references.items() if column != "Class"}
    return replace(table, columns=(*table.columns, *more), references=references | old)


_SEAT_ID = Column("SeatId", "BIGINT", "The row of PlayedSeats, in this export alone.")
_TIMES = (
    Column("PlayedOn", "TIMESTAMP", "The day, in UTC."),
    Column("ChartTime", "TIMESTAMP", "The time, rounded up to one of about a thousand."),
)
CHARTED_SEATS = _with(
    replace(SEATS, key=(_SEAT_ID.name,)),
    _SEAT_ID,
    _PLAYER_ID,
    *_TIMES,
    Column("HoldemClass", "VARCHAR", "Class, if the game is holdem."),
    *columns_of(catalog.TABLES["HoleCards"], "GridRow", "GridColumn"),
    *GRID_RANKS,
    Column("PositionOrder", "INTEGER", "The position's turn before the flop, from 1."),
    PlayerId=PLAYERS.name,
    HoldemClass="HoleCards",
)
CHARTED_STREETS = _with(
    STREETS,
    _SEAT_ID,
    Column("StreetOrder", "INTEGER", "1 for the flop, 2 for the turn and 3 for the river."),
    Column("FlopTrial", "INTEGER", "1 for a Hold'em flop, of cards known however the hand ends."),
    SeatId=SEATS.name,
)
CHARTED_TOURNAMENTS = _with(
    TOURNAMENTS,
    Column("Stake", "DECIMAL(18, 2)", "The BuyIn of one entry."),
    Column("SettledBuyIn", "DECIMAL(18, 2)", "BuyIn, if it is not 0 and Net is known."),
    Column("InTheMoney", "INTEGER", "1 if Prize is more than 0, else 0; null if it is unknown."),
    *_TIMES,
)


def copied(parts: Snapshot, tables: Iterable[Table], work: Path) -> dict[Table, Path]:
    """A file a table, all with the same hands."""
    files = {table: work / f"{table.name}.parquet" for table in tables}
    with writing_to(work):
        for table, file in files.items():
            parts.scan(table).sink_parquet(file)
    return files


def for_report(bundle: Bundle) -> Bundle:
    """With players and seats to relate by number, and the columns to filter and chart by."""
    if not bundle.holds(SEATS.name):
        return bundle
    by_player, players = partial(_with, PlayerId=PLAYERS.name), "PlayedPlayers using (Site, Player)"
    queries = {
        PLAYERS: sqlfiles.read("exports/PlayedPlayers.sql"),
        CHARTED_SEATS: sqlfiles.read("exports/ChartedSeats.sql"),
        CHARTED_STREETS: sqlfiles.read("exports/ChartedStreets.sql"),
        CHARTED_TOURNAMENTS: sqlfiles.read("exports/ChartedTournaments.sql"),
        by_player(STATS, _PLAYER_ID): f"from PlayerStats left join {players}",
        by_player(ACTIONS, _PLAYER_ID): "from PlayedActions join PlayedHands using (HandKey) "
        f"left join {players}",
    }
    staked = sqlfiles.read("models/played/study/StakedTournaments.sql")
    files = {table.name: (table, file) for table, file in bundle.files.items()}
    with writing_to(bundle.work), engine.bounded_connection(bundle.work / "spill") as connection:
        for table, file in files.values():
            engine.create_view(connection, table.name, file)
        connection.execute(f"create view StakedTournaments as {staked}")
        for table, query in queries.items():
            file = bundle.work / f"reported {table.name}.parquet"
            connection.execute(f"copy ({table.as_declared(query)}) to {macros.literal(file)}")
            engine.create_view(connection, table.name, file)
            files[table.name] = table, file
    return replace(bundle, files=dict(files.values()))


Picks = dict[str, dict[str, list[str]]]
"""For a table, the values that are picked in each column."""


def first_picks(bundle: Bundle) -> Picks:
    """What a report opens on: the heroes or else whoever played most, in their usual game.

    It takes a bundle from `for_report`. A table with no rows has no picks.
    """
    if not bundle.holds(SEATS.name):
        return {}
    players = bundle.scan(PLAYERS.name).select("PlayerId", "PlayerName")
    stats = bundle.scan(STATS.name).join(players, on="PlayerId").collect()
    shown = stats.filter("IsHero")
    if shown.is_empty():
        shown = stats.filter(pl.col("PlayerName").is_in(_usual(stats, "PlayerName")["PlayerName"]))
    names = {"PlayerName": shown["PlayerName"].unique().sort().to_list()}
    tournaments = bundle.scan(TOURNAMENTS.name).with_columns(Hands=1).collect()
    return {
        SEATS.name: names | _usual(shown, "Game", "Currency"),
        TOURNAMENTS.name: _usual(tournaments, "Game", "Currency"),
    }


def _usual(rows: pl.DataFrame, *columns: str) -> dict[str, list[str]]:
    totals = rows.group_by(columns).agg(-pl.sum("Hands")).sort("Hands", *columns)
    return totals.select(columns).head(1).to_dict(as_series=False)
