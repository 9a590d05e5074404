"""Timing, and the rows of the report."""

import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

# Run from a small process of its own, since a child starts with its parent's peak memory.
_LAUNCHER = """
import json, resource, subprocess, sys, time
started = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
seconds = time.perf_counter() - started
print(json.dumps([seconds, peak / 2 ** (20 if sys.platform == "darwin" else 10)]))
sys.exit(done.stderr if done.returncode else 0)
"""


@dataclass(frozen=True)
class Figure:
    work: str
    seconds: float
    mebibytes: float | None = None
    peer: str = ""
    peer_seconds: float | None = None

    def __str__(self) -> str:
        cells = [self.work, _time(self.seconds), f"{self.mebibytes:,.0f}" if self.mebibytes else ""]
        if self.peer_seconds:
            ratio = self.peer_seconds / self.seconds
            shown = f"{ratio:.1f}" if ratio > 1 else f"{ratio:.2g}"
            cells += [f"{self.peer}: {_time(self.peer_seconds)}", f"{shown}×"]
        else:
            cells += ["", ""]
        return f"| {' | '.join(cells)} |"


HEADER = "| Work | Ours | Peak MiB | Peer | Ours is faster by |\n|---|---|---|---|---|"


def _time(seconds: float) -> str:
    number, unit = (seconds, "s") if seconds >= 0.9995 else (1000 * seconds, "ms")
    return f"{float(f'{number:.3g}'):,g} {unit}"


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def medians(*works: Callable[[], object], runs: int = 3) -> list[float]:
    """The works take turns, so that a slow spell of the machine falls on each of them."""
    rounds = [[timed(work) for work in works] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def released(commit: str, scratch: Path) -> dict[str, str]:
    """The environment in which `command` runs that commit of ours, with its own tables."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=Path(__file__).parents[1])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(scratch / commit, filter="data")
    places = {"PYTHONPATH": "pipeline", "POKERTABLES_DIR": "tables"}
    return os.environ | {name: str(scratch / commit / place) for name, place in places.items()}


def command(
    *arguments: object, runs: int = 1, env: dict[str, str] | None = None
) -> tuple[float, float]:
    """The median seconds and the peak MiB of a whole `pokertables` command."""
    line = [
        sys.executable,
        "-c",
        _LAUNCHER,
        sys.executable,
        "-m",
        "pokertables",
        *map(str, arguments),
    ]
    seconds, peaks = zip(
        *(json.loads(subprocess.check_output(line, env=env)) for _ in range(runs)), strict=True
    )
    return statistics.median(seconds), max(peaks)


def agree(ours: object, theirs: object) -> None:
    """A race counts only if both ran the same course."""
    if ours != theirs:
        raise AssertionError("we and the peer give different answers")
