"""Exports of each kind's default tables, which are built first."""

from collections.abc import Iterator
from pathlib import Path

import dealer
import pokertables
from benchmarks.timing import Figure, command

_HANDS = 25_000


def figures(scratch: Path) -> Iterator[Figure]:
    pokertables.build("HoleCardOdds,SuitPatterns,FiveFits,FlopHands")
    for kind in ("parquet", "csv", "xlsx", "duckdb", "powerbi", "superset"):
        exported = command("export", kind, scratch / f"export.{kind}")
        yield Figure(f"`export {kind}`", *exported)
    (histories := scratch / "histories.txt").write_text(dealer.history(_HANDS), encoding="utf-8")
    pokertables.load(histories, played=(store := scratch / "exported hands"))
    for kind in ("powerbi", "superset"):
        options = ("--with-played", "--played", store)
        exported = command("export", kind, scratch / f"played.{kind}", *options)
        yield Figure(f"`export {kind} --with-played`, {_HANDS:,} hands", *exported)
