"""Adding hands to the store, and taking them out."""

import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from datetime import datetime
from fnmatch import fnmatch
from itertools import chain
from pathlib import Path
from typing import TypeGuard

import polars as pl

from pokertables import progress
from pokertables.errors import PokerError, option, quoted, user_path
from pokertables.played import formats, texts, times
from pokertables.played.drafting import Draft, drafting
from pokertables.played.histories import Batch, Histories
from pokertables.played.opening import opened, say_what_is_damaged
from pokertables.played.schema import HANDS, PROBLEMS, TEXTS
from pokertables.played.store import OWNER_ONLY, Store, make_durable, row_count, scan
from pokertables.warehouse.folder import Dir, Folder

_MOST_REMARKS = 10

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def load(
    *paths: Paths,
    zone: str | None = None,
    names: Mapping[Path, str] | None = None,
    played: Dir = None,
    dir: Dir = None,
) -> pl.DataFrame:
    """Add the hands in these files, folders, globs, zips and stores to the store, and count them.

    Loaded hands are new to the tables. Problems were set aside in PlayedProblems, and the rest
    were AlreadyLoaded. The store is `played`, else POKERTABLES_PLAYED, else in your data folder.
    `zone`, such as Europe/Paris, is that of the times that name none, even in hands loaded before.
    `names` gives a path the name to record as its File, as for a temporary copy.
    """
    store, zone = Store.find(played), None if zone is None else times.checked_zone(zone)
    histories = Histories.at(_each(paths), names, zone, apart_from=store)
    with closing(histories.batches()) as batches:
        if (first := next(batches, None)) is None:
            raise PokerError(_nothing_read(histories))
        with (
            progress.task("Loading hands", histories.size) as task,
            drafting(store, Folder.find(dir)) as draft,
        ):
            counts = _add(chain([first], batches), draft, task)
    for remark in _first_few(histories.not_read):
        progress.say(remark)
    if draft.models.guessed_zones:
        progress.say(
            f"Some times name no zone, and were taken for this computer's, {draft.own_zone}. "
            f"If that is wrong, load those files again with {option('zone')}"
        )
    say_what_is_damaged(store)
    summaries = counts.pop("Summaries")
    files = {
        "FilesRead": histories.read,
        "FilesNotRead": len(histories.not_read),
        "FilesPassedOver": histories.passed_over,
    }
    return pl.DataFrame([counts | files | {"Summaries": summaries}])


def _each(paths: Iterable[object]) -> list[object]:
    if not (given := [each for path in paths for each in (path if _is_several(path) else [path])]):
        raise PokerError("give a file, a folder, a glob or a zip of hand histories")
    return given


def _is_several(path: object) -> TypeGuard[Iterable[object]]:
    return isinstance(path, Iterable) and not isinstance(path, str | bytes)


def _add(batches: Iterable[Batch], draft: Draft, task: progress.Task) -> dict[str, int]:
    before, met = row_count(draft.files(HANDS)), []
    is_summary = pl.col("Format").is_in([f.name for f in formats.FORMATS.values() if f.summarise])
    for batch, share in batches:
        numbered = draft.add(batch)
        met.append(numbered.select(Met=texts.NUMBER, IsSummary=is_summary.fill_null(False)))
        task.advance(share)
    loaded, every = max(row_count(draft.files(HANDS)) - before, 0), pl.concat(met)
    aside = every.clear()
    if row_count(draft.files(PROBLEMS)):
        keys = scan(draft.files(PROBLEMS)).select("HandKey")
        stored = scan(draft.files(TEXTS)).join(keys, on="HandKey", how="semi").unique("HandKey")
        aside = stored.select(Met=texts.NUMBER).collect().join(every.unique("Met"), on="Met")
    summaries = every.filter("IsSummary").height - aside.filter("IsSummary").height
    return {
        "Loaded": loaded,
        "AlreadyLoaded": max(every.height - loaded - aside.height - summaries, 0),
        "Problems": aside.height,
        "Summaries": summaries,
    }


