"""A hash of all that decides a table's rows. A table built under another hash is stale."""

import hashlib
from functools import cache
from importlib.metadata import version

import polars as pl

from pokertables.cards.deck import Deck
from pokertables.warehouse import macros, sqlfiles
from pokertables.warehouse.catalog import TABLES
from pokertables.warehouse.table import Table


def model_of(table: Table) -> str:
    return sqlfiles.read(f"models/{table.name}.sql")


@cache
def fingerprint(table: Table, deck: Deck) -> str:
    parts = [_engine_versions(), repr(deck), table.name, repr(table.schema)]
    parts += [fingerprint(TABLES[name], deck) for name in table.inputs]
    if table.rows or table.sources:
        parts.append(_python_code())
    if not table.rows:
        parts.append(model_of(table))
        parts += [macro.statement for macro in macros.needed_by(model_of(table), deck)]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


@cache
def _engine_versions() -> str:
    return f"{version('duckdb')} {pl.__version__}"


@cache
def _python_code() -> str:
    """The builders, and the layers that they can import."""
    layers = [sqlfiles.PACKAGE / layer for layer in ("models", "kernels", "cards")]
    paths = [path for layer in layers for path in sorted(layer.glob("*.py"))]
    code = "".join(path.read_text(encoding="utf-8") for path in paths)
    return hashlib.sha256(code.encode()).hexdigest()
