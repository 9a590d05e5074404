"""Read a range of four-card hands in ProPokerTools' notation: `AA$ds,KQJT-T987@50,15%!RR`.

A set of the 270,725 holdings is one long number with a bit for each, so that & and | combine sets.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate, combinations, permutations
from operator import add, or_
from typing import NamedTuple, NoReturn

import numpy as np
import numpy.typing as npt
import polars as pl

from pokertables.cards import spellings
from pokertables.cards.card import JOKER, RANK_LETTERS, SUIT_LETTERS, Hand, HandArray
from pokertables.cards.holdings import HOLDINGS
from pokertables.cards.problems import TEMPLATES
from pokertables.cards.ranges import ANY_CARDS, CARD, MOST_CHARACTERS, NUMBER
from pokertables.errors import PokerError, quoted

Floats = npt.NDArray[np.float64]
Weighted = dict[float, int]
"""For each weight, a set of holdings."""

MOST_DEPTH = 20
SIZE = 4
ANY, LISTED = "*", "["
RANK_VARIABLES, SUIT_VARIABLES = "RON", "wxyz"
_DECK = frozenset(range(JOKER))

_RANK = "[2-9TJQKA]"
_SUIT = f"([{''.join(spellings.SHORT_SUITS)}{SUIT_VARIABLES}])\ufe0f?"
_CLASS = rf"(?=.{{0,2}}\()(?:\({_RANK}{{2,4}}\)|{_RANK})+(?![\w*(\[])"
_WORDS = {"$ds": "xxyy", "$ss": "xxyz", "$np": "*!RR"}
_HELP = "write a range like AA$ds,KK+,[A-T]ss or 15%"

JOINED = rf"(?i){CARD}{CARD}\s*[,+-]|[,-]\s*{CARD}{CARD}"
"""Where this is found, cards are a range and not a hand: AsKs,AdKd or AsKsQsJs-."""

# A cell has only the notation's characters, and some that a number or a word would not.
_WRITTEN = r"^(?:[2-9TJQKARONcdhsw-z*\[\]()+,:!\s-]|@[0-9.]+%?|[0-9.]+%|\$\w\w)+$"
_TELLING = r"[TJQKA*%\])]\S|\S[TJQKA*]|^\*$|RR|[w-z]{2}|\$[dsn]"


class Part(NamedTuple):
    """One card of a pattern. Its rank and suit are each a letter, a variable, ANY or LISTED."""

    rank: str
    suit: str
    among: frozenset[int] = _DECK

    @property
    def cards(self) -> frozenset[int]:
        rank, suit = RANK_LETTERS.find(self.rank), SUIT_LETTERS.find(self.suit)
        return frozenset(c for c in self.among if rank in (-1, c // 4) and suit in (-1, c % 4))


@cache
def every_holding() -> HandArray:
    """A holding's cards fall, and the highest holdings come first."""
    pairs = np.array(sorted(HOLDINGS, reverse=True), dtype=np.uint8)
    high, low = np.nonzero(pairs[:, 1, None] > pairs[:, 0])
    return np.vstack([pairs[high].T, pairs[low].T])


def are_ranges(texts: pl.Series) -> pl.Series:
    """Which of a file's cells look like ranges, and not like cards, numbers or words.

    >>> are_ranges(pl.Series(["AA$ds, 15%", "RRON", "AsKsQsJs", "245", "cash"])).to_list()
    [True, True, False, False, False]
    """
    is_cards = texts.str.contains(f"(?i)^(?:{CARD}|[{spellings.SEPARATORS}?x])+$")
    is_range = texts.str.contains(_WRITTEN) & texts.str.contains(_TELLING) & ~is_cards
    return is_range.fill_null(False)


def exact_holding(text: str) -> Hand | None:
    """The hole cards that a player's text spells, highest first, or None if it is a range."""
    if len(text) > MOST_CHARACTERS or spellings.word_at_fault(text, JOKER):
        return None
    faces = sorted(map(spellings.face_of, spellings.tokens(text)), reverse=True)
    return tuple(faces) if len(faces) >= SIZE and not re.search(JOINED, text) else None


