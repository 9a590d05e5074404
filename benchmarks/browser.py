"""A server of our own and the system's Chromium, for the benchmark and the browser tests."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_SERVE = [sys.executable, "-m", "pokertables", "serve", "--no-browser"]


@contextmanager
def running_server(*options: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """A process of `pokertables serve`, and its address."""
    command = [*_SERVE, *options, *([] if "--port" in options else ["--port", "0"])]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = server.stderr.readline() if server.stderr else ""
            yield server, re.findall(r"http://\S+", said)[0]
        finally:
            server.kill()


@contextmanager
def served(*options: str) -> Iterator[str]:
    """What the server prints is passed on, so that a crash leaves its traceback."""
    with running_server(*options) as (server, address):
        relay = threading.Thread(target=shutil.copyfileobj, args=[server.stderr, sys.stderr])
        relay.start()
        try:
            yield address
        finally:
            server.kill()
            relay.join()


@contextmanager
def chromium() -> Iterator[Any]:
    from playwright.sync_api import sync_playwright

    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if (path := next(filter(None, map(shutil.which, names)), None)) is None:
        raise FileNotFoundError("install Chromium, or name its program in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)
