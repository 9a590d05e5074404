"""sql."""

import sys
from pathlib import Path

import click

from pokertables.cli import options
from pokertables.cli.options import DeckAndDir
from pokertables.errors import PokerError
from pokertables.files.encoding import decode, read_text
from pokertables.files.output import Output, to_stdout
from pokertables.queries import connections, statements


# A query may open with --.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("query", required=False)
@click.option("-f", "--file", type=options.PATH, help="A file of SQL.")
@click.option(
    "--init", is_flag=True, help="Print the script that loads the views and macros in any DuckDB."
)
@options.output
@options.any_deck
def sql(query: str | None, file: Path | None, init: bool, out: Output, place: DeckAndDir) -> None:
    """Run DuckDB SQL with every table as a view.

    The query is QUERY, a --file, or stdin. With none, on a terminal, it opens the DuckDB shell.
    """
    if init:
        if query is not None or file or out != Output():
            raise PokerError(
                "--init prints a script, not rows: give no query, --file, --format or -o"
            )
        to_stdout([connections.init_script(**place).encode()])
        return
    if query is not None and file:
        raise PokerError("give a query or --file, not both")
    if file and str(file) != "-":
        query = read_text(file)
        out.refuse_replacing([file])
    elif query is None and not file and sys.stdin.isatty():
        sys.exit(connections.open_shell(connections.init_script(**place)))
    elif query is None or query == "-":
        query = decode(sys.stdin.buffer.read())
    check = out.refuse_replacing if out.path and out.path.exists() else None
    out.write(statements.sql_batches(query, **place, needs_rows=bool(out.path), check_inputs=check))
