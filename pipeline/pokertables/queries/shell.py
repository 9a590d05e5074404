"""The views and macros outside Python: a script for any DuckDB, and the official shell."""

import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from pokertables.cards.deck import Deck
from pokertables.queries import connections
from pokertables.warehouse.folder import Dir, Folder


def init_script(*, deck: Deck | None = None, dir: Dir = None) -> str:
    """The SQL that makes the macros, and a view of each default or built table, in any DuckDB.

    The views name their files by absolute path, so it runs from any folder.
    """
    return "".join(f"{statement};\n" for statement in connections.setup(Folder.find(dir, deck)))


def open_shell(script: str) -> int:
    """Open the DuckDB shell after running this script, and return its exit code."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "pokertables.sql"
        path.write_text(script, encoding="utf-8")
        process = subprocess.Popen([sys.executable, "-m", "duckdb_cli", "-init", str(path)])
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C belongs to the shell now.
        return process.wait()
