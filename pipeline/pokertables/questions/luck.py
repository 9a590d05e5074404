"""How a player's all-ins, hole cards and flops came, beside their exact chances."""

import polars as pl

from pokertables.errors import PokerError, option, quoted
from pokertables.models import catalog
from pokertables.played.opening import opened
from pokertables.played.schema import SEATS, STATS, STREETS
from pokertables.played.store import Snapshot, Store
from pokertables.styles import Styles
from pokertables.warehouse import engine, macros, runner, sqlfiles
from pokertables.warehouse.folder import Dir, Folder

STYLES: Styles = {"Trials": "count", "Observed": "rounded", "Expected": "rounded", "Z": "rounded"}

_MOST_NAMES = 20


def luck(player: str | None = None, *, played: Dir = None, dir: Dir = None) -> pl.DataFrame:
    """What was Observed in a player's Trials, beside what the exact chances Expected.

    It covers every hero's seats, unless `player` names someone. Z is the distance from Expected
    in standard deviations, and null where under five are expected.
    """
    folder = Folder.find(dir)
    tables = opened(Store.find(played), folder)
    _check_has_seats(tables, player)
    exact = catalog.find_all(["Holdings", "FlopHands", "Labels"], folder.deck)
    runner.ensure(folder, exact)
    with engine.connect() as connection:
        connection.execute("set enable_progress_bar = false")
        engine.run(connection, (engine.view_statement(t.name, folder.file(t)) for t in exact))
        is_meant = "IsHero" if player is None else f"Player = {macros.literal(str(player))}"
        connection.execute(f"create view ChosenSeats as {tables.query(SEATS)} where {is_meant}")
        connection.execute(f"create view {STREETS.name} as {tables.query(STREETS)}")
        rows = connection.sql(sqlfiles.read("models/played/Luck.sql"))
        return pl.DataFrame(rows.to_arrow_table())


def _check_has_seats(tables: Snapshot, player: str | None) -> None:
    stats = tables.scan(STATS)
    is_meant = pl.col("IsHero") if player is None else pl.col("Player") == str(player)
    if stats.select(is_meant.any()).collect().item():
        return
    players = stats.group_by("Player").agg(pl.sum("Hands"))
    most = players.sort("Hands", "Player", descending=[True, False]).head(_MOST_NAMES).collect()
    if most.is_empty():
        raise PokerError("every hand that was loaded was set aside: see the table PlayedProblems")
    cause = "these hands have no hero" if player is None else f"nobody is called {quoted(player)}"
    names = "\n".join(f"  {quoted(name)}, {hands:,} hands" for name, hands in most.rows())
    raise PokerError(f"{cause}. Choose a {option('player')}; those with most hands are:\n{names}")
