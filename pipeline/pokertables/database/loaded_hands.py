"""What ad hoc SQL needs of the store of played hands."""

from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

import duckdb

from pokertables import progress
from pokertables.errors import PokerError
from pokertables.played import store as stores
from pokertables.played.opening import opened
from pokertables.played.schema import TABLES
from pokertables.warehouse import engine
from pokertables.warehouse.folder import Dir, Folder

Queries = dict[str, str]
_following: WeakKeyDictionary[engine.Connection, tuple[stores.Store, Callable[[Queries], str]]]
_following = WeakKeyDictionary()


class Hands:
    """The query of each played table, or else why there are none.

    If they are `required`, having none is an error. Queries `for_later` read the hands as they are
    when the statements in `finding` are run.
    """

    def __init__(
        self, folder: Folder, played: Dir, *, required: bool = False, for_later: bool = False
    ) -> None:
        self.store = stores.Store.find(played)
        self.queries, self.finding, self.why_not = Queries(), list[str](), self.store.nothing_loaded
        if not required and not self.store.has_hands():
            return
        try:
            snapshot = opened(self.store, folder)
        except PokerError as error:
            if required:
                raise
            progress.say(f"The played hands are left out: {error}")
            self.why_not = str(error)
            return
        for name, table in TABLES.items():
            if for_later:
                statement, self.queries[name] = snapshot.script_query(table)
                self.finding.append(statement)
            else:
                self.queries[name] = snapshot.query(table)

    def follow(self, connection: engine.Connection, statement: Callable[[Queries], str]) -> None:
        """After each load by this process, run the statement for the new queries there."""
        _following[connection] = self.store, statement


def _after_commit(changed: stores.Store) -> None:
    for connection, (store, statement) in list(_following.items()):
        if store.path.resolve() == changed.path.resolve() and (snapshot := store.snapshot()):
            queries = {name: snapshot.query(table) for name, table in TABLES.items()}
            # On a cursor, since a result may be streaming. The connection may also be closed.
            with suppress(duckdb.Error), connection.cursor() as cursor:
                cursor.execute(statement(queries))


stores.after_commit.append(_after_commit)
