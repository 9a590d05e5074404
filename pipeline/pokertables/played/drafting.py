"""A change to the store: drafted beside it, and then committed whole or not at all."""

import shutil
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import polars as pl

from pokertables import progress
from pokertables.errors import as_os_error
from pokertables.played import formats, texts, times
from pokertables.played.derivation import Derivation, derivation
from pokertables.played.histories import THREADS
from pokertables.played.schema import BY_HAND, HANDS, PROBLEMS, STORED, TEXTS
from pokertables.played.store import (
    OWNER_ONLY,
    PART,
    Manifest,
    Store,
    after_commit,
    checksum,
    code_hash,
    is_whole,
    make_durable,
    scan,
    write_whole,
)
from pokertables.warehouse.folder import Folder
from pokertables.warehouse.table import Table

_SMALL_PART_BYTES = 2**17


@dataclass(eq=False)
class Part:
    """Some hands: a file of each table. All the texts of one Number are in one part."""

    files: dict[Table, Path]
    labels: pl.Series
    """The LABEL of each text, which is all that stays in memory."""
    written: Future[None] | None = None
    gone: list[str] = field(default_factory=list)
    """The keys of hands that have left it."""

    def texts(self, wanted: pl.Expr | bool = True) -> pl.DataFrame:
        if self.written:
            self.written.result()
        return texts.read(self.files[TEXTS], ~pl.col("HandKey").is_in(self.gone) & wanted)