def parse_range(text: str, percent_above: Callable[[], Floats]) -> Floats:
    """The weight of each of `every_holding`.

    Only a term such as 15% calls `percent_above`, for the share of holdings that rank above each.

    >>> float(parse_range("AA:xxyy, AAAA@50", list).sum())
    864.5
    """
    if len(text) > MOST_CHARACTERS:
        raise PokerError(TEMPLATES["long_range"].format(MOST_CHARACTERS))
    if max(accumulate((c in "([") - (c in ")]") for c in text), default=0) > MOST_DEPTH:
        raise PokerError(f"a range is limited to {MOST_DEPTH} brackets within one another")
    plain = re.sub(r"[^\S\n]", " ", text).replace("–", "-").rstrip()
    weights = np.zeros(every_holding().shape[1])
    for weight, held in sorted(_Parser(plain, percent_above).whole().items()):
        weights[_members(held)] = weight
    return weights


class _Parser:
    """A method for each rule of the grammar, from the loosest to the tightest."""

    def __init__(self, text: str, percent_above: Callable[[], Floats]) -> None:
        self.text, self.at, self.percent_above = text, 0, percent_above

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(pattern, re.IGNORECASE | re.ASCII).match(self.text, self.at):
            self.at = found.end()
        return found

    def refuse(self, start: int, problem: str) -> NoReturn:
        piece = self.text[start : max(self.at, start + 1)]
        place = f"{quoted(piece)} at character {start + 1}" if piece else "the end"
        raise PokerError(f"in the range {quoted(self.text)}, {place} {problem}")

    def close(self, ending: str, problem: str) -> None:
        """Take what must come next, or say why something else stands there."""
        if self.take(rf"\s*{ending}"):
            return
        if self.take(r"\s+"):
            problem = "follows a space: put a comma between two terms, and no space within one"
        elif self.text.startswith("#", self.at):
            problem = "is Monker's, and is not read: list the hands"
        self.refuse(self.at, problem)

    def whole(self) -> Weighted:
        found = self.alternatives()
        self.close("$", f"does not belong there: {_HELP}")
        return found

    def alternatives(self) -> Weighted:
        found: Weighted = {}
        while True:
            for weight, held in self.weighted().items():
                found[weight] = found.get(weight, 0) | held
            if not self.take(r"\s*[,\n]"):
                return found

    def weighted(self) -> Weighted:
        found = self.narrowed()
        if not self.take(r"\s*@\s*"):
            return found
        start, number = self.at, self.take(f"{NUMBER}(%?)")
        if not number or float(number[1]) > 100:
            self.refuse(start, "is no weight: write a percentage from 0 to 100, as in AA@50")
        if 0 < float(number[1]) < 1 and not number[2] and not self.has_whole_percentages:
            self.refuse(
                start, f"may be a fraction: write {float(number[1]) * 100:g} or {number[1]}%"
            )
        share = float(f"{number[1]}e-2")
        return {weight * share: held for weight, held in found.items()}

    @property
    def has_whole_percentages(self) -> bool:
        return any(float(found[1]) > 1 for found in re.finditer(rf"@\s*{NUMBER}", self.text))

    def narrowed(self) -> Weighted:
        found = self.term()
        while joint := self.take(r"\s*([:!]|(?=\$))"):
            start, other = self.at, self.term()
            if joint[1] != "!" and set(found) == {1}:
                found, other = other, found
            if set(other) != {1}:
                self.refuse(start, "cannot have weights there: put one weight at the term's end")
            kept = ~other[1] if joint[1] == "!" else other[1]
            found = {weight: held & kept for weight, held in found.items()}
        return found

    def term(self) -> Weighted:
        self.take(r"\s*")
        start = self.at
        if word := self.take(rf"\$\w*|(?:{'|'.join(ANY_CARDS)})\b"):
            if word[0].lower() not in (*_WORDS, *ANY_CARDS):
                self.refuse(start, f"is not read: the words are {', '.join(_WORDS)}")
            return _Parser(_WORDS.get(word[0].lower(), ANY), self.percent_above).whole()
        if shares := self.take(rf"(?:{NUMBER}%?\s*-\s*)?{NUMBER}%(\w*)"):
            low, high = sorted(float(share or 0) for share in shares.group(1, 2))
            if shares[3]:
                self.refuse(
                    start, f"names another tool's order, which is not read: write {high:g}%"
                )
            if high > 100:
                self.refuse(start, "is too much: a share of all hands runs from 0% to 100%")
            above = self.percent_above()
            return {1: _as_set((low <= above) & (above < high))}
        if parts := self.named_class():
            return {1: _fitting(parts)}
        if self.take(r"\("):
            found = self.alternatives()
            self.close(r"\)", f"comes where the bracket at character {start + 1} should close")
            return found
        if self.take(r"[01]?\.[0-9]+|[0-9]0\b(?<!10)"):
            self.refuse(start, "is no pattern: write a weight as in AA@50, or a share as in 50%")
        if not (held := reduce(or_, map(_fitting, self.span()))):
            self.refuse(start, "fits no hand: each of its parts needs a card of its own")
        return {1: held}

    def named_class(self) -> list[Part] | None:
        """A Class of OmahaHoleCards, in which each bracket and each other rank has its own suit."""
        start, written = self.at, self.take(_CLASS)
        groups = re.findall(r"(?<=\()\w+|\w", written[0].upper()) if written else []
        parts = [
            Part(r, s) for ranks, s in zip(groups, SUIT_VARIABLES, strict=False) for r in ranks
        ]
        if written and "(" in written[0] and len(set(parts)) == len("".join(groups)):
            if len(parts) == SIZE:
                return parts
            around = self.text[:start].rstrip()[-1:] + self.text[self.at :].lstrip()[:1]
            if len(groups) > 1 or not around.strip(",@"):  # Brackets that can only mean suits.
                suited, plain = "".join(p.rank + p.suit for p in parts), "".join(groups)
                self.refuse(start, f"is no class of four cards: write {suited} or {plain}")
        self.at = start
        return None

    def span(self) -> list[list[Part]]:
        """A pattern, or all those that its ranks make as they move in step."""
        start, first = self.at, self.pattern()
        if not (sign := self.take(r"\+| *- *")):
            return [first]
        ranks = [RANK_LETTERS.index(part.rank) for part in first if part.rank in RANK_LETTERS]
        if not ranks:
            self.refuse(start, "has no rank to move: write a span like KK+ or KQJT-T987")
        lowest, steps = min(ranks), len(RANK_LETTERS) - max(ranks) + min(ranks)
        run = [[_moved(part, step - lowest) for part in first] for step in range(steps)]
        if sign[0] == "+":
            return run[lowest:]
        if self.take(r"(?=[,:!$@)\]\n]|$)"):
            return run[: lowest + 1]
        if (last := self.pattern()) not in run:
            self.refuse(start, "has ends out of step: write KQJT-T987, or A[K-T] to move one rank")
        low, high = sorted([lowest, run.index(last)])
        return run[low : high + 1]

    def pattern(self) -> list[Part]:
        start, parts = self.at, list(iter(self.part, None))
        if not parts:
            self.close("(?!)", f"comes where a term is needed: {_HELP}")
        if len(parts) > SIZE:
            cure = "a range is of four-card hands, and $ds, $ss or :wxyz after them gives suits"
            self.refuse(start, f"has {len(parts)} cards: {cure}")
        if meanings := _two_meanings(self.text[start : self.at]):
            self.refuse(start, "may mean two things: write {} or {}".format(*meanings))
        return parts

    def part(self) -> Part | None:
        part = None
        if self.take(r"\["):
            part = self.listed()
        elif rank := self.take(rf"10|{_RANK}|[*{RANK_VARIABLES}]"):
            part = Part(rank[0].upper().replace("10", "T"), ANY)
        if not (suit := self.take(_SUIT)):
            return part
        number = spellings.SHORT_SUITS.get(letter := suit[1].lower())
        return (part or Part(ANY, ANY))._replace(
            suit=letter if number is None else SUIT_LETTERS[number]
        )

    def listed(self) -> Part:
        start, patterns = self.at - 1, self.span()
        while self.take(r"\s*,\s*"):
            patterns += self.span()
        self.close(r"\]", f"comes where the bracket at character {start + 1} should close")
        parts = [part for pattern in patterns for part in pattern]
        ranks, suits, _ = map(set, zip(*parts, strict=True))
        if len(parts) > len(patterns) or (ranks | suits) & {*RANK_VARIABLES, *SUIT_VARIABLES}:
            self.refuse(start, "must list single cards: write [A-T] or [2,4,6]")
        rank, suit = (ANY if ANY in each else LISTED for each in (ranks, suits))
        return Part(rank, suit, frozenset().union(*(part.cards for part in parts)))


