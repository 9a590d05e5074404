"""Video poker and five-card draw."""

import itertools
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Figure, command, medians
from pokertables import video_poker


def figures(scratch: Path) -> Iterator[Figure]:
    analyze = ["video-poker", "analyze", "double-double-bonus", "--pay", "Flush=7"]
    cold = command(*analyze, "--dir", scratch / "nothing")
    yield Figure("`video-poker analyze`, from nothing", *cold)
    video_poker.analyze("double-double-bonus")
    yield Figure("`video-poker analyze`, a new pay table", *command(*analyze, runs=5))
    yield Figure("the same with `--summary`", *command(*analyze, "--summary", runs=5))
    pays = itertools.count(801)
    [seconds] = medians(
        lambda: video_poker.analyze("double-double-bonus", {"Royal Flush": next(pays)}), runs=5
    )
    yield Figure("`analyze` in Python, a new pay table", seconds)
    hand = "7c 7d Ah 9s 2c"
    held = command("video-poker", "hold", "jacks-or-better", hand, runs=5)
    yield Figure("`video-poker hold`", *held)
    yield Figure("`draw`", *command("draw", hand, runs=5))