class Draft:
    """The parts that the store is to have: some of its own, and new ones in the work folder."""

    def __init__(self, store: Store, models: Derivation, threads: ThreadPoolExecutor) -> None:
        self.store, self.models, self._threads = store, models, threads
        self.parts: list[Part] = []
        self.is_changed = False
        self.own_zone = times.own_zone()
        self._found = store.parts_found()
        self._last_number = max(map(_number, self._found), default=0)
        self._adopted: list[str] = []
        self._waiting: deque[Future[None]] = deque()
        (store.work / "draft").mkdir(OWNER_ONLY, exist_ok=True)

    def files(self, table: Table) -> list[Path]:
        """With all that was added or dropped so far."""
        while self._waiting:
            self._waiting.popleft().result()
        for part in [part for part in self.parts if part.gone]:
            self._rewrite([part])
        return [part.files[table] for part in self.parts]

    def add(self, new: pl.DataFrame) -> pl.DataFrame:
        """Take in what is new of these texts, in a thread of its own. They come back numbered."""
        new = texts.numbered(new.with_columns(Number=pl.lit(None, pl.String)), self.own_zone)
        is_rival = new.select(texts.NUMBER.append(texts.PLACE).append(texts.LABEL)).to_series()
        known = [part.labels.to_frame().with_columns(Part=at) for at, part in enumerate(self.parts)]
        stored = [pl.DataFrame(schema=texts.SCHEMA).with_columns(Part=0)]
        if known:
            hits = pl.concat(known).filter(pl.col("Label").is_in(is_rival.implode()))
            wanted = texts.LABEL.is_in(hits["Label"].implode())
            stored += [
                self.parts[at].texts(wanted).with_columns(Part=at) for at in set(hits["Part"])
            ]
        rivals = pl.concat(stored)
        changed, replaced = texts.merged(
            rivals.with_columns(Clean=formats.cleaned(rivals["Text"])), new
        )
        for (at,), own in replaced.group_by("Part"):
            self.parts[at].gone += own["HandKey"].to_list()
        if changed.height:
            self.write(changed)
        return new

    def write(self, numbered: pl.DataFrame) -> None:
        """A new part, from texts whose Numbers no other part has."""
        if len(self._waiting) == THREADS:
            self._waiting.popleft().result()
        files, rows = self._new_files(BY_HAND), texts.collapsed(numbered)
        self._waiting.append(self._threads.submit(self.models.write_part, rows, files))
        self.parts.append(Part(files, _labels(rows.lazy()), self._waiting[-1]))

    def _new_files(self, tables: Iterable[Table]) -> dict[Table, Path]:
        self._last_number, self.is_changed = self._last_number + 1, True
        name = f"part-{self._last_number:06}.parquet"
        return {table: self.store.work / "draft" / f"{table.name}.{name}" for table in tables}

    def _rewrite(self, parts: list[Part]) -> None:
        """Put one new part in place of these, less the hands that are gone."""
        files = self._new_files(BY_HAND)
        for table, file in files.items():
            kept = (scan([p.files[table]]).filter(~pl.col("HandKey").is_in(p.gone)) for p in parts)
            with as_os_error(pl.exceptions.ComputeError):
                pl.concat(kept).sink_parquet(file)
        self.parts = [part for part in self.parts if part not in parts]
        if len(labels := _labels(scan([files[TEXTS]]))):
            self.parts.append(Part(files, labels))

    def take_stored(self) -> None:
        """Keep the store's parts that are whole and fresh, and make the others from their texts."""
        store, manifest = self.store, self.store.manifest()
        listed = manifest.files if manifest else []
        broken = store.broken(listed)
        is_fresh = manifest is not None and manifest.made_by == code_hash()
        self.is_changed = bool(broken or (self._found and not is_fresh))
        again = [name for name in listed if name.startswith(f"{TEXTS.name}/")]
        if not manifest or set(again) & set(broken):  # It may not know of every text.
            spent = {*listed, *(manifest.leftovers if manifest else ())}
            self._adopted = [name for name in self._found if name not in spent]
            again += [name for name in self._adopted if name.startswith(f"{TEXTS.name}/")]
        for name in list(again) if is_fresh else []:
            own = _of_part(listed, _number(name))
            if name in listed and not set(own.values()) & set(broken):
                files = {table: store.tables / own[table] for table in BY_HAND}
                self.parts.append(Part(files, _labels(scan([files[TEXTS]]))))
                again.remove(name)
        if again:
            progress.log("Remaking the tables of played hands from their stored texts.")
            with progress.task("Remaking the played hands", len(again), once=True) as task:
                for name in again:
                    self._take_texts(name)
                    task.advance()

    def _take_texts(self, name: str) -> None:
        for file in filter(is_whole, (self.store.tables / name, self.store.reading / name)):
            try:
                stored = texts.read(file)
            except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
                continue  # Format version 1 has no checksum to tell us sooner.
            self.add(stored)
            return
        self._set_aside(name)

    def _set_aside(self, name: str) -> None:
        """Keep what is left of a file of texts, beside a list of the hands that it held."""
        file, lost = self.store.tables / name, [pl.DataFrame(schema=_LOST)]
        self.store.damaged.mkdir(OWNER_ONLY, exist_ok=True)
        if file.exists():
            make_durable(shutil.copyfile(file, self.store.damaged / file.name))
        own = _of_part(self._found, _number(name))
        for rows in (self.store.tables / own[table] for table in (HANDS, PROBLEMS) if table in own):
            with suppress(pl.exceptions.PolarsError):
                lost += [scan([rows]).select(*_LOST).collect()] if is_whole(rows) else []
        write_whole(self.store.damaged / f"{file.stem}.lost.csv", pl.concat(lost).write_csv())

    def commit(self) -> None:
        """The parts move in under names that the manifest disowns, until it is replaced."""
        # So that a load every minute does not leave a file for every minute.
        sizes = zip(self.files(TEXTS), list(self.parts), strict=True)
        if len(small := [p for file, p in sizes if file.stat().st_size < _SMALL_PART_BYTES]) > 1:
            self._rewrite(small)
        files = [(table, file) for part in self.parts for table, file in part.files.items()]
        if self.parts:
            totals = self._new_files(table for table in STORED if table not in BY_HAND)
            self.models.write_totals({table: self.files(table) for table in BY_HAND}, totals)
            files += totals.items()
        store, before = self.store, self.store.manifest()
        names = {file: _stored_name(table, file) for table, file in files}
        moving = {file: name for file, name in names.items() if file != store.tables / name}
        store.tables.mkdir(OWNER_ONLY, exist_ok=True)
        # With no manifest, the texts that are found are the store.
        before = before or Manifest(files=self._found)
        store.write_manifest(replace(before, leftovers=[*before.leftovers, *moving.values()]))
        for file, name in moving.items():
            (store.tables / name).parent.mkdir(OWNER_ONLY, exist_ok=True)
            shutil.move(file, store.tables / name)
            make_durable(store.tables / name)
        for folder in {(store.tables / name).parent for name in moving.values()}:
            make_durable(folder)
        kept = sorted(names.values())
        store.broken(kept)
        spent = sorted({*before.files, *before.leftovers, *self._adopted} - {*kept})
        store.write_manifest(Manifest(code_hash(), kept, spent))
        self._forget_mended([store.tables / n for n in kept if n.startswith(f"{TEXTS.name}/")])

    def _forget_mended(self, files: list[Path]) -> None:
        for note in self.store.damaged.glob("*.lost.csv") if files else ():
            with suppress(pl.exceptions.PolarsError, OSError):
                lost = pl.scan_csv(note.read_bytes(), infer_schema=False).select("HandKey")
                missing = lost.join(scan(files), on="HandKey", how="anti").collect()
                if missing.is_empty() and lost.collect().height:
                    note.unlink()


_LOST = {"HandKey": pl.String, "File": pl.String}


def _number(name: str) -> int:
    found = PART.search(name)
    return int(found["number"]) if found else 0


def _of_part(names: list[str], number: int) -> dict[Table, str]:
    own = {name.partition("/")[0]: name for name in names if f"/part-{number:06}" in name}
    return {table: own[table.name] for table in BY_HAND if table.name in own}


def _labels(stored: pl.LazyFrame) -> pl.Series:
    return stored.select(Label=texts.LABEL).collect().to_series()


def _stored_name(table: Table, file: Path) -> str:
    if file.parent.name == table.name:
        return f"{table.name}/{file.name}"
    return f"{table.name}/part-{_number(file.name):06}-{checksum(file)}.parquet"


@contextmanager
def drafting(store: Store, folder: Folder) -> Iterator[Draft]:
    """A draft of the store's hands, mended. It is committed if it comes to differ from them."""
    with (
        store.locked(),
        derivation(Folder.find(folder.root), store.work / "spill") as models,
        ThreadPoolExecutor(THREADS) as threads,
    ):
        draft = Draft(store, models, threads)
        draft.take_stored()
        yield draft
        draft.files(TEXTS)
        if draft.is_changed:
            draft.commit()
    for listener in list(after_commit) if draft.is_changed else ():
        listener(store)
