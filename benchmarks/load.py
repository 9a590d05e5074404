"""Loading hand histories, on hands that the tests' dealer deals."""

import warnings
from collections.abc import Iterator
from pathlib import Path

from pokerkit import HandHistory

import dealer
import pokertables
from benchmarks.timing import Figure, agree, command, timed

_DIFFERENT = 50_000
"""More than a batch holds, so that no batch meets a hand twice."""
_A_FILE = 500
_FOR_THE_PEER = 1_000


def _save(hands: list[str], copies: range, folder: Path) -> Path:
    """The hands again and again, under new numbers."""
    folder.mkdir()
    for start in range(0, len(hands), _A_FILE):
        text = "\n\n\n".join(hands[start : start + _A_FILE])
        for copy in copies:
            renumbered = text.replace("Hand #", f"Hand #{copy + 10}")
            (folder / f"{copy:02}-{start:05}.txt").write_text(renumbered, encoding="utf-8-sig")
    return folder


def _peer_seconds_a_hand(hands: list[str]) -> float:
    """It only reads them, and cannot read all."""
    plain = [hand for hand in hands if " said, " not in hand and "posts small &" not in hand]
    text, read = "".join(f"{hand}\n\n\n" for hand in plain[:_FOR_THE_PEER]), []
    with warnings.catch_warnings(action="ignore"):
        seconds = timed(lambda: read.extend(HandHistory.from_pokerstars(text)))
    return seconds / len(read)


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
    hands = dealer.hands(_DIFFERENT)
    peer = _peer_seconds_a_hand(hands)
    hands = _with_all_ins(hands)
    few = _save(hands[:1000], range(50, 51), scratch / "few")
    pokertables.load(few, played=scratch / "warm-up")  # It builds tables and compiles loops.
    for count in (100_000, 1_000_000):
        folder = _save(hands, range(count // _DIFFERENT), scratch / f"histories{count}")
        store = scratch / f"played{count}"
        seconds, peak = command("load", folder, "--played", store)
        agree(pokertables.scan("PlayerStats", played=store).collect()["Hands"].max(), count)
        work = f"`load`, {count:,} hands ({count / seconds:,.0f} a second)"
        yield Figure(work, seconds, peak, "PokerKit, reading alone, from its rate", peer * count)
    yield Figure("`load`, 1,000 more into that million", *command("load", few, "--played", store))
    pokertables.build("FlopHands")
    yield Figure("`luck`, over that million", *command("luck", "--played", store))
