"""Give a DuckDB connection our views and macros, by attaching files in which they were written.

The files lie in the tables folder and name no path, so the folder may move or be read-only. Each
view asks one macro in memory where its rows are. Our catalogs come last on the search path: nothing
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
from functools import cache, partial
from pathlib import Path
from zlib import crc32

import duckdb

from pokertables.atomic import replacing
from pokertables.errors import PokerError, as_os_error, in_callers_terms
from pokertables.warehouse import engine, fingerprint, sqlfiles
from pokertables.warehouse.folder import Folder
from pokertables.warehouse.macros import literal
from pokertables.warehouse.table import Table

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
"""In memory: the macro that says where each view's rows are."""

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
    """Sets up a new connection, and keeps the statements that did so."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self.statements = folder, list[str]()
        self._held = folder.entries()  # It refuses another deck's folder, before we write there.
        self.connection = engine.connect()
        self._attach(PARTS, PARTS, partial(self._define, PARTS))
        index = json.loads(
            self.connection.execute(f"select {PARTS}.main._index()").fetchall()[0][0]
        )
        self.tables = {t["name"]: Table(columns=(), **t) for t in index["tables"]}
        """The exact tables of any deck, without their columns."""
        self.played: list[str] = index["played"]
        self.reads: dict[str, list[str]] = index["reads"]
        """For each public macro, the tables that it may read."""
        self._usual: list[str] = index["usual"]
        self._scored: list[str] = index["scored"]

    def built(self) -> set[str]:
        """The tables that the folder holds, fresh or not."""
        held = (table for name, table in self.tables.items() if name in self._held)
        return {table.name for table in held if self.folder.file(table).exists()}

    def whole(self) -> set[str]:
        """The tables of a connection: those built, and the usual ones if they can be."""
        return self.built().union(self._usual if os.access(self.folder.path, os.W_OK) else ())

    def open(self, names: Iterable[str], listing_played: bool | None = None) -> dict[str, str]:
        """Attach the views and macros, make these tables fresh, and return the query of each.

        Given `listing_played`, a listing has only these tables, and the played ones if it is true.
        """
        deck, wanted = self.folder.deck, set(names)
        tables = [t for name, t in self.tables.items() if name in wanted and t.exists_for(deck)]
        if self.folder.stale_among(tables):
            from pokertables.models import catalog
            from pokertables.warehouse import runner

            runner.ensure(self.folder, (catalog.TABLES[table.name] for table in tables))
        every = self._attach(ALIAS, HOME, partial(self._define, HOME))
        left_out = []
        if listing_played is not None:
            listed = [table.name for table in tables] + self.played * listing_played
            left_out = [name for name in (*self.tables, *self.played) if name not in listed]
        self._attach(HOME, " ".join([HOME, *left_out]), partial(_copy_without, left_out, every))
        if wanted.issuperset(self._scored):
            self._attach(LOOKUPS, LOOKUPS, partial(self._define, LOOKUPS))
        self.run(f"attach ':memory:' as {SOURCES} (hidden true)", JOIN_SEARCH_PATH)
        return {t.name: f"from {engine.parquet_scan(self.folder.file(t))}" for t in tables}

    def reasons(self, why_not_played: str) -> dict[str, str]:
        """What each table's view says if it has no query."""
        deck, reasons = self.folder.deck, dict.fromkeys(self.played, why_not_played)
        for name, table in self.tables.items():
            command = f"pokertables build {name} {deck.options}".strip()
            cure = in_callers_terms(
                command=f"Run `{command}`, then connect again",
                python=f'Connect with tables="{name}", or run `{command}` and connect again',
            )
            reasons[name] = table.refusal(deck) or f"{name} is not built. {cure}"
        return reasons

    def run(self, *statements: str) -> None:
        self.connection.execute(";\n".join(statements))
        self.statements += statements

    def _attach(self, name: str, contents: str, write: Callable[[Path], None]) -> Path:
        """Attach the file that has these contents, after writing it if it is missing or damaged."""
        variant = crc32(repr((contents, self.folder.deck, duckdb.__version__)).encode())
        kept = self.folder.path / _FOLDER / _version() / f"{variant:08x}.duckdb"
        spare, hidden = kept, "" if name == HOME else ", hidden true"
        for is_first_try in (True, False):
            with suppress(duckdb.Error):
                self.run(f"attach {literal(kept)} as {name} (read_only{hidden})")
                return kept
            if is_first_try:
                _write(spare := _scratch() / kept.name, kept, write)
        self.run(f"attach {literal(spare)} as {name} (read_only{hidden})")
        return spare

    def _define(self, home: str, path: Path) -> None:
        from pokertables.database import connections

        connections.write(path, home, self.folder)


def _write(spare: Path, kept: Path, write: Callable[[Path], None]) -> None:
    """Write a file once for this process, and copy it to the tables folder if that allows it."""
    if not spare.exists():
        with replacing(spare) as draft, as_os_error(duckdb.IOException):
            write(draft)
    with suppress(PokerError), replacing(kept) as draft:
        shutil.copyfile(spare, draft)
        for outdated in set(kept.parents[1].iterdir()) - {kept.parent}:
            shutil.rmtree(outdated, ignore_errors=True)


def _copy_without(views: list[str], every: Path, path: Path) -> None:
    shutil.copyfile(every, path)
    with engine.connect() as connection:
        drops = (f"drop view copied.{view}" for view in views)
        engine.run(connection, [f"attach {literal(path)} as copied", *drops, "detach copied"])


def sources(queries: Mapping[str, str], reasons: Mapping[str, str]) -> str:
    """Define the macro that the views ask. A `stand_in` serves for a table that has no query."""
    cases = [
        *(f"when name = '{name}' then {literal(query)}" for name, query in queries.items()),
        "when stand_in is not null then stand_in",
        *(
            f"when name = '{name}' then error({literal(f'missing table: {reason}')})"
            for name, reason in reasons.items()
            if name not in queries
        ),
    ]
    return (
        f"create or replace macro {SOURCES}.rows_of(name, stand_in) as case {' '.join(cases)} end"
    )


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