def _nothing_read(histories: Histories) -> str:
    files = histories.passed_over + len(histories.not_read)
    found = f"found no hand history that we read in {files:,} file{'s' * (files != 1)}"
    return "\n".join([found, *_first_few(histories.not_read)])


def _first_few(remarks: list[str]) -> list[str]:
    more = len(remarks) - _MOST_REMARKS
    return remarks[:_MOST_REMARKS] + [f"{more:,} more files were not read."] * (more > 0)


def unload(*paths: Paths, played: Dir = None, dir: Dir = None) -> pl.DataFrame:
    """Take out the hands that came only from these files, folders, globs or zips.

    They need not exist any more. Their texts are SavedIn a file, which `load` puts back.
    """
    given, store, folder = _each(paths), Store.find(played), Folder.find(dir)
    opened(store, folder)
    with drafting(store, folder) as draft:
        before = {table: row_count(draft.files(table)) for table in (HANDS, PROBLEMS)}
        taken = _take_out(draft, _names_under(given, draft))
        name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(2).hex()}.parquet"
        (saved := store.unloaded / name).parent.mkdir(OWNER_ONLY, exist_ok=True)
        texts.write(texts.collapsed(taken), saved)
        for path in (saved, saved.parent):
            make_durable(path)
        hands, problems = (max(n - row_count(draft.files(table)), 0) for table, n in before.items())
    counts = {"Unloaded": hands, "Problems": problems, "Files": taken["File"].n_unique()}
    return pl.DataFrame([counts | {"SavedIn": str(saved)}])


def _names_under(paths: list[object], draft: Draft) -> list[str]:
    """The recorded files that these paths name. Each must name some."""
    stored = scan(draft.files(TEXTS))
    copies = stored.select(pl.col("Copies").drop_nulls().explode()).unnest("Copies")
    both = pl.concat([stored.select("File", "Via"), copies.select("File", "Via")])
    recorded = both.select(pl.col("File").append(pl.col("Via")).unique().drop_nulls()).collect()
    spelt = {name: _spellings(Path(name)) for name in recorded.to_series()}
    found = []
    for path in paths:
        wanted = _spellings(user_path(path)) | _spellings(user_path(path).absolute())
        names = [name for name, ways in spelt.items() if _is_under(ways, wanted)]
        names = names or [name for name, ways in spelt.items() if _is_matched(ways, wanted)]
        if not names or path == "":
            some = "".join(f"\n  {name}" for name in sorted(spelt)[:_MOST_REMARKS])
            raise PokerError(f"no hand came from {quoted(path, 200)}. Some came from:{some}")
        found += names
    return found


def _spellings(path: Path) -> set[Path]:
    """As it is written, and with its links followed. An upload's name is no path on this disk."""
    return {path, Path(os.path.realpath(path))} if path.is_absolute() else {path} - {Path()}


def _is_under(files: set[Path], paths: set[Path]) -> bool:
    return any(file.is_relative_to(path) for file in files for path in paths)


def _is_matched(files: set[Path], globs: set[Path]) -> bool:
    """As a shell would: * stays within a folder, unless there is a **."""
    return any(
        fnmatch(str(each), str(glob).replace(f"**{os.sep}", "*"))
        and ("**" in glob.parts or len(each.parts) == len(glob.parts))
        for file in files
        for each in (file, *file.parents)
        for glob in globs
    )


def _take_out(draft: Draft, names: list[str]) -> pl.DataFrame:
    """Give the texts that came from these files. Those that share a Number are made again."""
    is_named = pl.col("File").is_in(names) | pl.col("Via").is_in(names).fill_null(False)
    taken = []
    for part in list(draft.parts):
        stored = part.texts()
        taken.append(out := stored.filter(is_named))
        touched = stored.filter(pl.col("Number").is_in(out["Number"].implode()))
        part.gone += touched["HandKey"].to_list()
        if (left := touched.filter(~is_named)).height:
            draft.write(texts.numbered(left, draft.own_zone))
    return pl.concat(taken)
