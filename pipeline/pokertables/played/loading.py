"""Adding hands to the store, listing the files that they came from, and taking them out."""

import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import closing
from datetime import datetime
from fnmatch import fnmatch
from itertools import chain
from pathlib import Path

import polars as pl

from pokertables import progress
from pokertables.errors import PokerError, as_os_error, in_callers_terms, quoted, user_path
from pokertables.played import formats, texts, times
from pokertables.played.drafting import Draft
from pokertables.played.histories import Batch, Histories, recorded
from pokertables.played.mending import drafting
from pokertables.played.opening import opened, say_what_is_damaged
from pokertables.played.schema import HANDS, PROBLEMS, SUMMARIES, TEXTS
from pokertables.played.store import OWNER_ONLY, Store, make_durable, sealed_name
from pokertables.warehouse.folder import Dir, Folder, row_count, scan

_MOST_REMARKS = 10
_FILE_OR_ZIP = pl.col("File").str.replace(r"(?is)(\.zip)/.*", "$1")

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
    histories = Histories(_each(paths), names or {}, own=store)
    with closing(histories.batches()) as batches:
        if (first := next(batches, None)) is None:
            files = histories.read + histories.passed_over + len(histories.not_read)
            found = f"found no hand history that we read in {files:,} file{'s' * (files != 1)}"
            raise PokerError("\n".join([found, *_first_few(histories.not_read)]))
        with (
            progress.task("Loading hands", histories.size) as task,
            drafting(store, Folder.find(dir)) as draft,
        ):
            counts, summaries = _add(chain([first], batches), zone, draft, task)
    for remark in _first_few(histories.not_read):
        progress.say(remark)
    say_what_is_damaged(store)
    counts |= {"FilesRead": histories.read, "FilesNotRead": len(histories.not_read)}
    return pl.DataFrame(counts | {"FilesPassedOver": histories.passed_over, "Summaries": summaries})


def _each(paths: Iterable[Paths]) -> list[object]:
    several = (p if isinstance(p, Iterable) and not isinstance(p, str) else [p] for p in paths)
    if not (given := list[object](chain.from_iterable(several))):
        raise PokerError("give a file, a folder, a glob or a zip of hand histories")
    return given


def _add(
    batches: Iterable[Batch], zone: str | None, draft: Draft, task: progress.Task
) -> tuple[dict[str, int], int]:
    """Add the batches to the draft, and count what became of their hands and summaries."""
    before, met = row_count(draft.files(HANDS)), []
    is_summary = pl.col("Format").is_in([f.name for f in formats.FORMATS.values() if f.summarise])
    for batch, share in batches:
        met.append(draft.add(batch, zone).select(texts.NUMBER, IsSummary=is_summary))
        task.advance(share)
    loaded, every = max(row_count(draft.files(HANDS)) - before, 0), pl.concat(met)
    aside = every.clear()
    if parts := draft.parts_with(every["Number"]):
        stored, problems = (scan([p.files[table] for p in parts]) for table in (TEXTS, PROBLEMS))
        keys = stored.select("HandKey", texts.NUMBER).join(problems, on="HandKey", how="semi")
        aside = keys.unique().collect().join(every.unique("Number"), on="Number")
    summaries = every.filter("IsSummary").height - aside.filter("IsSummary").height
    already = max(every.height - loaded - aside.height - summaries, 0)
    return {"Loaded": loaded, "AlreadyLoaded": already, "Problems": aside.height}, summaries


def _first_few(remarks: list[str]) -> list[str]:
    more = len(remarks) - _MOST_REMARKS
    return remarks[:_MOST_REMARKS] + [f"{more:,} more files were not read."] * (more > 0)


def loaded_files(*, played: Dir = None, dir: Dir = None) -> pl.DataFrame:
    """A row for each File or zip that the stored hands came from, named as `unload` takes it.

    A hand that came from several files counts in each.
    """
    counted, key = {"Hands": HANDS, "Problems": PROBLEMS, "Summaries": SUMMARIES}, pl.col("HandKey")
    span = {"FirstPlayedAt": pl.min("PlayedAt"), "LastPlayedAt": pl.max("PlayedAt")}
    types = dict.fromkeys(counted, pl.Int64) | dict.fromkeys(span, pl.Datetime("us"))
    listed = pl.Schema({"File": pl.String, **types})
    if not (store := Store.find(played)).has_hands():
        return listed.to_frame()
    stored = opened(store, Folder.find(dir))
    kinds = [
        stored.scan(table).select(key.hash(), pl.col("^PlayedAt$"), **{name: 1})
        for name, table in counted.items()
    ]
    keys = texts.sources(stored.files(TEXTS)).group_by("File").agg(key.hash())
    keys = keys.group_by(_FILE_OR_ZIP).agg(key.explode().unique()).explode("HandKey")
    files = keys.join(pl.concat(kinds, how="diagonal"), on=key).group_by("File")
    return files.agg(pl.sum(*counted), **span).sort("File").collect().cast(listed)


