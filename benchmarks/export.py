"""Exports of each kind's default tables, which are built first."""

from collections.abc import Iterator
from pathlib import Path

import pokertables
from benchmarks.load import store_of
from benchmarks.timing import Figure, command

_HANDS = 1_000_000


def figures(scratch: Path) -> Iterator[Figure]:
    pokertables.build("HoleCardOdds,SuitPatterns,FiveFits,FlopHands")
    for kind in ("parquet", "csv", "xlsx", "duckdb", "powerbi", "superset"):
        exported = command("export", kind, scratch / f"export.{kind}")
        yield Figure(f"`export {kind}`", *exported)
    store = store_of(_HANDS, scratch)
    for kind in ("powerbi", "superset"):
        options = ("--with-played", "--played", store)
        exported = command("export", kind, scratch / f"played.{kind}", *options)
        yield Figure(f"`export {kind} --with-played`, {_HANDS:,} hands", *exported)
