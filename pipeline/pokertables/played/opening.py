"""Opening the store to read it. If it is stale, damaged or of an older format, it is mended."""

from contextlib import suppress

from pokertables import progress
from pokertables.errors import PokerError
from pokertables.played.store import Snapshot, Store
from pokertables.warehouse.folder import Folder

_MOST_TRIES = 5


def opened(store: Store, folder: Folder) -> Snapshot:
    """The played tables as they are now. `folder` has the exact tables, should they be remade."""
    for _ in range(_MOST_TRIES):  # A load may commit while we look.
        if not store.has_hands():
            break
        if snapshot := store.snapshot():
            _delete_leftovers(store)
            say_what_is_damaged(store)
            return snapshot
        from pokertables.played.drafting import drafting  # Slow to import, and seldom needed.

        with drafting(store, folder):
            pass
    say_what_is_damaged(store)
    if store.has_hands():
        raise PokerError(f"the files in {store.tables} keep changing: is the disk failing?")
    raise PokerError(store.nothing_loaded)


def status(store: Store) -> str:
    """For the list of tables. It changes none."""
    try:
        return "not loaded" if not store.has_hands() else "built" if store.snapshot() else "stale"
    except PokerError:  # Whatever asks for these tables is told why.
        return "unreadable"


def say_what_is_damaged(store: Store) -> None:
    for note in sorted(store.damaged.glob("*.lost.csv")):
        progress.say(
            f"Some hands are missing, since {note.name.removesuffix('.lost.csv')}.parquet of "
            f"{store.tables}/HandTexts was damaged or removed. What is left of it is in "
            f"{store.damaged}. Load their histories again, or delete {note}, which lists them."
        )


def _delete_leftovers(store: Store) -> None:
    """Those that a kill or an open file left, which another program would take for rows."""
    if (manifest := store.manifest()) and manifest.leftovers:
        with suppress(PokerError), store.locked(wait=False):
            pass
