"""Give a DuckDB connection our views and macros, by attaching files in which they were written.

The files lie in the tables folder and name no path, so the folder may move or be read-only. Each
view asks a macro in memory where its rows are. Our catalogs come last on the search path: nothing
is written in the user's database, and a name of the user's wins.

Nothing here imports Polars or the tables' declarations, unless something must be built.
"""

import atexit
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

import duckdb

from pokertables.atomic import replacing
from pokertables.errors import PokerError, as_os_error, in_callers_terms
from pokertables.warehouse import engine, fingerprint, sqlfiles
from pokertables.warehouse.folder import Dir, Folder
from pokertables.warehouse.macros import literal
from pokertables.warehouse.table import Table

if TYPE_CHECKING:
    from pokertables.database.loaded_hands import Hands

HOME = "_pokertables"
"""The public macros, and a view of each table that is there."""
ALIAS = "pokertables"
"""The macros again, with every table's view. It is hidden, and yields to a user's of that name."""
PARTS = "_pokertables_parts"
"""What the macros read and call, by this name, so that nothing of the user's can stand in."""
UNLISTED = f"{PARTS}.unlisted"
"""A view of every table, so that one that is not built can say so."""
LOOKUPS = "_pokertables_lookups"
"""The constants that are made from the scored tables."""
SOURCES = "_pokertables_sources"
"""In memory: the two macros that say where each view's rows are."""
EXACT_ROWS, PLAYED_ROWS = f"{SOURCES}.exact_rows", f"{SOURCES}.played_rows"
INDEX = "index"
"""A file of JSON: what we must know of the tables and macros before anything is attached."""

_OURS = f",{HOME}.main,{UNLISTED}"
JOIN_SEARCH_PATH = f"""set search_path = case
    when current_setting('search_path') = '' then 'main{_OURS}'
    when contains(',' || current_setting('search_path'), ',{HOME}.main')
        then current_setting('search_path')
    else current_setting('search_path') || '{_OURS}'
end"""
"""Also for a new cursor, and after `use`: both lack our names."""
LEAVE_SEARCH_PATH = f"set search_path = replace(current_setting('search_path'), '{_OURS}', '')"

_FOLDER = ".pokertables-catalog"


