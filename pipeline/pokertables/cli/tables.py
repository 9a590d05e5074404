"""build, tables and sql."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import pokertables
from pokertables.analysis import queries
from pokertables.cli.options import Place, command
from pokertables.errors import PokerError
from pokertables.files.encoding import decode, read_text
from pokertables.files.output import Output
from pokertables.progress import say
from pokertables.warehouse.folder import Folder


@command()
def build(
    out: Output,
    place: Place,
    tables: Annotated[
        list[str] | None, typer.Argument(help="The tables to build; else the default ones.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Rebuild fresh tables too.")] = False,
) -> None:
    """Build the stale tables, audit them, and print how often each hand is dealt."""
    rows = pokertables.build(tables or (), force=force, **place)
    say(f"The tables are in {Folder.find(**place, building=True).path}")
    out.write(rows)


@command()
def tables(
    out: Output,
    place: Place,
    table: Annotated[str | None, typer.Argument(help="A table whose columns to list.")] = None,
) -> None:
    """List the tables, or one table's columns and their meanings."""
    rows = pokertables.tables(table, **place)
    say(f"The tables folder is {Folder.find(**place).path}")
    out.write(rows)


@command()
def sql(
    out: Output,
    place: Place,
    query: Annotated[
        str | None, typer.Argument(help="DuckDB SQL; else it is read from stdin.")
    ] = None,
    file: Annotated[Path | None, typer.Option("--file", "-f", help="A file of SQL.")] = None,
) -> None:
    """Run SQL with every table as a view. With no query, open the DuckDB shell."""
    if query is not None and file:
        raise PokerError("give a query or --file, not both")
    if file and str(file) != "-":
        query = read_text(file)
        out.spare([file])
    elif query is None and not file and sys.stdin.isatty():
        raise typer.Exit(queries.shell(**place))
    elif query is None or query == "-":
        query = decode(sys.stdin.buffer.read())
    out.write(queries.sql_batches(query, **place))
