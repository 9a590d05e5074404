"""sql."""

import sys
from pathlib import Path

import click

from pokertables.cli import options
from pokertables.cli.options import Place
from pokertables.errors import PokerError
from pokertables.readers.encoding import decode, read_text
from pokertables.writers.output import Output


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
