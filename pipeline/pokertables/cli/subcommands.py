"""The commands, in the order of the help. Each calls the public function of its name.

None may import Polars or DuckDB before it runs, since every command would wait for that.
"""

import os
import sys
from collections.abc import Callable, Iterable
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

import pokertables
from pokertables import GAMES
from pokertables.cli import groups, options
from pokertables.errors import PokerError, quoted, user_path
from pokertables.files.encoding import decode, read_text
from pokertables.files.output import Output, to_stdout
from pokertables.progress import collected_remarks, say

Words = tuple[str, ...]

_BAR_WIDTH = 22
_HANDS_SHOWN = 100


@click.group(
    cls=groups.Root,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="pokertables", prog_name="pokertables")
def commands() -> None:
    """Every poker hand as a table: exact scores, odds and equity."""


# Tables


@commands.command()
@click.argument("tables", nargs=-1, metavar="[TABLE]...")
@options.flag("--force", "Rebuild fresh tables too.")
@options.output
@options.any_deck
def build(tables: Words, out: Output, **keywords: Any) -> None:
    """Build and audit the tables that are stale.

    With no TABLE, it builds the default ones and prints how often each hand is dealt.
    """
    options.show(out, pokertables.build, tables, **keywords)


@commands.command()
@click.argument("table", required=False)
@options.played
@options.output
@options.any_deck
def tables(table: str | None, out: Output, **keywords: Any) -> None:
    """List the tables, or one table's columns and meanings."""
    options.show(out, pokertables.tables, table, **keywords)


# A query may open with --.
@commands.command(context_settings={"ignore_unknown_options": True})
@click.argument("query", required=False)
@click.option("-f", "--file", type=options.PATH, help="A file of SQL.")
@options.flag("--init", "Print the script that loads the views and macros in any DuckDB.")
@options.played
@options.output
@options.any_deck
def sql(query: str | None, file: Path | None, init: bool, out: Output, **keywords: Any) -> None:
    """Run DuckDB SQL with every table as a view.

    The query is QUERY, a --file, or stdin. With none, on a terminal, it opens the DuckDB shell.
    """
    from pokertables.database import statements  # It imports DuckDB.

    if init:
        if query is not None or file or out != Output():
            raise PokerError(
                "--init prints a script, not rows: give no query, --file, --format or -o"
            )
        to_stdout([pokertables.init_script(**keywords).encode()])
        return
    if query is not None and file:
        raise PokerError("give a query or --file, not both")
    if file and str(file) != "-":
        query = read_text(file)
        out.refuse_replacing([file])
    elif query is None and not file and sys.stdin.isatty():
        sys.exit(statements.shell(**keywords))
    elif query is None or query == "-":
        query = decode(sys.stdin.buffer.read())
    out.write(statements.results(query, out.path, out.takes_few_rows, **keywords))


# Cards


@commands.command()
@click.argument("hands", nargs=-1, metavar="[HAND]...")
@options.board
@options.game()
@options.flag("--labels", "Add the made hand, the draws and their details.")
@options.files
@options.adding_up("--columns", "A,B", ",", "The columns that hold the cards.")
@options.output
@options.any_deck
def score(hands: Words, file: Path | None, force: bool, out: Output, **keywords: Any) -> None:
    """Name and rank hands, typed or in a file.

    A HAND is five to seven cards, such as "7c 7d 7h 8s 8c", or hole cards with a --board. Compare
    hands by Strength: Score is the DAX model's, and ignores kickers.
    """
    given = options.rows_given(hands, file, out, force, "hands")
    out.write(pokertables.score(given, stream=True, **keywords))


@commands.command()
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@options.board
@options.game()
@options.flag("--summary", "Count each player's wins and ties instead.")
@options.files
@options.deal_columns
@options.output
@options.any_deck
def showdown(players: Words, file: Path | None, force: bool, out: Output, **keywords: Any) -> None:
    """Find the winners of a deal, or of each in a file.

    Each of two to ten PLAYERs is hole cards with a --board, or a whole hand without one.
    """
    given = options.rows_given(players, file, out, force, "the players' cards")
    options.show(out, pokertables.showdown, given, stream=bool(file), **keywords)


@commands.command()
@options.number("--deals", 100_000, "How many times to deal.")
@options.number("--size", None, "How many cards a hand has: five, unless told.", "5|7")
@options.number("--players", None, "Deal Hold'em to two to ten, and count the winning hands.")
@options.number("--seed", None, "The same seed repeats the same deals.")
@options.flag("--raw", "Give the deals themselves.")
@options.notation("Write the --raw cards as numbers, as `score --notation` reads them.")
@options.output
@options.natural_deck
def simulate(out: Output, **keywords: Any) -> None:
    """Deal at random, and compare with the exact chances.

    Z is a count's distance from Expected in standard deviations, where five or more are expected.
    With --players, each category gets its Share of the winning hands, and --raw a row a seat.
    Compare --raw deals by Strength.
    """
    options.show(out, pokertables.simulate, stream=True, **keywords)