class Catalog:
    """Sets up a new connection, and keeps the statements that did so.

    DuckDB starts on another core, so whatever is done before `connection` is used costs no time.
    """

    def __init__(self, folder: Folder) -> None:
        self.folder, self.statements = folder, list[str]()
        self._held = folder.entries()  # It refuses another deck's folder, before we write there.
        self._hands: Hands | None = None
        self._connected = engine.connecting()
        index = self._use(INDEX, lambda path: json.loads(path.read_bytes()))
        self.tables = {t["name"]: Table(columns=(), **t) for t in index["tables"]}
        """The exact tables of any deck, without their columns."""
        self.played: list[str] = index["played"]
        self.reads: dict[str, list[str]] = index["reads"]
        """For each public macro, the tables that it may read."""
        self._usual: list[str] = index["usual"]
        self._scored: list[str] = index["scored"]

    @cached_property
    def connection(self) -> engine.Connection:
        return self._connected()

    def built(self) -> set[str]:
        """The tables that the folder holds, fresh or not."""
        held = (table for name, table in self.tables.items() if name in self._held)
        return {table.name for table in held if self.folder.file(table).exists()}

    def find_hands(self, played: Dir, **how: bool) -> "Hands":
        """Open the store, so that `open` gives the played tables too."""
        from pokertables.database.loaded_hands import Hands  # Most queries never need the store.

        self._hands = Hands(self.folder, played, **how)
        return self._hands

    def open(self, names: Iterable[str] = (), *, whole: bool = False) -> None:
        """Make these tables fresh, and attach the views and macros.

        A `whole` connection also has all that is built, and the usual tables if they can be. It
        lists only those that it has.
        """
        deck, wanted, hands = self.folder.deck, set(names), self._hands
        if whole:
            wanted.update(self.built(), self._usual if os.access(self.folder.path, os.W_OK) else ())
        tables = [t for name, t in self.tables.items() if name in wanted and t.exists_for(deck)]
        if self.folder.stale_among(tables):
            from pokertables.models import catalog
            from pokertables.warehouse import runner

            runner.ensure(self.folder, (catalog.TABLES[table.name] for table in tables))
        queries = {t.name: f"from {engine.parquet_scan(self.folder.file(t))}" for t in tables}
        self.listed = [*queries, *(self.played if hands and hands.are_there else ())]
        self.sources = [sources(EXACT_ROWS, queries, self._reasons())]
        self.sources += hands.statements if hands else []
        left_out = [n for n in (*self.tables, *self.played) if whole and n not in self.listed]
        self._use(PARTS, partial(self._attach, PARTS))
        every = self._use(HOME, partial(self._attach, ALIAS))
        copy = partial(_copy_without, left_out, every)
        self._use(f"{HOME} without {left_out}", partial(self._attach, HOME), copy)
        if wanted.issuperset(self._scored):
            self._use(LOOKUPS, partial(self._attach, LOOKUPS))
        self._run(f"attach ':memory:' as {SOURCES} (hidden true)", JOIN_SEARCH_PATH, *self.sources)

    def _run(self, *statements: str) -> None:
        self.connection.execute(";\n".join(statements))
        self.statements += statements

    def _reasons(self) -> dict[str, str]:
        """What each table's view says if it has no query."""
        deck, reasons = self.folder.deck, {}
        for name, table in self.tables.items():
            command = f"pokertables build {name} {deck.options}".strip()
            cure = in_callers_terms(
                command=f"Run `{command}`, then connect again",
                python=f'Connect with tables="{name}", or run `{command}` and connect again',
            )
            reasons[name] = table.refusal(deck) or f"{name} is not built. {cure}"
        return reasons

    def _attach(self, name: str, path: Path) -> Path:
        self._run(f"attach {literal(path)} as {name} (read_only, hidden {name != HOME})")
        return path

    def _use(
        self, what: str, use: Callable[[Path], Any], write: Callable[[Path], None] | None = None
    ) -> Any:
        """Use the file that holds `what`, after writing it if it is missing or damaged."""
        variant = crc32(repr((what, self.folder.deck, duckdb.__version__)).encode())
        kept = self.folder.path / _FOLDER / _version() / f"{variant:08x}"
        with suppress(duckdb.Error, OSError, ValueError):
            return use(kept)
        if not (spare := _scratch() / kept.name).exists():  # Once for this process.
            with replacing(spare) as draft, as_os_error(duckdb.IOException):
                (write or partial(_define, what, self.folder))(draft)
        with suppress(PokerError, duckdb.Error, OSError):  # The folder may be read-only.
            with replacing(kept) as draft:
                shutil.copyfile(spare, draft)
            for outdated in set(kept.parents[1].iterdir()) - {kept.parent}:
                shutil.rmtree(outdated, ignore_errors=True)
            return use(kept)
        return use(spare)


def _define(what: str, folder: Folder, path: Path) -> None:
    from pokertables.database import definitions

    definitions.write(what, folder, path)


def _copy_without(views: list[str], every: Path, path: Path) -> None:
    shutil.copyfile(every, path)
    with engine.connect() as connection:
        drops = (f"drop view copied.{view}" for view in views)
        engine.run(connection, [f"attach {literal(path)} as copied", *drops, "detach copied"])


def sources(macro: str, queries: Mapping[str, str], reasons: Mapping[str, str]) -> str:
    """Define a macro that the views ask. A `stand_in` serves for a table that has no query."""
    cases = [
        *(f"when name = '{name}' then {literal(query)}" for name, query in queries.items()),
        "when stand_in is not null then stand_in",
        *(
            f"when name = '{name}' then error({literal(f'missing table: {reason}')})"
            for name, reason in reasons.items()
            if name not in queries
        ),
    ]
    return f"create or replace macro {macro}(name, stand_in) as case {' '.join(cases)} end"


@cache
def _version() -> str:
    """A hash of all the code that decides what the files hold."""
    own = fingerprint.source_hash(sqlfiles.PACKAGE / "database", sqlfiles.PACKAGE / "played")
    return own[:8] + fingerprint.build_hash()[:8]


@cache
def _scratch() -> Path:
    path = tempfile.mkdtemp(prefix="pokertables-")
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    return Path(path)
