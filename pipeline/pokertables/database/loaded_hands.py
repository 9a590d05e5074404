"""What ad hoc SQL needs of the store of played hands."""

from contextlib import suppress
from weakref import WeakKeyDictionary

import duckdb

from pokertables import progress
from pokertables.database.attached import PLAYED_ROWS, sources
from pokertables.errors import PokerError
from pokertables.played import store as stores
from pokertables.played.opening import opened
from pokertables.played.schema import TABLES
from pokertables.warehouse import engine
from pokertables.warehouse.folder import Dir, Folder

_following: WeakKeyDictionary[engine.Connection, stores.Store] = WeakKeyDictionary()


class Hands:
    """The statements that say where the played tables are, or else why there are none.

    If they are `required`, having none is an error. Statements `for_later` find the hands as they
    are when they are run.
    """

    def __init__(
        self, folder: Folder, played: Dir, *, required: bool = False, for_later: bool = False
    ) -> None:
        self.store, self.are_there = stores.Store.find(played), True
        try:
            self.statements = _finding(opened(self.store, folder), for_later)
        except PokerError as error:
            if required:
                raise
            if self.store.has_hands():
                progress.say(f"The played hands are left out: {error}")
            self.statements = [sources(PLAYED_ROWS, {}, dict.fromkeys(TABLES, str(error)))]
            self.are_there = False

    def follow(self, connection: engine.Connection) -> None:
        """Let the connection see each later load by this process."""
        _following[connection] = self.store


def _finding(snapshot: stores.Snapshot, for_later: bool = False) -> list[str]:
    if not for_later:
        scans = {name: engine.parquet_scan(snapshot.files(t)) for name, t in TABLES.items()}
        return [sources(PLAYED_ROWS, {name: f"from {rows}" for name, rows in scans.items()}, {})]
    statements, queries = zip(*map(snapshot.script_query, TABLES.values()), strict=True)
    return [*statements, sources(PLAYED_ROWS, dict(zip(TABLES, queries, strict=True)), {})]


def _after_commit(changed: stores.Store) -> None:
    for connection, store in list(_following.items()):
        if store.path.resolve() == changed.path.resolve() and (snapshot := store.snapshot()):
            # On a cursor, since a result may be streaming. The connection may also be closed.
            with suppress(duckdb.Error), connection.cursor() as cursor:
                engine.run(cursor, _finding(snapshot))


stores.after_commit.append(_after_commit)