def _bar(share: float) -> str:
    eighths = max(round(8 * _BAR_WIDTH * share), share > 0)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8]


@commands.command()
@click.argument("cards", nargs=-1)
@options.board
@options.dead
@options.number("--size", 7, "How many cards the final hand is chosen from.", "5|6|7")
@options.game(name for name, game in GAMES.items() if game.rankings == ("high",))
@options.output
@options.natural_deck
def odds(cards: Words, size: int, game: str, out: Output, **keywords: Any) -> None:
    """The exact chance of each hand, given the cards seen.

    With a --board, and always in Omaha, CARDS are the hole cards. In Hold'em they may be a class,
    such as AKs. BestScore is the highest Score still possible; compare hands by Strength.
    """
    found = pokertables.outlook(cards, size, game=game, **keywords)
    rows = found.odds
    if out.is_for_people and sys.stdout.isatty():
        rows = rows.hstack([rows["Probability"].map_elements(_bar).alias("")])
    out.write(rows, options.styles_of(pokertables.odds))
    if out.is_for_people:
        rules = GAMES[game]
        hand = f"{rules.title}, by the river" if rules.must_play else f"A hand of {size} cards"
        say(f"\n{hand}; possible deals: {found.deals:,}.")
        say(f"Best hand still possible: {found.best}.")
        if found.improving is not None:
            named = " ".join(found.improving) or "none"
            say(f"Cards that raise the category, win or lose ({len(found.improving)}): {named}.")


def _ranges(texts: Iterable[str], out: Output) -> list[str | Path]:
    """@FILE names a range that is kept in a file, which `out` may not replace."""
    given = [user_path(text[1:]) if text.startswith("@") and text[1:] else text for text in texts]
    out.refuse_replacing(each for each in given if isinstance(each, Path))
    return given


@commands.command()
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@options.board
@options.dead
@options.text(
    "--by",
    "[holding|next-card|flop]",
    "A row for each holding of each range, for each next card, or for each flop.",
)
@options.board_game
@options.number("--seed", 0, "For what would take too long to count, and is sampled.")
@options.files
@options.deal_columns
@options.output
@options.standard_or_short_deck
def equity(
    players: Words, board: str | None, file: Path | None, force: bool, out: Output, **keywords: Any
) -> None:
    """Each player's share of the pot, in Hold'em or Omaha.

    A PLAYER is hole cards, such as AhKh, random, a range, or @FILE for a range kept in a file.
    A range is like QQ+,AK,KQo:0.5 or 15%, and in Omaha like 'AA$ds,KQJT-T987'. With --file, it
    adds the players' equity to every row. Beside typed PLAYERs, the file holds the boards.
    """
    given = _ranges(players, out)
    rows = options.rows_given([] if file else given, file, out, force, "the players' cards")
    if file and given and board:
        raise PokerError("give --board or a --file of boards, not both")
    arguments = (given, file) if file and given else (rows, board)
    options.show(out, pokertables.equity, *arguments, stream=True, **keywords)


@commands.command()
@click.argument("range", nargs=-1, required=True)
@options.board
@options.dead
@options.output
@options.no_deck
def hits(range: Words, out: Output, **keywords: Any) -> None:
    """How a range hits a board: its made hands and its draws.

    RANGE is two cards, a range such as QQ+,AK,KQo:0.5, or @FILE. With no --board it counts over
    all flops.
    """
    options.show(out, pokertables.hits, *_ranges([" ".join(range)], out), **keywords)


@commands.command()
@click.argument("range", nargs=-1, required=True)
@options.dead
@options.board_game
@options.output
@options.standard_or_short_deck
def holdings(range: Words, out: Output, **keywords: Any) -> None:
    """What a range means: each of its holdings, with its class and weight.

    RANGE is written as for equity, or is @FILE.
    """
    options.show(out, pokertables.holdings, *_ranges([" ".join(range)], out), **keywords)


@commands.command()
@click.argument("cards", nargs=-1)
@options.number("--max-discards", 3, "How many cards may be changed, up to 5.")
@options.text("--goal", "HAND", "Rank by the chance of this hand or better.")
@options.flag("--summary", "Each hand's chance before the draw, and after it under best play.")
@options.output
@options.no_deck
def draw(cards: Words, out: Output, **keywords: Any) -> None:
    """Rank the holds of five CARDS in five-card draw.

    Beats is the chance of winning a showdown against one opponent with a fixed way of drawing,
    which is said under the table. It ignores betting.
    """
    options.show(out, pokertables.draw, cards or None, **keywords)