def _moved(part: Part, step: int) -> Part:
    place = RANK_LETTERS.find(part.rank)
    return part if place < 0 else part._replace(rank=RANK_LETTERS[place + step])


def _two_meanings(pattern: str) -> tuple[str, str] | None:
    """For ranks with a customary ending: what players often mean, and what the notation does.

    >>> _two_meanings("AAxx"), _two_meanings("AKs"), _two_meanings("Axx")
    (('AA**', 'AAyy'), ('AxKx', 'KsA'), None)
    """
    if re.fullmatch(f"(?i){_RANK}({_RANK}|x)xx", pattern):
        return re.sub("[Xx]", ANY, pattern), re.sub("[Xx]", "y", pattern)
    if not (found := re.fullmatch(f"((?i:{_RANK}){{2,4}})((?i:s|ss|ds)|o|r)", pattern)):
        return None
    ranks, ending = found[1].upper(), found[2].lower()
    if ending in "or":
        return "".join(map(add, ranks, SUIT_VARIABLES)), ranks + ending.upper()
    suited = "x".join([*ranks, ""]) if len(set(ranks)) == len(ranks) else f"{ranks}:xx"
    return suited if ending == "s" else f"{ranks}${ending}", ranks[-1] + ending + ranks[:-1]


def _as_set(is_held: npt.NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(is_held))


