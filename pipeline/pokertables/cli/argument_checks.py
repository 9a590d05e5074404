"""Slips in a command line that Click would pass, and that would change the answer silently."""

import click

from pokertables.cards import spellings
from pokertables.cards.card import JOKER
from pokertables.errors import PokerError


class Group(click.Group):
    """It checks the arguments of each of its commands."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, given = super().resolve_command(ctx, args)
        words = [part for word in given for part in _split_at_equals(word)]
        if command and "--game" in words and not _takes_game(command):
            takers = ", ".join(other for other, each in self.commands.items() if _takes_game(each))
            raise PokerError(f"--game is not supported by `{name}`, only by: {takers}")
        for option in command.params if command else ():
            if isinstance(option, click.Option) and not option.is_flag:
                places = [place for place, word in enumerate(words[:-1]) if word in option.opts]
                _check(option, [words[place + 1 : place + 3] for place in places])
        return name, command, given


def _takes_game(command: click.Command) -> bool:
    return any("--game" in option.opts for option in command.params)


def _split_at_equals(word: str) -> list[str]:
    return word.split("=", 1) if word.startswith("--") else [word]


def _check(option: click.Option, uses: list[list[str]]) -> None:
    """Each use is the option's value, and the word after it."""
    name = max(option.opts, key=len)
    if not option.multiple and len({use[0] for use in uses}) > 1:
        raise PokerError(f"{name} takes one value: giving it twice is not supported")
    for use in uses:
        if option.metavar == "CARDS" and len(use) == 2 and all(map(_is_one_card, use)):
            raise PokerError(
                f"{name} takes {use[0]}, but not the {use[1]} after it: "
                f'put quotes round cards that go together, as in {name} "{" ".join(use)}", '
                f"or else put {name} last"
            )


def _is_one_card(word: str) -> bool:
    return spellings.face_of(word.strip(",")) <= JOKER
