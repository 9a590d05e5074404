"""build, tables, sql and export."""

import sys
from pathlib import Path

import click

import pokertables
from pokertables.cli import options
from pokertables.cli.options import Place
from pokertables.errors import PokerError, user_path
from pokertables.progress import say
from pokertables.readers.encoding import decode, read_text
from pokertables.warehouse.folder import Folder
from pokertables.writers.output import Output


@click.command()
@click.argument("tables", nargs=-1, metavar="[TABLE]...")
@options.flag("--force", "Rebuild fresh tables too.")
@options.output
@options.any_deck
def build(tables: tuple[str, ...], force: bool, out: Output, place: Place) -> None:
    """Build and audit the tables that are stale.

    With no TABLE, it builds the default ones and prints how often each hand is dealt.
    """
    rows = pokertables.build(tables, force=force, **place)
    say(f"The tables are in {Folder.find(**place, building=True).path}")
    out.write(rows)


@click.command()
@click.argument("table", required=False)
@options.output
@options.any_deck
def tables(table: str | None, out: Output, place: Place) -> None:
    """List the tables, or one table's columns and meanings."""
    rows = pokertables.tables(table, **place)
    say(f"The tables folder is {Folder.find(**place).path}")
    out.write(rows)


# A query may open with --.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("query", required=False)
@click.option("-f", "--file", type=options.PATH, help="A file of SQL.")
@options.output
@options.any_deck
def sql(query: str | None, file: Path | None, out: Output, place: Place) -> None:
    """Run DuckDB SQL with every table as a view.

    The query is QUERY, a --file, or stdin. With none, on a terminal, it opens the DuckDB shell.
    """
    from pokertables.database import queries  # It imports DuckDB, which is slow.

    if query is not None and file:
        raise PokerError("give a query or --file, not both")
    if file and str(file) != "-":
        query = read_text(file)
        out.spare([file])
    elif query is None and not file and sys.stdin.isatty():
        sys.exit(queries.shell(**place))
    elif query is None or query == "-":
        query = decode(sys.stdin.buffer.read())
    if out.path and out.path.name in query:  # It may read the file that it would replace.
        out.spare([out.path])
    out.write(queries.sql_batches(query, **place))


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
    place: Place,
) -> None:
    """Export the tables for a BI tool.

    KIND is parquet, csv or powerbi, with a folder as DEST; or xlsx, duckdb or hyper, with a file.
    It prints a list of the tables, to which --format and -o apply.
    """
    if out.path and out.path.resolve().is_relative_to(user_path(dest).resolve()):
        raise PokerError(f"-o is for the list of tables, and may not be in the export {dest}")
    out.write(pokertables.export(kind, dest, tables, force=force, data_only=data_only, **place))
