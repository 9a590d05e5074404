"""Loading hand histories, on hands that the tests' dealer deals."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import dealer
import pokertables
from benchmarks.timing import Figure, agree, command, released

_DIFFERENT = 50_000
"""More than a batch holds, so that no batch meets a hand twice."""
_A_FILE = 500
_RELEASE, _ITS_COMMIT = "0.2.0", "5341914"


def _save(hands: list[str], copies: range, folder: Path) -> Path:
    """The hands again and again, under new numbers."""
    folder.mkdir()
    for start in range(0, len(hands), _A_FILE):
        text = "\n\n\n".join(hands[start : start + _A_FILE])
        for copy in copies:
            renumbered = text.replace("Hand #", f"Hand #{copy + 10}")
            (folder / f"{copy:02}-{start:05}.txt").write_text(renumbered, encoding="utf-8-sig")
    return folder


def _with_all_ins(hands: list[str]) -> list[str]:
    hands[::100] = dealer.hands(_DIFFERENT // 100, 1, wild=True)  # Mostly all-ins, with side pots.
    return hands


def store_of(count: int, scratch: Path) -> Path:
    """For other parts. It is loaded now, unless `figures` has left it."""
    if not (store := scratch / f"played{count}").exists():
        hands = _with_all_ins(dealer.hands(_DIFFERENT))
        pokertables.load(_save(hands, range(count // _DIFFERENT), scratch / "more"), played=store)
    return store


def figures(scratch: Path) -> Iterator[Figure]:
    hands, release = _with_all_ins(dealer.hands(_DIFFERENT)), released(_ITS_COMMIT, scratch)

    def race(work: str, folder: Path, store: Path) -> Figure:
        theirs, their_peak = command("load", folder, "--played", f"{store}-then", env=release)
        seconds, peak = command("load", folder, "--played", store)
        return Figure(work, seconds, peak, f"{_RELEASE}, in {their_peak:,.0f} MiB", theirs)

    few = _save(hands[:1000], range(50, 51), scratch / "few")
    race("It builds tables and compiles loops.", few, scratch / "warm-up")
    for count in (100_000, 1_000_000):
        folder = _save(hands, range(count // _DIFFERENT), scratch / f"histories{count}")
        figure = race(f"`load`, {count:,} hands", folder, store := scratch / f"played{count}")
        agree(pokertables.scan("PlayerStats", played=store).collect()["Hands"].max(), count)
        yield replace(figure, work=f"{figure.work} ({count / figure.seconds:,.0f} a second)")
    yield race("`load`, 1,000 more into that million", few, store)
    yield Figure("`unload`, those 1,000", *command("unload", few, "--played", store))
    pokertables.build("FlopHands")
    yield Figure("`luck`, over that million", *command("luck", "--played", store))
