"""A hash of all that may decide a table's rows. A table built under another hash is stale.

The libraries' versions are no part of it: the rows are exact and audited, so any engine that we
accept gives the same ones, and two environments can share a folder.
"""

import hashlib
import os
from functools import cache
from pathlib import Path

from pokertables.cards.deck import Deck
from pokertables.warehouse import sqlfiles
from pokertables.warehouse.table import Table

BUILD_SOURCE = ("cards", "kernels", "models", "warehouse", "loops.py", "parallel.py")
"""All of the package that a build runs, less what only reports or writes."""


def fingerprint(table: Table, deck: Deck) -> str:
    text = "\0".join([build_hash(), repr(deck), table.name])
    return hashlib.sha256(text.encode()).hexdigest()[:32]


@cache
def build_hash() -> str:
    """Hash the code that builds the exact tables, with the SQL of each family in models/."""
    python = [sqlfiles.PACKAGE / name for name in BUILD_SOURCE]
    families = sorted(path.stem for path in (sqlfiles.PACKAGE / "models").iterdir())
    models = [sqlfiles.ROOT / "models" / family for family in families]
    return source_hash(*python, sqlfiles.ROOT / "macros", *models)


def source_hash(*paths: Path) -> str:
    """Hash these files, and all the Python and SQL under these folders."""
    return hashlib.sha256(b"".join(map(_digest, paths))).hexdigest()


@cache
def _digest(path: str | Path) -> bytes:
    """Every command does this, and pathlib's walk is slower."""
    name = os.path.basename(path)  # noqa: PTH119
    if name.endswith((".py", ".sql")):
        with open(path, "rb") as source:  # noqa: PTH123
            return hashlib.sha256(name.encode() + b"\0" + source.read()).digest()
    if name == "__pycache__" or not os.path.isdir(path):  # noqa: PTH112
        return b""
    return b"".join(map(_digest, sorted(entry.path for entry in os.scandir(path))))
