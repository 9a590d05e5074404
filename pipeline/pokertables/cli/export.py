"""export."""

from pathlib import Path
from typing import Annotated

import typer

import pokertables
from pokertables.cli.options import Place, command
from pokertables.files.output import Output


@command()
def export(
    out: Output,
    place: Place,
    kind: Annotated[str, typer.Argument(help="parquet, csv, xlsx, duckdb, powerbi or hyper.")],
    dest: Annotated[Path, typer.Argument(help="A folder; for xlsx, duckdb and hyper, a file.")],
    tables: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Else those that suit the kind.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace an earlier export, unless it was edited.")
    ] = False,
    data_only: Annotated[
        bool, typer.Option("--data-only", help="Refresh the data under an edited report.")
    ] = False,
) -> None:
    """Export the tables for a BI tool, with types, descriptions and relationships in place."""
    out.write(pokertables.export(kind, dest, tables, force=force, data_only=data_only, **place))
