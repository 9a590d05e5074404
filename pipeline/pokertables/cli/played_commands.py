"""load and unload."""

import os
from pathlib import Path

import click

import pokertables
from pokertables.cli import options
from pokertables.files.output import Output
from pokertables.progress import say


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option(
    "--zone", help="That of times that name none, as in Europe/Paris.  [default: this computer's]"
)
@options.played
@options.output
@options.no_deck
def load(
    paths: tuple[str, ...], zone: str | None, played: Path | None, out: Output, dir: Path | None
) -> None:
    """Load your hand histories and tournament summaries.

    A PATH is a file, a folder, a glob, a zip or another store. Loading again adds only what is new.
    """
    from pokertables.played.histories import Histories  # Slow to import, for the help.
    from pokertables.played.store import Store

    out.refuse_replacing(filter(os.path.exists, Histories(paths).files) if out.path else [])
    counts = pokertables.load(paths, zone=zone, played=played, dir=dir)
    say(f"The hands are kept in {Store.find(played).path}")
    if counts["Problems"].item():
        say('To see why some were set aside: pokertables sql "from PlayedProblems"')
    out.write(counts, dict.fromkeys(counts.columns, "count"))


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@options.played
@options.output
@options.no_deck
def unload(paths: tuple[str, ...], played: Path | None, out: Output, dir: Path | None) -> None:
    """Take out the hands that came only from these files.

    A PATH is a file, a folder, a glob or a zip, and need not exist any more. The hands' texts are
    SavedIn a file, which load puts back. With no PATH, list the files that hands came from.
    """
    if paths:
        rows = pokertables.unload(paths, played=played, dir=dir)
    else:
        rows = pokertables.loaded_files(played=played, dir=dir)
    out.write(rows, {name: "count" for name, kind in rows.schema.items() if kind.is_integer()})