def _members(held: int) -> npt.NDArray[np.bool_]:
    count = every_holding().shape[1]
    return np.unpackbits(np.frombuffer(held.to_bytes(-(-count // 8)), np.uint8))[:count] > 0


def _fitting(parts: Sequence[Part]) -> int:
    """The holdings that have a card of their own for each part."""
    choices, found = [part.cards for part in parts], 0
    # A variable is tied to each other part that says anything of rank, or of suit.
    ties = [
        (one, other, side, parts[one][side] == parts[other][side])
        for one, other in combinations(range(len(parts)), 2)
        for side, variables in enumerate([RANK_VARIABLES, SUIT_VARIABLES])
        if ANY not in (both := {parts[one][side], parts[other][side]}) and both & set(variables)
    ]
    for places in permutations(range(SIZE), len(parts)):
        fits, *others = map(_holding, places, choices)
        for held in others:
            fits &= held
        for one, other, side, is_same in ties:
            fits &= _alike(places[one], places[other], side, is_same)
        found |= fits
    return found


@lru_cache(maxsize=1024)
def _holding(place: int, cards: frozenset[int]) -> int:
    return _as_set(np.isin(range(JOKER), list(cards)).take(every_holding()[place]))


@cache
def _alike(place: int, other: int, side: int, is_same: bool) -> int:
    """The holdings whose cards in two places share, or do not, their rank (side 0) or suit."""
    first, second = np.divmod(every_holding()[[place, other]], 4)[side]
    return _as_set((first == second) == is_same)