@commands.group("video-poker", cls=groups.Checking)
def video_poker() -> None:
    """Video poker, exact under optimal play.

    A GAME is a name from `games`, or your own TOML file. Of holds worth the same, the one that
    keeps more cards is played, then the higher cards.
    """


_pay = options.text(
    "--pay",
    "LINE=PAY",
    'Change a line\'s pay for one coin: "Full House=8". Repeatable.',
    multiple=True,
)


def _pays(game: str, changes: Words, out: Output) -> dict[str, str]:
    """The changed pays, once it is clear that `out` will not replace the game's file."""
    out.refuse_replacing(filter(os.path.exists, [user_path(game)]))
    pays = {}
    for change in changes:
        line, is_split, pay = change.rpartition("=")
        if not is_split:
            raise PokerError(
                f'--pay {quoted(change)} is not a line and its pay, as in "Full House=8"'
            )
        pays[line] = pay
    return pays


@video_poker.command()
@options.output
def games(out: Output) -> None:
    """List the games that ship."""
    out.write(pokertables.video_poker.games())


@video_poker.command()
@click.argument("game")
@_pay
@options.flag("--summary", "One row for the whole game.")
@options.output
@options.no_deck
def analyze(game: str, pay: Words, summary: bool, out: Output, dir: Path | None) -> None:
    """How often each line pays, and its share of the return."""
    analysis = partial(pokertables.video_poker.analyze, game, _pays(game, pay, out), dir=dir)
    styles = options.styles_of(analysis.func)
    out.write(analysis(summary=summary), styles)
    if out.is_for_people and sys.stdout.isatty() and not summary:
        click.echo()
        with collected_remarks():  # They have been said.
            out.write(analysis(summary=True), styles)
    if out.is_for_people:
        say(pokertables.TIE_RULE)


@video_poker.command()
@click.argument("game")
@click.argument("cards", nargs=-1, required=True)
@_pay
@options.output
@options.no_deck
def hold(game: str, cards: Words, pay: Words, out: Output, dir: Path | None) -> None:
    """All 32 holds of five cards, and what each is worth."""
    options.show(out, pokertables.video_poker.hold, game, cards, _pays(game, pay, out), dir=dir)


@video_poker.command()
@click.argument("game")
@_pay
@options.output
@options.no_deck
def strategy(game: str, pay: Words, out: Output, dir: Path | None) -> None:
    """The best hold of every unique hand; write it with -o."""
    options.show(out, pokertables.video_poker.strategy, game, _pays(game, pay, out), dir=dir)


@commands.command()
@click.argument("cards", nargs=-1)
@options.output
@options.any_deck
def simplify(cards: Words, out: Output, **keywords: Any) -> None:
    """Count the hands that differ by more than suit names.

    Given five CARDS, it prints their unique hand. Compare hands by Strength, not by Score.
    """
    options.show(out, pokertables.simplify, cards=cards or None, **keywords)


# Played hands


@commands.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option(
    "--zone", help="That of times that name none, as in Europe/Paris.  [default: this computer's]"
)
@options.stored
def load(paths: Words, out: Output, **keywords: Any) -> None:
    """Load your hand histories and tournament summaries.

    A PATH is a file, a folder, a glob, a zip or another store. Loading again adds only what is new.
    """
    from pokertables.played.histories import Histories  # Slow to import.
    from pokertables.played.store import Store

    out.refuse_replacing(filter(os.path.exists, Histories(paths).files) if out.path else [])
    counts = pokertables.load(paths, **keywords)
    say(f"The hands are kept in {Store.find(keywords['played']).path}")
    if counts["Problems"].item():
        say('To see why some were set aside: pokertables sql "from PlayedProblems"')
    out.write(counts, dict.fromkeys(counts.columns, "count"))


@commands.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@options.stored
def unload(paths: Words, out: Output, **keywords: Any) -> None:
    """Take out the hands that came only from these files.

    A PATH is a file, a folder, a glob or a zip, and need not exist any more. The hands' texts are
    SavedIn a file, which load puts back. With no PATH, list the files that hands came from.
    """
    rows = pokertables.unload(paths, **keywords) if paths else pokertables.loaded_files(**keywords)
    out.write(rows, {name: "count" for name, kind in rows.schema.items() if kind.is_integer()})


def _show(out: Output, function: Callable[..., Any], **keywords: Any) -> Any:
    import polars as pl  # Slow to import.

    rows = function(**keywords)
    money = pl.col("^(ExpectedNet|Rake)$").round(2).cast(pl.Decimal(18, 2))
    out.write(rows.with_columns(money) if out.is_for_people else rows, options.styles_of(function))
    return rows


