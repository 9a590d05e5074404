import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from pokertables.cli import commands

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = ROOT / "tests" / "samples"
COMMAND = [sys.executable, "-m", "pokertables"]
ROYAL, BOAT = "Ah Kh Qh Jh Th", "7c 7d 7h 8s 8c"
BOTH = ["Royal Flush", "Full House"]


def expected(name):
    """Figures from an independent brute-force count."""
    return json.loads((ROOT / "tests" / "expected" / f"{name}.json").read_text("utf-8"))


def outside(name):
    """Other people's data, which is kept beside the checkout and not in it."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"the outside data {name} is not here")
    return path


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


def rows(*arguments):
    result = run(*arguments, "--format", "json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def column(name, *arguments):
    return [row[name] for row in rows(*arguments)]


def refusal(*arguments):
    result = run(*arguments)
    assert result.exit_code == 2, result.output
    return result.stderr


def process(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, **options)


def hands(path, *options):
    return [
        row.get("Hand_scored", row.get("Hand")) for row in rows("score", "--file", path, *options)
    ]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
