"""A hash of all that decides a table's rows. A table built under another hash is stale."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

import polars as pl

from pokertables.cards.deck import Deck
from pokertables.warehouse import macros, reachable, sqlfiles
from pokertables.warehouse.table import Table


@cache
def fingerprint(table: Table, deck: Deck) -> str:
    parts = [_engine_versions(), repr(deck), table.name, repr(table.schema)]
    parts += [fingerprint(read, deck) for read in table.reads(deck) if read.exists_for(deck)]
    if table.rows:
        parts += [table.rows.__name__, reachable.digest(table.rows)]
    else:
        called = (macro.statement for macro in macros.needed_by(table.model, deck))
        parts += map(sqlfiles.bare, [table.model, *called])
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


def source_hash(*paths: Path) -> str:
    """Of these files, and of all the Python and SQL under these folders."""
    found = hashlib.sha256()
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.suffix in (".py", ".sql"):
                found.update(file.name.encode() + b"\0" + file.read_bytes())
    return found.hexdigest()


@cache
def _engine_versions() -> str:
    return f"{version('duckdb')} {pl.__version__}"
