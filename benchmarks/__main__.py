"""Prints the table of docs/speed.md. Name parts to run only those: make bench ARGS=equity."""

import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

import duckdb
import polars as pl

import pokertables
from benchmarks.timing import HEADER

PARTS = "build score sql equity hits draw load formats study export page".split()  # noqa: SIM905

with tempfile.TemporaryDirectory() as scratch:
    os.environ["POKERTABLES_DIR"] = str(Path(scratch) / "warm")
    os.environ["POKERTABLES_PLAYED"] = str(Path(scratch) / "played")
    pokertables.build()
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, "
        f"DuckDB {duckdb.__version__}, Polars {pl.__version__}\n\n{HEADER}"
    )
    for part in sys.argv[1:] or PARTS:
        for figure in importlib.import_module(f"benchmarks.{part}").figures(Path(scratch)):
            print(figure, flush=True)