@commands.command()
@options.text("--by", "[day|month|session|site|stake|position|class]", "A row each.")
@options.flag("--tournaments", "Sum the tournaments' summaries, and give the Roi.")
@options.flag("--running", "The totals so far, after each hand or period: a graph's lines.")
@options.filters
@options.where
@options.stored
def results(out: Output, **keywords: Any) -> None:
    """What you won, in each game and currency.

    ShowdownNet is the blue line, and NonShowdownNet the red. A session ends after 30 idle minutes.
    """
    _show(out, pokertables.results, **keywords)


@commands.command()
@options.text("--by", "[position|stake|pot-type|texture]", "A row each.")
@options.flag("--meanings", "Say what each statistic counts.")
@options.filters
@options.where
@options.stored
def stats(out: Output, **keywords: Any) -> None:
    """How often you raise, steal, c-bet and so on, beside the others.

    Low and High are the Share's 95% interval. OthersShare is everyone else's in the same hands.
    """
    _show(out, pokertables.stats, **keywords)


def _or_texts(command: Callable[..., None]) -> Callable[..., None]:
    """-o FILE.txt is for the hands' own texts, and not for the rows."""

    @wraps(command)
    def run(path: Any, **given: Any) -> None:
        texts = path if path and path.suffix.lower() == ".txt" else None
        command(path=None if texts else path, texts=texts, **given)

    return run


@commands.command()
@options.number("--biggest", None, "The N biggest pots that you played for.")
@options.number(
    "--limit", None, f"At most N hands.  [default: {_HANDS_SHOWN} in a table, else all]"
)
@options.filters
@options.where
@_or_texts
@options.stored
def hands(out: Output, limit: int | None, **keywords: Any) -> None:
    """List your hands, the latest first.

    -o FILE.txt writes their own texts, which load reads back.
    """
    if texts := keywords["texts"]:
        count = pokertables.hands(limit=limit, **keywords)["HandKey"].n_unique()
        say(f"{texts} has the text of {count:,} hand{'s' * (count > 1)}.")
    elif not out.is_for_people or limit is not None or keywords["biggest"]:
        _show(out, pokertables.hands, limit=limit, **keywords)
    elif len(_show(out, pokertables.hands, limit=_HANDS_SHOWN, **keywords)) == _HANDS_SHOWN:
        say(f"These are the latest {_HANDS_SHOWN}. --limit gives more, and -o or --format csv all.")


@commands.command()
@click.argument("hand")
@options.flag("--every-seat", "A row for each player at each moment, acting or not.")
@options.stored
def replay(out: Output, **keywords: Any) -> None:
    """Step through the HAND that has this key or number.

    Pot and Stack are after the action. Equity is exact, where all who are in have known cards.
    """
    _show(out, pokertables.replay, **keywords)


@commands.command()
@options.filters
@options.stored
def luck(out: Output, **keywords: Any) -> None:
    """Your all-ins, cards and flops, beside their chances.

    Z is the distance from Expected in standard deviations. Among thirty rows, expect one beyond 2.
    """
    _show(out, pokertables.luck, **keywords)


# Other programs


@commands.command()
@click.argument("kind")
@click.argument("dest", type=options.PATH)
@options.text("--tables", "A,B", "Else those that suit the kind.", multiple=True)
@options.flag("--force", "Replace an earlier export, unless it was edited.")
@options.flag("--data-only", "Refresh the data under an edited report.")
@options.flag("--with-played", "Add the hands that you loaded, with their screen names.")
@options.played
@options.output
@options.any_deck
def export(kind: str, dest: Path, out: Output, **keywords: Any) -> None:
    """Export the tables for a BI tool.

    KIND is parquet, csv, powerbi or superset, with a folder as DEST; or xlsx, duckdb or hyper, with
    a file. It prints a list of the tables, to which --format and -o apply.
    """
    if out.path and out.path.resolve().is_relative_to(user_path(dest).resolve()):
        raise PokerError(f"-o is for the list of tables, and may not be in the export {dest}")
    listed = pokertables.export(kind, dest, excel=out.excel is not False, **keywords)
    out.write(listed, options.styles_of(pokertables.tables))


@commands.command()
@options.number("--port", None, "The port on this machine; 0 takes any.  [default: 8052, else any]")
@options.flag("--no-browser", "Only print the address.")
@options.played
@options.no_deck
def serve(no_browser: bool, **keywords: Any) -> None:
    """Open odds, ranges and your own hands in a browser."""
    pokertables.serve(browser=not no_browser, **keywords)
