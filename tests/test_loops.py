"""Compiled loops as users meet them: in new processes, on several threads, and interrupted."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numba
import pytest

import pokertables
from helpers import COMMAND, ROOT, snapshot
from pokertables import progress
from pokertables.loops import loop

pytestmark = pytest.mark.loops

CALLER = """
from pokertables.loops import loop
from pokertables.kernels.sample_callee import callee

@loop
def caller(number):
    return callee(number)
"""
CALLEE = "from pokertables.loops import inner\ncallee = inner(lambda number: number + {})"


def python(program, **environment):
    done = subprocess.run(
        [sys.executable, "-c", program],
        capture_output=True,
        text=True,
        env=os.environ | environment,
    )
    assert done.returncode == 0, done.stderr
    return done


def test_compiled_code_is_cached_outside_the_install_until_it_is_upgraded(tmp_path):
    package = shutil.copytree(
        ROOT / "pipeline" / "pokertables",
        tmp_path / "site" / "pokertables",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    (package / "kernels" / "sample_caller.py").write_text(CALLER)

    def run(added):
        (package / "kernels" / "sample_callee.py").write_text(CALLEE.format(added))
        done = python(
            "from pokertables.kernels.sample_caller import caller; print(caller(1))",
            PYTHONPATH=str(package.parent),
            PYTHONDONTWRITEBYTECODE="1",
            NUMBA_CACHE_DIR=str(tmp_path / "cache"),
        )
        return int(done.stdout), "Compiling" in done.stderr

    assert [run(1), run(1), run(5)] == [(2, True), (2, False), (6, True)]
    assert not list(package.rglob("__pycache__"))


def doubled(number):
    return 2 * number


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Runs a loop as a new process would, with its cache in tmp_path. Did it have to compile?"""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    def run():
        kernel = loop(doubled)
        assert (kernel(21), kernel(0.25)) == (42, 0.5)
        return bool(kernel._compiled.stats.cache_misses)

    return run


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: b"",
        lambda saved: saved[: len(saved) // 2],
        lambda saved: bytes(len(saved)),
        lambda saved: saved[:999] + bytes([saved[999] ^ 1]) + saved[1000:],
    ],
    ids=["empty", "cut short", "zeroed", "one bit"],
)
def test_a_damaged_cache_entry_is_replaced(compiles, tmp_path, damage):
    assert compiles()
    for path, saved in snapshot(tmp_path).items():
        path.write_bytes(damage(saved))
    assert [compiles(), compiles()] == [True, False]


def test_a_loop_runs_though_its_cache_cannot_be_made(compiles, tmp_path):
    (tmp_path / "compiled").touch()
    assert [compiles(), compiles()] == [True, True]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on a file's size to set")
def test_a_loop_runs_though_the_disk_fills_as_it_is_saved(compiles):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        compiles()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [compiles(), compiles()] == [True, False]


def test_no_loop_leaves_its_arrays():
    program = """
import numpy, pokertables
from pokertables.kernels import pots
from pokertables.kernels.equity import methods, omaha_sweep, sweep
from pokertables.models import kernel_inputs
from pokertables.models.enumeration import real
from pokertables.warehouse.folder import Folder

methods.SAMPLES = 20_000
for board in ("", "Ks 2s As", "Ks 2s As 2c 2d"):
    for players in (["AcAd", "3c2h"], ["AA,32s", "KK,AKo", "4s3s"], ["random"] * 9):
        print(pokertables.equity(players, board)["Equity"].sum())
    print(pokertables.equity(["AcAd3c2h", "KhKd4s3s"], board, game="omaha")["Equity"].sum())
dead = [rank + suit for rank in "3456789TJ" for suit in "cdhs"]
flops = pokertables.equity(["random", "AA,K2s"], dead=dead, by="flop")
print(2 * (flops["Equity"] * flops["Deals"]).sum() / flops["Deals"].sum())
sweep.spans = lambda count, size: [slice(500), slice(-500, None)]  # The lowest and highest boards.
found = sweep.against_random(kernel_inputs.scorer(Folder.find()), real.up_to_suit_names(3)[0])
print(2 * numpy.average(found.ahead, weights=found.alike))
print(pokertables.equity(["*", "*"], "Ks Qs Js 2c 2d", game="omaha")["Equity"].sum())
omaha_sweep.in_parts = lambda work, parts, label: [work(parts[0]), work(parts[-1])]
omaha_sweep.against_anyone(kernel_inputs.scorer(Folder.find()), numpy.array([[51, 50, 49, 48]]))
try:
    pots.records(numpy.ones((1, 2, 5), "int16"), numpy.array([[0, 2]]), numpy.ones(5, "int16"))
except IndexError:
    print("checked")
"""
    *totals, checked = python(program, NUMBA_BOUNDSCHECK="1").stdout.split()
    assert (list(map(float, totals)), checked) == (pytest.approx([1] * 15), "checked")


def test_several_threads_count_at_once():
    def ask(board):
        return pokertables.equity(["QQ+,AK", "22+,AT+", "76s"], board).rows()

    boards = ["", "Qh 7h 2c", "Qh 7h 2c 9s"] * 3
    with ThreadPoolExecutor(len(boards)) as pool:
        assert list(pool.map(ask, boards)) == list(map(ask, boards[:3])) * 3


def test_a_count_that_nobody_waits_for_stops():
    gone = threading.Event()
    gone.set()
    token = progress.abandoned.set(gone)
    try:
        with pytest.raises(progress.Abandoned):
            pokertables.equity(["random", "random"])
    finally:
        progress.abandoned.reset(token)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGINT to send")
def test_a_long_count_shows_progress_and_ctrl_c_stops_it():
    program = (
        "from pokertables import __main__, progress;"
        "from pokertables.kernels.equity import methods;"
        "methods.MOST_WORK *= 10; progress._SECONDS_BETWEEN_LOG_LINES = 0; __main__.main()"
    )
    ranges = ["22+,A2+,K2+,Q2+"] * 2 + ["22+,A2+,K2+"]
    line = [COMMAND[0], "-c", program, "equity", *ranges, "--board", "9h 7h 2c"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as count:
        assert any(said.startswith("Counting the deals: ") for said in count.stderr)
        count.send_signal(signal.SIGINT)
        printed, said = count.communicate()
    assert (count.returncode, printed) == (130, "") and "Traceback" not in said


@pytest.mark.parametrize(
    "arguments",
    [
        ["build", "--short-deck"],
        ["sql", "select hand_name('Ah Kh Qh Jh Th')"],
        ["odds", "Ah Kh"],
        ["score", "Ah Kh Qh Jh Th"],
        ["showdown", "AhKh", "QsQd", "--board", "Qh 7h 2c 9s 3d"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_quick_commands_never_load_numba(arguments, tmp_path):
    folder = ["--dir", str(tmp_path)] * (arguments[0] == "build")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments, *folder],
        capture_output=True,
        text=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "click" in imported and "numba" not in imported
