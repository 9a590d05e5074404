"""export."""

from pathlib import Path

import click

import pokertables
from pokertables.cli import options
from pokertables.cli.options import DeckAndDir
from pokertables.errors import PokerError, user_path
from pokertables.files.output import Output
from pokertables.styles import Styles

STYLES: Styles = {"RowCount": "count"}


@click.command()
@click.argument("kind")
@click.argument("dest", type=options.PATH)
@click.option("--tables", multiple=True, metavar="A,B", help="Else those that suit the kind.")
@options.flag("--force", "Replace an earlier export, unless it was edited.")
@options.flag("--data-only", "Refresh the data under an edited report.")
@options.output
@options.any_deck
def export(
    kind: str,
    dest: Path,
    tables: tuple[str, ...],
    force: bool,
    data_only: bool,
    out: Output,
    place: DeckAndDir,
) -> None:
    """Export the tables for a BI tool.

    KIND is parquet, csv, powerbi or superset, with a folder as DEST; or xlsx, duckdb or hyper, with
    a file. It prints a list of the tables, to which --format and -o apply.
    """
    if out.path and out.path.resolve().is_relative_to(user_path(dest).resolve()):
        raise PokerError(f"-o is for the list of tables, and may not be in the export {dest}")
    listed = pokertables.export(kind, dest, tables, force=force, data_only=data_only, **place)
    out.write(listed, STYLES)
