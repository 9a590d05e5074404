"""Every change starts by making again, from its texts, each part that is stale or damaged."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path

import polars as pl

from pokertables import progress
from pokertables.errors import in_callers_terms
from pokertables.played import store as stores, texts
from pokertables.played.derivation import derivation
from pokertables.played.drafting import Draft
from pokertables.played.formats.ggpoker import GGPOKER
from pokertables.played.histories import THREADS
from pokertables.played.schema import BY_HAND, TEXTS
from pokertables.played.store import Manifest, Store, code_hash, is_whole, write_durably
from pokertables.warehouse.folder import Folder, scan

_TABLES = {table.name: table for table in BY_HAND}


@contextmanager
def drafting(store: Store, folder: Folder) -> Iterator[Draft]:
    """Begin a change to the store, with its hands mended. It is committed if they differ."""
    with (
        store.locked(),
        derivation(Folder.find(folder.root), store.work / "spill") as models,
        ThreadPoolExecutor(THREADS) as threads,
    ):
        last_number = max(map(_number, [*store.names(), *store.parts_found()]), default=0)
        draft = Draft(store.work / "draft", last_number, models, threads)
        held = _take_stored(store, draft)
        yield draft
        draft.settle()
        if draft.is_changed:
            store.commit(draft.finished(), held)
            _forget_what_is_back(store, draft)
    if models.guessed_zones:
        cure = in_callers_terms(command="pokertables load --zone", python="pokertables.load(zone=)")
        progress.say(
            f"Some times name no zone, and were taken for this computer's, {draft.own_zone}. "
            f"If that is wrong, load those files again with {cure}"
        )
    for listener in list(stores.after_commit) if draft.is_changed else ():
        listener(store)


def _number(name: str) -> int:
    return int(Path(name).stem.split("-")[1])


def _take_stored(store: Store, draft: Draft) -> list[str]:
    """Fill the draft with the store's hands, and name the files that held them."""
    manifest = store.manifest() or Manifest()
    held, broken = manifest.files, store.broken(manifest.files)
    if broken or not manifest.made_by:  # The manifest may be lost, or older than some texts.
        found = (name for name in store.parts_found() if not held or name.count("-") == 2)
        held = sorted({*held, *found} - {*manifest.leftovers})  # Beside one, ours have checksums.
    sound = {*manifest.files} - {*broken} if manifest.made_by == code_hash() else set()
    draft.is_changed, stale = not sound.issuperset(held), []
    for number, own in groupby(sorted(held, key=_number), _number):
        files = [store.tables / name for name in own if name.split("/")[0] in _TABLES]
        if sum(f"{f.parent.name}/{f.name}" in sound for f in files) == len(files) == len(_TABLES):
            draft.keep(number, {_TABLES[file.parent.name]: file for file in files})
        elif files:
            stale.append(files)
    if stale:
        progress.log("Remaking the tables of played hands from their stored texts.")
        with progress.task("Remaking the played hands", len(stale), once=True) as task:
            for files in stale:
                _remake(store, draft, files)
                task.advance()
    return held


def _remake(store: Store, draft: Draft, part: list[Path]) -> None:
    unknown = store.tables / TEXTS.name / f"part-{_number(part[0].name):06}.parquet"
    for file in [file for file in part if file.parent.name == TEXTS.name] or [unknown]:
        for copy in filter(is_whole, (file, store.reading / TEXTS.name / file.name)):
            with suppress(*texts.UNREADABLE):  # Format version 1 has no checksum to tell us.
                stored = texts.read(copy)
                break
        else:
            _set_aside(store, file, part)
            continue
        guessed = draft.add(stored).filter(Format=GGPOKER.name, ZoneFrom="computer")
        if guessed.height and stored["Zone"].is_null().all():  # Format version 1 kept no zone.
            draft.models.guessed_zones.add(draft.own_zone)


def _set_aside(store: Store, file: Path, part: list[Path]) -> None:
    """Keep what is left of a file of texts, beside a list of the hands that it held."""
    if file.exists():
        write_durably(store.damaged / file.name, file.read_bytes())
    lost = [pl.DataFrame(schema={"HandKey": pl.String, "File": pl.String})]
    for rows in filter(is_whole, part):
        with suppress(*texts.UNREADABLE):  # Only some tables have both.
            lost.append(scan(rows).select("HandKey", "File").collect())
    write_durably(store.damaged / f"{file.stem}.lost.csv", pl.concat(lost).write_csv().encode())


def _forget_what_is_back(store: Store, draft: Draft) -> None:
    """Delete each list of lost hands that are all back, whatever times their keys now have."""
    number = pl.col("HandKey").str.replace("-[0-9]{14}(?:-[0-9]+)?$", "")
    for note in store.damaged.glob("*.lost.csv") if draft.parts else ():
        stored = [store.tables / name for name in store.names() if name.startswith(TEXTS.name)]
        with suppress(*texts.UNREADABLE, OSError):
            lost = pl.read_csv(note.read_bytes(), infer_schema=False).select(number)
            missing = lost.lazy().join(scan(stored).select(number), on="HandKey", how="anti")
            if lost.height and missing.collect().is_empty():
                note.unlink()
