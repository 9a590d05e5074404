"""Adding hands to the store, and remaking its tables when the code that made them has changed."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import TypeGuard

import polars as pl

from pokertables import progress
from pokertables.errors import PokerError
from pokertables.played.derivation import Derivation, best_texts, derivation
from pokertables.played.histories import THREADS, Batch, Histories
from pokertables.played.history_parser import PLACE, identified
from pokertables.played.schema import HANDS, PROBLEMS, TEXTS
from pokertables.played.sites import SITES
from pokertables.played.store import Draft, Parts, Store
from pokertables.warehouse.folder import Dir, Folder

_MOST_REMARKS = 10
_HASH = pl.col("HandKey").hash().alias("Hash")

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def load(
    *paths: Paths, names: Mapping[Path, str] | None = None, played: Dir = None, dir: Dir = None
) -> pl.DataFrame:
    """Add the hands in these files, folders, globs and zips to the store, and count them.

    Loaded hands are new to the tables. Problems were set aside in PlayedProblems, and the rest
    were AlreadyLoaded. The store is `played`, else POKERTABLES_PLAYED, else in your data folder.
    `names` gives a path the name to record as its File, as for a temporary copy.
    """
    given = [each for path in paths for each in (path if _is_several(path) else [path])]
    if not given:
        raise PokerError("give a file, a folder, a glob or a zip of hand histories")
    histories, store = Histories.at(given, names), Store.find(played)
    with closing(histories.batches()) as batches:
        if (first := next(batches, None)) is None:
            raise PokerError(_nothing_read(histories))
        with progress.task("Loading hands", histories.size) as task:
            counts = _add(chain([first], batches), store, Folder.find(dir), task)
    for remark in _first_few(histories.not_read):
        progress.say(remark)
    files = {
        "FilesRead": histories.read,
        "FilesNotRead": len(histories.not_read),
        "FilesPassedOver": histories.passed_over,
    }
    return pl.DataFrame([counts | files])


def _is_several(path: object) -> TypeGuard[Iterable[object]]:
    return isinstance(path, Iterable) and not isinstance(path, str | bytes)


def remake(store: Store, folder: Folder) -> None:
    """Make a stale store's tables again from its texts."""
    with _drafting(store, Folder.find(folder.root)):
        pass


def _add(
    batches: Iterable[Batch], store: Store, folder: Folder, task: progress.Task
) -> dict[str, int]:
    with _drafting(store, folder) as models:
        before = models.draft.row_count(HANDS)
        met = _draft_hands(batches, models, task)
        loaded = models.draft.row_count(HANDS) - before
        is_met = _HASH.is_in(met.implode())
        problems = models.draft.scan(PROBLEMS).select(is_met.sum()).collect().item()
    return {"Loaded": loaded, "AlreadyLoaded": len(met) - loaded - problems, "Problems": problems}


@contextmanager
def _drafting(store: Store, folder: Folder) -> Iterator[Derivation]:
    """A fresh draft of the store's hands, which is committed if it comes to differ from them."""
    if store.has_hands():
        store.is_fresh()  # One that we cannot read is refused before anything is written.
    with store.locked(), derivation(folder, draft := store.draft()) as models:
        if store.has_hands() and not store.is_fresh():
            _draft_stored_texts(store.tables, models)
        else:
            draft.keep(store.tables)
        yield models
        if draft.names() != store.tables.names():
            draft.join_small_parts()
            models.write_stats()
            store.commit(draft)


def _draft_stored_texts(tables: Parts, models: Derivation) -> None:
    names = tables.names()
    parts = (tables.scan(TEXTS, [name]).select("File", "Line", "Text") for name in names)
    progress.log("Remaking the tables of played hands from their stored texts.")
    with progress.task("Remaking the played hands", len(names), once=True) as task:
        _draft_hands(((part.collect(), 1) for part in parts), models, task)


def _draft_hands(batches: Iterable[Batch], models: Derivation, task: progress.Task) -> pl.Series:
    """Add the texts that are new or better to the draft, and give the hashes of all their keys.

    Each batch becomes a part in a thread of its own. Then, in order, it is settled with the rest.
    """
    draft, met = models.draft, [pl.Series(dtype=pl.UInt64)]
    index = _Index(draft)
    waiting: deque[tuple[Future[None], str, pl.DataFrame, float]] = deque()

    def settle_oldest() -> None:
        written, name, keys, share = waiting.popleft()
        written.result()
        index.settle(name, keys)
        task.advance(share)

    with ThreadPoolExecutor(THREADS) as threads:
        for batch, share in batches:
            texts = identified(batch)
            met.append(texts.select(_HASH).to_series())
            if len(waiting) == THREADS:
                settle_oldest()
            stored = index.texts(texts["HandKey"])
            new = texts.join(stored, on=["HandKey", "Text"], how="anti", maintain_order="left")
            if new.is_empty():
                task.advance(share)
                continue
            name, keys = draft.new_name(), new.select("HandKey", Place=PLACE)
            waiting.append((threads.submit(models.write_part, new, name), name, keys, share))
        while waiting:
            settle_oldest()
    return pl.concat(met)


class _Index:
    """Which of a draft's parts holds each hand. Only a hash of each HandKey stays in memory."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._hashes = {name: self._hashes_of(name) for name in draft.names()}

    def _hashes_of(self, name: str) -> pl.Series:
        return self._draft.scan(TEXTS, [name]).select(_HASH).collect().to_series()

    def texts(self, keys: pl.Series) -> pl.DataFrame:
        """Those that have these keys, each with its Part."""
        names = list(self._hashes)
        known = (
            hashes.to_frame().with_columns(Part=place)
            for place, hashes in enumerate(self._hashes.values())
        )
        wanted = pl.col("Hash").is_in(keys.hash().implode())
        places = pl.concat(known).filter(wanted)["Part"].unique().to_list() if names else []
        nothing = TEXTS.schema.to_frame().with_columns(Part=pl.lit(""))
        return pl.concat([nothing, *(self._texts_in(names[place], keys) for place in places)])

    def _texts_in(self, name: str, keys: pl.Series) -> pl.DataFrame:
        texts = self._draft.scan(TEXTS, [name]).filter(pl.col("HandKey").is_in(keys.implode()))
        return texts.with_columns(Part=pl.lit(name)).collect()

    def settle(self, name: str, keys: pl.DataFrame) -> None:
        """Take in a new part. Where another has a text of the same hand, the worse one goes."""
        # A text that was cut off in its first line is known only by its place.
        rivals = self.texts(pl.concat([keys["HandKey"], keys["Place"]]))
        self._hashes[name] = self._hashes_of(name)
        if rivals.is_empty():
            return
        own = self._texts_in(name, rivals["HandKey"])
        both = pl.concat([rivals, own]).with_row_index("TextIndex")
        winners = best_texts(both.join(keys, on="HandKey", how="semi"))
        for (part,), losers in both.join(winners, on="TextIndex", how="anti").group_by("Part"):
            del self._hashes[part]
            rewritten = self._draft.rewrite([part], without=losers["HandKey"])
            self._hashes[rewritten] = self._hashes_of(rewritten)


def _nothing_read(histories: Histories) -> str:
    sites = " or ".join(site.name for site in SITES)
    files = histories.passed_over + len(histories.not_read)
    found = f"found no hand from {sites} in {files:,} file{'s' * (files != 1)}"
    return "\n".join([found, *_first_few(histories.not_read)])


def _first_few(remarks: list[str]) -> list[str]:
    more = len(remarks) - _MOST_REMARKS
    return remarks[:_MOST_REMARKS] + [f"{more:,} more files were not read."] * (more > 0)
