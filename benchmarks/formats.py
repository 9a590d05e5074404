"""Loading each format, on the same hands of the tests' dealer."""

from collections.abc import Iterator
from pathlib import Path

import pokertables
import writers
from benchmarks.timing import Figure, agree, command

_DIFFERENT = 25_000
_A_FILE = 1_000


def save(name: str, hands: list[writers.Hand], count: int, folder: Path) -> Path:
    """The hands again and again, under new numbers."""
    writer, first = writers.WRITERS[name], str(hands[0].number)[:5]
    folder.mkdir()
    for start in range(0, len(hands), _A_FILE):
        text = writer.file(hands[start : start + _A_FILE])
        for copy in range(count // len(hands)):
            file = folder / f"{copy:02}-{start:05}{writer.suffix}"
            file.write_text(text.replace(first, f"3{copy:04}"), encoding="utf-8")
    return folder


def told_by_all() -> list[writers.Hand]:
    """A tournament's, since PokerNow takes no rake. One in a hundred has side pots."""
    hands = writers.deal(_DIFFERENT, tournament=True)
    hands[::100] = writers.deal(_DIFFERENT // 100, 1, tournament=True, wild=True)
    for place, hand in enumerate(hands):
        hand.renumber(987_650_000_000 + place)
    return hands


def figures(scratch: Path) -> Iterator[Figure]:
    hands = told_by_all()
    few = save("PokerStars", hands[:_A_FILE], _A_FILE, scratch / "a few")
    pokertables.load(few, played=scratch / "formats' warm-up")
    for name, count in [*((name, 100_000) for name in writers.WRITERS), ("PHH", 1_000_000)]:
        folder, store = scratch / f"{name} {count}", scratch / f"{name} {count} store"
        seconds, peak = command("load", save(name, hands, count, folder), "--played", store)
        agree(pokertables.scan("PlayedHands", played=store).collect().height, count)
        work = f"`load`, {count:,} hands of {name} ({count / seconds:,.0f} a second)"
        yield Figure(work, seconds, peak)
