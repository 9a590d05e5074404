"""Exports of each kind's default tables, which are built first."""

from collections.abc import Iterator
from pathlib import Path

import pokertables
from benchmarks.timing import Figure, command


def figures(scratch: Path) -> Iterator[Figure]:
    pokertables.build("HoleCardOdds,SuitPatterns,FiveFits,FlopHands")
    for kind in ("parquet", "csv", "xlsx", "duckdb", "powerbi", "superset"):
        exported = command("export", kind, scratch / f"export.{kind}")
        yield Figure(f"`export {kind}`", *exported)
