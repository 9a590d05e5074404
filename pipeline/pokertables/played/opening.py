"""Opening the store to read it. If it is stale, damaged or of an older format, it is mended."""

from contextlib import suppress

from pokertables import progress
from pokertables.errors import PokerError
from pokertables.played.store import Snapshot, Store
from pokertables.warehouse.folder import Folder

_MOST_TRIES = 5


def opened(store: Store, folder: Folder) -> Snapshot:
    """Open the played tables as they are now. `folder` has the exact tables, to remake them."""
    for _ in range(_MOST_TRIES):  # A load may commit while we look.
        if not store.has_hands():
            say_what_is_damaged(store)
            raise PokerError(store.nothing_loaded)
        with suppress(PokerError):  # Windows refuses a file as it goes. A true fault recurs below.
            if (snapshot := store.snapshot()) and snapshot.names:
                if (manifest := store.manifest()) and manifest.leftovers:
                    with suppress(PokerError), store.locked(wait=False):
                        pass  # The lock deletes them. Another program would take them for rows.
                say_what_is_damaged(store)
                return snapshot
        from pokertables.played.mending import drafting  # Slow to import, and seldom needed.

        with drafting(store, folder):
            pass
    raise PokerError(f"the files in {store.tables} keep changing: is the disk failing?")


def say_what_is_damaged(store: Store) -> None:
    for note in sorted(store.damaged.glob("*.lost.csv")):
        progress.say(
            f"Some hands are missing: the texts in {note.name.removesuffix('.lost.csv')}.parquet "
            f"were damaged or removed. What is left of that file is in {store.damaged}. "
            f"Load their histories or a backup again, or delete {note}, which lists them."
        )
