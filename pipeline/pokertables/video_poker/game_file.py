"""A video poker game, a deck and its pay lines, and its file: one that ships, or a user's."""

import os
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from pokertables.cards.deck import MOST_DECKS, Deck, parse_rank
from pokertables.errors import PokerError, choose, quoted, user_path, whole_number
from pokertables.files.encoding import read_text
from pokertables.warehouse import engine

FORMAT_VERSION = 1
MOST_LINES = 100
MOST_PAY = 1_000_000
NOTHING = "Nothing"
ROYAL = "Royal Flush"
"""The one category that a game file pays apart, with wild cards and without."""

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?")  # 7,5 is not 75.

_SHIPPED = Path(__file__).resolve().with_name("shipped")
_KEYS = ("format_version", "title", "coins", "deck", "lines")
_EXAMPLE = '"Jacks or Better" = { pays = 1, hand = "Pair", rank = ["J", "Q", "K", "A"] }'
_WILD_ROYAL, _ANY = f"Wild {ROYAL}", "Any"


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


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_SHIPPED.glob("*.toml"), key=lambda p: p.stem)}


@cache
def machines() -> dict[str, Machine]:
    """Each video poker game that ships, by name, with its title, deck and pay lines."""
    return {name: load(name) for name in shipped()}


@cache
def _hands() -> list[str]:
    """Every deck's categories. The rules are asked, since a file is read before any table is."""
    query = "select unnest(categories())"
    with engine.connect() as database:
        engine.define_macros(database, query, Deck(jokers=1))
        return [*(name for (name,) in database.sql(query).fetchall()), _WILD_ROYAL, _ANY]


def find(game: str | os.PathLike[str]) -> Path:
    """A shipped game's name means that game; anything else is a path."""
    if isinstance(game, str) and game.lower() in shipped():
        return shipped()[game.lower()]
    path = user_path(game)
    is_title = re.search(r" \d+/\d+$", str(game))  # Jacks or Better 9/6 is no folder and file.
    is_path = (path.suffix or len(path.parts) > 1) and not is_title
    if is_path or os.path.exists(path):  # noqa: PTH110  Never raises.
        return path
    return shipped()[choose(str(game), shipped(), "game")]


def load(game: str | os.PathLike[str]) -> Machine:
    path = find(game)
    text = read_text(path)
    try:
        content = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise PokerError(
            f'{path} is not TOML: {error}. A pay line reads "Royal Flush" = 4000, '
            "with straight quotes and no comma in the number"
        ) from error

    @contextmanager
    def at(key: str) -> Iterator[None]:
        """Put the file, and the line on which the key is set, before an error."""
        try:
            yield
        except PokerError as error:
            found = re.search(
                rf"""^[^#\n]*?(?<![\w ])\s*["']?{re.escape(key)}["']?\s*[=\]]""", text, re.MULTILINE
            )
            line = f", line {text.count(chr(10), 0, found.end()) + 1}" if found else ""
            raise PokerError(f"{path}{line}: {error}") from None

    with at("format_version"):
        version = content.get("format_version")
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise PokerError(f"format_version {version} needs a newer pokertables")
        if version != FORMAT_VERSION or isinstance(version, bool):
            raise PokerError(f"a game file begins with format_version = {FORMAT_VERSION}")
    for key in content:
        with at(key):
            _check_key(key, _KEYS)
    with at("coins"):
        coins = whole_number(content.get("coins", 1), "coins", 1, 100)
    with at("deck"):
        deck = _deck(content.get("deck", {}))
    with at("lines"):
        entries = content.get("lines")
        if not isinstance(entries, dict) or not 1 <= len(entries) <= MOST_LINES:
            raise PokerError(f"a game has a table [lines] of 1 to {MOST_LINES} pay lines")
    lines: dict[str, Line] = {}
    for name, entry in entries.items():
        with at(name):
            if name in _KEYS:
                raise PokerError(f"move {name} above [lines]")
            if name.casefold() in (*lines, NOTHING.casefold()):
                raise PokerError(f"the name {name!r} is taken")
            lines[name.casefold()] = _line(name, entry, coins)
    return Machine(str(content.get("title", path.stem)), deck, tuple(lines.values()), coins)


def _check_key(key: str, allowed: tuple[str, ...], owner: str = "") -> None:
    if key not in allowed:
        meant = choose(key, allowed, f"{owner}key")
        raise PokerError(f"write the {owner}key {key!r} as {meant!r}")


def _deck(entry: object) -> Deck:
    if not isinstance(entry, dict):
        raise PokerError('deck is a table, such as deck = { jokers = 1 } or deck = { wild = "2" }')
    for key in entry:
        _check_key(key, ("decks", "short_deck", "jokers", "wild"), "deck ")
    try:
        return Deck(**entry)
    except PokerError:  # Its advice names options, where a file has keys.
        raise PokerError(
            f"deck takes one of these: decks, from 1 to {MOST_DECKS}; short_deck, true or false; "
            'or wild cards, with jokers from 0 to 2 and wild as a rank such as "2"'
        ) from None


def _line(name: str, entry: Any, coins: int) -> Line:
    entry = entry if isinstance(entry, dict) else {"pays": entry}
    for key in entry:
        _check_key(key, ("pays", "hand", "rank", "kicker", "wilds"), f"{name!r} ")
    if "pays" not in entry:
        raise PokerError(f"{name!r} has no pays")
    ranks, kickers = (_each(entry, key, parse_rank) for key in ("rank", "kicker"))
    wilds = _each(entry, "wilds", lambda count: whole_number(count, "wilds", 0, 5))
    # Only four wild cards or more go without saying a hand: else a misspelt name would fit any.
    needs_none = min(wilds, default=0) >= 4 and name.casefold() not in map(str.casefold, _hands())
    try:
        hand: str | None = choose(entry.get("hand", _ANY if needs_none else name), _hands(), "hand")
    except PokerError as error:
        raise PokerError(f"{error}. A line of another name says its hand: {_EXAMPLE}") from None
    if hand == _ANY and (ranks or kickers or not wilds):
        raise PokerError(f"{name!r} needs a hand, unless wilds is its only condition")
    hand = None if hand == _ANY else hand
    if hand in (ROYAL, _WILD_ROYAL):
        hand, wilds = ROYAL, wilds or ((1, 2, 3, 4, 5) if hand == _WILD_ROYAL else (0,))
    return Line(name, parse_pay(entry["pays"], name) / coins, hand, ranks, kickers, wilds)


def _each(entry: dict[str, Any], key: str, parse: Callable[[object], int]) -> tuple[int, ...]:
    """A condition is one value or a list of them."""
    given = entry.get(key, ())
    if given == []:
        raise PokerError(f"{key} is an empty list, which no hand fits")
    try:
        return tuple(map(parse, given if isinstance(given, list | tuple) else [given]))
    except PokerError as error:
        raise PokerError(f"{error}. Several go in a list, as in [2, 3, 4]") from None
