"""A change to the store, drafted beside it part by part."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from pokertables.errors import as_os_error
from pokertables.played import texts, times
from pokertables.played.derivation import Derivation
from pokertables.played.histories import THREADS
from pokertables.played.schema import BY_HAND, STORED, TEXTS
from pokertables.played.store import OWNER_ONLY
from pokertables.warehouse.folder import scan
from pokertables.warehouse.table import Table

_SMALL_PART_BYTES = 2**17


@dataclass
class Part:
    """Some hands: a file of each table. All the texts of one Number are in one part."""

    files: dict[Table, Path]
    labels: pl.DataFrame
    """Its texts' LABELS, which are all that stays in memory, each with the Part's number."""
    written: Future[None] | None = None
    gone: list[str] = field(default_factory=list)
    """The keys of hands that have left it."""

    def texts(self, wanted: pl.Expr) -> pl.DataFrame:
        if self.written:
            self.written.result()
        return texts.read(self.files[TEXTS], ~pl.col("HandKey").is_in(self.gone) & wanted)


class Draft:
    """The parts that the store is to have: some of its own, and new ones in `folder`."""

    def __init__(
        self, folder: Path, last_number: int, models: Derivation, threads: ThreadPoolExecutor
    ) -> None:
        self.folder, self.models, self.own_zone = folder, models, times.own_zone()
        self.parts: dict[int, Part] = {}
        self.is_changed = False
        self._last_number, self._threads = last_number, threads
        self._waiting: deque[Future[None]] = deque()
        folder.mkdir(OWNER_ONLY, exist_ok=True)

    def keep(self, number: int, files: dict[Table, Path]) -> None:
        """Take in a part that is already written, unless it is empty."""
        if (labels := scan(files[TEXTS]).select(texts.LABELS, Part=number).collect()).height:
            self.parts[number] = Part(files, labels)

    def parts_with(self, labels: pl.Series) -> list[Part]:
        if not self.parts:
            return []
        known = pl.concat(part.labels for part in self.parts.values())
        numbers = known.filter(pl.col("Label").is_in(labels.implode()))["Part"]
        return [self.parts[number] for number in numbers.unique().sort()]

    def add(self, new: pl.DataFrame, zone: str | None = None) -> pl.DataFrame:
        """Take in what is new of these texts, and give them back numbered."""
        if zone:
            new = new.with_columns(Zone=pl.lit(zone), ZoneFrom=pl.lit("option"))
        new = texts.numbered(new, self.own_zone)
        labels = new.select(texts.NUMBER.append(texts.PLACE)).to_series()
        rivals = [(part, part.texts(texts.has_label(labels))) for part in self.parts_with(labels)]
        stored = pl.concat([texts.SCHEMA.to_frame(), *(own for _, own in rivals)])
        both = texts.merged(stored, new, corrects_zones=bool(zone))
        is_changed = pl.col("Number").is_in(texts.changed_numbers(stored, both).implode())
        for part, own in rivals:
            part.gone += own.filter(is_changed)["HandKey"].to_list()
        self.write(both.filter(is_changed))
        return new

    def write(self, numbered: pl.DataFrame) -> None:
        """Start a new part in a thread of its own, from texts whose Numbers no other part has."""
        if numbered.is_empty():
            return
        if len(self._waiting) == THREADS:
            self._waiting.popleft().result()
        files, rows = self._new_files(BY_HAND), texts.collapsed(numbered)
        self._waiting.append(self._threads.submit(self.models.write_part, rows, files))
        labels = rows.select(texts.LABELS, Part=self._last_number)
        self.parts[self._last_number] = Part(files, labels, self._waiting[-1])

    def files(self, table: Table) -> list[Path]:
        """List a table's files, with all that was added or dropped so far."""
        self.settle()
        return [part.files[table] for part in self.parts.values()]

    def settle(self) -> None:
        while self._waiting:
            self._waiting.popleft().result()
        for number in [number for number, part in self.parts.items() if part.gone]:
            self._rewrite([number])

    def finished(self) -> dict[Path, Table]:
        """Make the tables that sum up all the hands, and list every file of the store to be."""
        sizes = {n: part.files[TEXTS].stat().st_size for n, part in self.parts.items()}
        if len(small := [n for n, size in sizes.items() if size < _SMALL_PART_BYTES]) > 1:
            self._rewrite(small)  # So that a load every minute leaves no file for every minute.
        if not self.parts:
            return {}
        parts = {table: self.files(table) for table in BY_HAND}
        totals = self._new_files(table for table in STORED if table not in BY_HAND)
        self.models.write_totals(parts, totals)
        parts |= {table: [file] for table, file in totals.items()}
        return {file: table for table, files in parts.items() for file in files}

    def _new_files(self, tables: Iterable[Table]) -> dict[Table, Path]:
        self._last_number, self.is_changed = self._last_number + 1, True
        return {t: self.folder / f"{t.name}.part-{self._last_number:06}.parquet" for t in tables}

    def _rewrite(self, numbers: list[int]) -> None:
        """Put one new part in place of these, less the hands that are gone."""
        parts, files = [self.parts.pop(number) for number in numbers], self._new_files(BY_HAND)
        for table, file in files.items():
            kept = (scan(p.files[table]).filter(~pl.col("HandKey").is_in(p.gone)) for p in parts)
            with as_os_error(pl.exceptions.ComputeError):
                pl.concat(kept).sink_parquet(file)
        self.keep(self._last_number, files)
