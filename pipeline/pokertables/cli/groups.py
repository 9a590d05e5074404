"""What Click's groups lack: checks for slips that would change an answer, and our exit codes."""

import threading
from collections import Counter
from itertools import pairwise
from typing import Any

import click

from pokertables.cards import spellings
from pokertables.cards.card import JOKER
from pokertables.errors import PokerError, on_command_line
from pokertables.progress import say

_BAD_INPUT, INTERRUPTED = 2, 130
interrupted = threading.Event()


class Checking(click.Group):
    """It checks the arguments of each of its commands."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, given = super().resolve_command(ctx, args)
        if command:
            _refuse_repeats(command, given, ctx)
            _refuse_loose_cards(command, given)
        return name, command, given


class Root(Checking):
    """It turns bad input and Ctrl-C into exit codes."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with on_command_line():
                return super().invoke(ctx)
        except KeyboardInterrupt:  # Click would print "Aborted!".
            ctx.exit(INTERRUPTED)
        except click.NoSuchOption as error:
            if error.option_name != "--game":
                raise
            takers = ", ".join(name for name, each in self.commands.items() if _takes_game(each))
            raise click.UsageError(
                f"--game is not supported here, only by: {takers}", error.ctx
            ) from error
        except Exception as error:
            # DuckDB and Polars report Ctrl-C as errors of their own.
            if interrupted.is_set():
                ctx.exit(INTERRUPTED)
            if not isinstance(error, PokerError | OSError):
                raise
            say(f"Error: {error}")
            ctx.exit(_BAD_INPUT)


def _takes_game(command: click.Command) -> bool:
    return any("--game" in option.opts for option in command.params)


def _refuse_repeats(command: click.Command, given: list[str], parent: click.Context) -> None:
    """Click would keep the last."""
    parser = command.make_parser(click.Context(command, parent, resilient_parsing=True))
    last, _, used = parser.parse_args(list(given))
    for option, count in Counter(used).items():
        takes_one = isinstance(option, click.Option) and not (option.is_flag or option.multiple)
        alike = [(flag, last.get(option.name or "")) for flag in option.opts]
        if takes_one and count > max(sum(use in alike for use in pairwise(_words(given))), 1):
            raise PokerError(f"{option.opts[-1]} takes one value: giving it twice is not supported")


def _refuse_loose_cards(command: click.Command, given: list[str]) -> None:
    """In --board Qh 7h, the 7h would join the hand."""
    flags = {flag for option in command.params if option.metavar == "CARDS" for flag in option.opts}
    words = _words(given)
    for flag, value, after in zip(words, words[1:], words[2:], strict=False):
        if flag in flags and _is_one_card(value) and _is_one_card(after):
            raise PokerError(
                f"{flag} takes {value}, but not the {after} after it: "
                f'put quotes round cards that go together, as in {flag} "{value} {after}", '
                f"or else put {flag} last"
            )


def _words(given: list[str]) -> list[str]:
    return [part for word in given for part in word.split("=", 1)]


def _is_one_card(word: str) -> bool:
    return spellings.face_of(word.strip(",")) <= JOKER
