"""The played tables in an export: a copy of the store's, and what the reports add to them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from pokertables.errors import writing_to
from pokertables.exports.bundle import GRID_RANKS, Bundle, columns_of
from pokertables.models import catalog
from pokertables.played.schema import ACTIONS, SEATS, STATS, STREETS, TABLES
from pokertables.played.store import Snapshot
from pokertables.warehouse import engine, macros, sqlfiles
from pokertables.warehouse.table import Column, Table

CHARTED_AGAINST = ("FlopHands", "Labels")
"""The exact tables that a report of played hands needs, beside those that they refer to."""

_PLAYER_ID = Column("PlayerId", "INTEGER", "The player's number, in this export alone.")
PLAYERS = Table(
    "PlayedPlayers",
    "A screen name on a site.",
    (
        _PLAYER_ID,
        Column("PlayerName", "VARCHAR", "Name and site, numbered if another differs only in case."),
        *columns_of(STATS, "Site", "Player", "IsHero"),
        Column("IsAlwaysKnown", "BOOLEAN", "Whether the player's cards are known in every hand."),
    ),
)
NAMES = (*TABLES, PLAYERS.name)


def _by_player(table: Table, *more: Column) -> Table:
    return replace(
        table,
        columns=(*table.columns, _PLAYER_ID, *more),
        references={**table.references, _PLAYER_ID.name: PLAYERS.name},
    )


CHARTED_SEATS = _by_player(
    SEATS,
    *columns_of(STREETS, "Made", "FlushDraw", "StraightDraw"),
    Column("PlayedOn", "TIMESTAMP", "The day, in UTC."),
    Column("ChartTime", "TIMESTAMP", "PlayedAt, rounded up to one of about a thousand times."),
    *columns_of(catalog.TABLES["HoleCards"], "GridRow", "GridColumn"),
    *GRID_RANKS,
    Column("PositionOrder", "INTEGER", "The position's turn before the flop, from 1."),
    Column("BigBlindsWon", "DOUBLE", "Net, in the hand's big blinds."),
    Column("ExpectedBigBlindsWon", "DOUBLE", "ExpectedNet, in the hand's big blinds."),
    Column(
        "IsFlopTrial",
        "BOOLEAN",
        "Whether the player saw a Hold'em flop, with cards that are known however the hand ends.",
    ),
)


def copied(parts: Snapshot, tables: Iterable[Table], work: Path) -> dict[Table, Path]:
    """A file a table, all with the same hands."""
    files = {table: work / f"{table.name}.parquet" for table in tables}
    with writing_to(work):
        for table, file in files.items():
            parts.scan(table).sink_parquet(file)
    return files


def for_report(bundle: Bundle) -> Bundle:
    """With players to relate by number, and the seats' columns to filter and chart by."""
    if not bundle.holds(SEATS.name):
        return bundle
    queries = {
        PLAYERS: sqlfiles.read("exports/PlayedPlayers.sql"),
        CHARTED_SEATS: sqlfiles.read("exports/ChartedSeats.sql"),
        _by_player(STATS): "from PlayerStats join PlayedPlayers using (Site, Player)",
        _by_player(ACTIONS): "from PlayedActions join PlayedHands using (HandKey) "
        "join PlayedPlayers using (Site, Player)",
    }
    files = {table.name: (table, file) for table, file in bundle.files.items()}
    with writing_to(bundle.work), engine.bounded_connection(bundle.work / "spill") as connection:
        engine.run(connection, (engine.view_statement(t.name, f) for t, f in files.values()))
        for table, query in queries.items():
            file = bundle.work / f"reported {table.name}.parquet"
            connection.execute(f"copy ({table.as_declared(query)}) to {macros.literal(file)}")
            if table is PLAYERS:
                connection.execute(engine.view_statement(table.name, file))
            files[table.name] = table, file
    return replace(bundle, files=dict(files.values()))


@dataclass(frozen=True)
class FirstView:
    """What a report of played hands opens on. Each list is empty if there are no hands."""

    players: list[str]
    """The heroes, or else whoever played most."""
    currencies: list[str]
    """The one in which they played most."""


def first_view(bundle: Bundle) -> FirstView:
    """For a bundle from `for_report`."""
    players = bundle.scan(PLAYERS.name).select("PlayerId", "PlayerName")
    stats = bundle.scan(STATS.name).join(players, on="PlayerId").collect()
    shown = stats.filter("IsHero")
    if shown.is_empty():
        shown = stats.filter(pl.col("PlayerName").is_in(_most_played(stats, "PlayerName")))
    return FirstView(shown["PlayerName"].unique().sort().to_list(), _most_played(shown, "Currency"))


def _most_played(stats: pl.DataFrame, column: str) -> list[str]:
    totals = stats.group_by(column).agg(pl.sum("Hands"))
    return totals.sort("Hands", column, descending=[True, False])[column].head(1).to_list()
