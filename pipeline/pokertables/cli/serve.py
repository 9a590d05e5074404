"""serve."""

from pathlib import Path

import click

import pokertables
from pokertables.cli import options


@click.command()
@options.number("--port", None, "The port on this machine; 0 takes any.  [default: 8052, else any]")
@options.flag("--no-browser", "Only print the address.")
@options.no_deck
def serve(port: int | None, no_browser: bool, dir: Path | None) -> None:
    """Open the card slicer in a browser."""
    pokertables.serve(port, browser=not no_browser, dir=dir)
