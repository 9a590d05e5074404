"""A video poker game: a deck and its pay lines."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from pokertables.cards.deck import Deck
from pokertables.errors import PokerError, choose, quoted

MOST_PAY = 1_000_000
NOTHING = "Nothing"
ROYAL = "Royal Flush"
"""The one category that a game file pays apart, with wild cards and without."""

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?")  # 7,5 is not 75.


@dataclass(frozen=True)
class Line:
    """A hand fits if it meets every condition that is given."""

    name: str
    pays: Fraction
    """For each coin bet, the stake included."""
    hand: str | None = None
    ranks: tuple[int, ...] = ()
    kickers: tuple[int, ...] = ()
    wilds: tuple[int, ...] = ()

    @property
    def is_natural_royal(self) -> bool:
        return self.hand == ROYAL and self.wilds == (0,)


@dataclass(frozen=True)
class Machine:
    title: str
    deck: Deck
    lines: tuple[Line, ...]
    coins: int = 1

    def with_pays(self, pays: Mapping[str, object]) -> "Machine":
        names = [line.name for line in self.lines]
        changed = {
            choose(name, names, "pay line"): parse_pay(pay, name) for name, pay in pays.items()
        }
        lines = (replace(line, pays=changed.get(line.name, line.pays)) for line in self.lines)
        return replace(self, lines=tuple(lines))


def parse_pay(pay: object, line: str) -> Fraction:
    """
    >>> parse_pay("7.5", "Flush"), parse_pay("4,000", "Royal Flush")
    (Fraction(15, 2), Fraction(4000, 1))
    """
    text = str(pay).strip()
    try:
        number = float(text.replace(",", "") if _THOUSANDS.fullmatch(text) else text)
    except ValueError:
        raise PokerError(f"the pay of {quoted(line)} is {quoted(pay)}, not a number") from None
    if number < 0:
        raise PokerError(f"the pay of {quoted(line)} is negative: {pay}")
    if not number <= MOST_PAY or round(number, 4) != number:
        raise PokerError(
            f"the pay of {quoted(line)} is {pay}: the limit is {MOST_PAY:,}, with four decimals"
        )
    return Fraction(str(number))
