"""A hash of all that may decide a table's rows. A table built under another hash is stale.

The libraries' versions are no part of it: the rows are exact and audited, so any engine that we
accept gives the same ones, and two environments can share a folder.
"""

import hashlib
from functools import cache
from pathlib import Path

from pokertables.cards.deck import Deck
from pokertables.warehouse import sqlfiles
from pokertables.warehouse.table import Table

BUILD_SOURCE = ("cards", "kernels", "models", "warehouse", "loops.py", "parallel.py")
"""All of the package that a build runs, less what only reports or writes."""


def fingerprint(table: Table, deck: Deck) -> str:
    parts = [_build_hash(tuple(table.catalog)), repr(deck), table.name]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


@cache
def _build_hash(tables: tuple[str, ...]) -> str:
    python = [sqlfiles.PACKAGE / name for name in BUILD_SOURCE]
    models = [sqlfiles.ROOT / file for file in sqlfiles.listing("models")]
    sql = [sqlfiles.ROOT / "macros", *(model for model in models if model.stem in tables)]
    return source_hash(*python, *sql)


def source_hash(*paths: Path) -> str:
    """Of these files, and of all the Python and SQL under these folders."""
    found = hashlib.sha256()
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.suffix in (".py", ".sql"):
                found.update(file.name.encode() + b"\0" + file.read_bytes())
    return found.hexdigest()