def unload(*paths: Paths, played: Dir = None, dir: Dir = None) -> pl.DataFrame:
    """Take out the hands that came only from these files, folders, globs or zips.

    They need not exist any more. Their texts are SavedIn a file, which `load` puts back.
    """
    given, store, folder = _each(paths), Store.find(played), Folder.find(dir)
    opened(store, folder)
    with drafting(store, folder) as draft:
        if not draft.parts:
            raise PokerError(store.nothing_loaded)
        before = {table: row_count(draft.files(table)) for table in (HANDS, PROBLEMS)}
        sources = texts.sources(draft.files(TEXTS))
        every = sources.select(pl.col("File").append(pl.col("Via")).unique().drop_nulls()).collect()
        names = _names_under(given, every.to_series())
        is_named = pl.any_horizontal(pl.col("File", "Via").is_in(names).fill_null(False))
        named = sources.filter(is_named).select("File", texts.NUMBER).collect()
        saved = _save(_take_out(draft, named["Number"], is_named), store)
        hands, problems = (max(n - row_count(draft.files(table)), 0) for table, n in before.items())
    files = named.select(_FILE_OR_ZIP).n_unique()
    return pl.DataFrame({"Unloaded": hands, "Problems": problems, "Files": files, "SavedIn": saved})


def _names_under(paths: list[object], names: Iterable[str]) -> list[str]:
    """The recorded files that these paths name. Each must name some."""
    within: dict[Path, list[str]] = defaultdict(list)
    for name in names:
        for place in {folder for path in _spellings(name) for folder in (path, *path.parents)}:
            within[place].append(name)
    found = []
    for path in paths:
        typed = Path(recorded(str(user_path(path))))
        # A bare name is first of all an upload's, which is no path on this disk.
        is_bare = not (typed.is_absolute() or re.match(r"\.($|[/\\])", str(path)))
        ways = [{typed}] * is_bare + [_spellings(str(typed.absolute()))]
        exact = ([*filter(within.__contains__, way)] for way in ways)
        globbed = ([p for p in within for glob in way if _is_matched(p, glob)] for way in ways)
        if not (places := next(filter(None, chain(exact, globbed)), None)) or path == "":
            listing = in_callers_terms(command="unload with no path", python="loaded_files()")
            raise PokerError(f"no hand came from {quoted(path, 200)}: {listing} lists the files")
        found += [name for place in places for name in within[place]]
    return found


def _spellings(name: str) -> set[Path]:
    """List a path's names: as written, and with links followed. A member stays in its zip."""
    file, *member = re.split(r"(?i)(?<=\.zip)/+", name, maxsplit=1)
    real = os.path.realpath(file) if Path(file).is_absolute() else file
    return {Path(os.path.normpath(file), *member), Path(real, *member)}


def _is_matched(path: Path, glob: Path) -> bool:
    """Match files to globs as a shell would: * stays within a folder, unless there is a **."""
    is_as_deep = "**" in glob.parts or len(path.parts) == len(glob.parts)
    is_alike = is_as_deep and path.anchor == glob.anchor
    return is_alike and fnmatch(str(path), str(glob).replace(f"**{os.sep}", "*"))


def _take_out(draft: Draft, numbers: pl.Series, is_named: pl.Expr) -> list[Path]:
    """Write the named texts to files. The others that share their Numbers are made again."""
    taken: list[Path] = []
    for part in draft.parts_with(numbers):
        touched = part.texts(texts.NUMBER.is_in(numbers.implode()))
        part.gone += touched["HandKey"].to_list()
        draft.write(texts.numbered(touched.filter(~is_named), draft.own_zone))
        taken.append(draft.folder / f"taken-{len(taken)}.parquet")
        texts.write(texts.collapsed(touched.filter(is_named)), taken[-1])
    return taken


def _save(taken: list[Path], store: Store) -> str:
    joined = taken[0].with_name(f"unloaded-{datetime.now():%Y%m%d%H%M%S}.parquet")
    with as_os_error(pl.exceptions.ComputeError):
        scan(taken).sink_parquet(joined, row_group_size=2**13)
    store.unloaded.mkdir(OWNER_ONLY, exist_ok=True)
    saved = Path(shutil.move(joined, store.unloaded / sealed_name(joined)))
    for path in (saved, store.unloaded):
        make_durable(path)
    return str(saved)
