"""build and tables."""

import click

import pokertables
from pokertables.cli import options
from pokertables.cli.options import DeckAndDir
from pokertables.files.output import Output
from pokertables.progress import say
from pokertables.queries.tables import STYLES
from pokertables.warehouse.folder import Folder


@click.command()
@click.argument("tables", nargs=-1, metavar="[TABLE]...")
@options.flag("--force", "Rebuild fresh tables too.")
@options.output
@options.any_deck
def build(tables: tuple[str, ...], force: bool, out: Output, place: DeckAndDir) -> None:
    """Build and audit the tables that are stale.

    With no TABLE, it builds the default ones and prints how often each hand is dealt.
    """
    rows = pokertables.build(tables, force=force, **place)
    say(f"The tables are in {Folder.find(**place, building=True).path}")
    out.write(rows, STYLES)


@click.command()
@click.argument("table", required=False)
@options.output
@options.any_deck
def tables(table: str | None, out: Output, place: DeckAndDir) -> None:
    """List the tables, or one table's columns and meanings."""
    rows = pokertables.tables(table, **place)
    say(f"The tables folder is {Folder.find(**place).path}")
    out.write(rows, STYLES)
