"""build, tables, sql, export and serve."""

import sys
from pathlib import Path
from typing import Any

import click

import pokertables
from pokertables.cli import options
from pokertables.cli.options import DeckAndDir
from pokertables.errors import PokerError, user_path
from pokertables.files.encoding import decode, read_text
from pokertables.files.output import Output, to_stdout


@click.command()
@click.argument("tables", nargs=-1, metavar="[TABLE]...")
@options.flag("--force", "Rebuild fresh tables too.")
@options.output
@options.any_deck
def build(tables: tuple[str, ...], force: bool, out: Output, place: DeckAndDir) -> None:
    """Build and audit the tables that are stale.

    With no TABLE, it builds the default ones and prints how often each hand is dealt.
    """
    options.show(out, pokertables.build, tables, force=force, **place)


@click.command()
@click.argument("table", required=False)
@options.played
@options.output
@options.any_deck
def tables(table: str | None, played: Path | None, out: Output, place: DeckAndDir) -> None:
    """List the tables, or one table's columns and meanings."""
    options.show(out, pokertables.tables, table, played=played, **place)


# A query may open with --.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("query", required=False)
@click.option("-f", "--file", type=options.PATH, help="A file of SQL.")
@click.option(
    "--init", is_flag=True, help="Print the script that loads the views and macros in any DuckDB."
)
@options.played
@options.output
@options.any_deck
def sql(
    query: str | None,
    file: Path | None,
    init: bool,
    played: Path | None,
    out: Output,
    place: DeckAndDir,
) -> None:
    """Run DuckDB SQL with every table as a view.

    The query is QUERY, a --file, or stdin. With none, on a terminal, it opens the DuckDB shell.
    """
    from pokertables.database import statements  # It imports DuckDB.

    if init:
        if query is not None or file or out != Output():
            raise PokerError(
                "--init prints a script, not rows: give no query, --file, --format or -o"
            )
        to_stdout([pokertables.init_script(played=played, **place).encode()])
        return
    if query is not None and file:
        raise PokerError("give a query or --file, not both")
    if file and str(file) != "-":
        query = read_text(file)
        out.refuse_replacing([file])
    elif query is None and not file and sys.stdin.isatty():
        sys.exit(statements.shell(played=played, **place))
    elif query is None or query == "-":
        query = decode(sys.stdin.buffer.read())
    out.write(statements.results(query, out.path, out.takes_few_rows, played=played, **place))


@click.command()
@click.argument("kind")
@click.argument("dest", type=options.PATH)
@click.option("--tables", multiple=True, metavar="A,B", help="Else those that suit the kind.")
@options.flag("--force", "Replace an earlier export, unless it was edited.")
@options.flag("--data-only", "Refresh the data under an edited report.")
@options.flag("--with-played", "Add the hands that you loaded, with their screen names.")
@options.played
@options.output
@options.any_deck
def export(kind: str, dest: Path, out: Output, place: DeckAndDir, **keywords: Any) -> None:
    """Export the tables for a BI tool.

    KIND is parquet, csv, powerbi or superset, with a folder as DEST; or xlsx, duckdb or hyper, with
    a file. It prints a list of the tables, to which --format and -o apply.
    """
    if out.path and out.path.resolve().is_relative_to(user_path(dest).resolve()):
        raise PokerError(f"-o is for the list of tables, and may not be in the export {dest}")
    listed = pokertables.export(kind, dest, excel=out.excel is not False, **keywords, **place)
    out.write(listed, options.styles_of(pokertables.tables))


@click.command()
@options.number("--port", None, "The port on this machine; 0 takes any.  [default: 8052, else any]")
@options.flag("--no-browser", "Only print the address.")
@options.played
@options.no_deck
def serve(port: int | None, no_browser: bool, played: Path | None, dir: Path | None) -> None:
    """Open odds, ranges and your own hands in a browser."""
    pokertables.serve(port, browser=not no_browser, played=played, dir=dir)
