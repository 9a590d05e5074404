"""What a range's text means: `QQ+,AK,A2s-A5s,KQo:0.5`, and the spellings of other tools."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from pokertables.cards import hand_text, problems, spellings
from pokertables.cards.card import ACE, JOKER, RANK_LETTERS, Hand, rank_letter
from pokertables.cards.deck import STANDARD
from pokertables.cards.games import HOLDEM
from pokertables.cards.holdings import HOLDINGS, classes
from pokertables.cards.problems import RANGE_HELP, TEMPLATES
from pokertables.errors import PokerError, in_callers_terms, quoted

Range = dict[Hand, float]
"""The weight of each holding, whose higher card comes first."""

BestFirst = Callable[[], Sequence[str]]
"""Gives the classes in the order that `15%` takes them. Only such a term calls it."""

MOST_CHARACTERS = 100_000

_CLASS = r"(10|[2-9tjqka])(10|[2-9tjqka])([so]?)"
_NUMBER = r"[0-9]{0,3}\.?[0-9]{1,30}"
_CLASSES = re.compile(rf"{_CLASS}(?:(\+)|-{_CLASS})?")
_WEIGHTED_GROUP = re.compile(rf"\[({_NUMBER})\]([^\[\]]*)\[/\1\]")
_TERM = re.compile(r"[^ ,;]+")


class _Class(NamedTuple):
    high: int
    low: int
    suiting: str
    """s, o, or empty for a pair or for both."""


def exact_holding(text: str, *, name_game: bool = True) -> Hand | None:
    """The hole cards that the text spells, or None if it is meant as a range.

    `name_game` is for callers that take other games, to which a wrong number of cards may point.
    """
    faces = [spellings.face_of(token) for token in spellings.tokens(text)]
    if not faces or max(faces) > JOKER or text.strip().lower() == "jk" or text.rstrip()[-1] == "+":
        return None
    if len(faces) in HOLDEM.hole_sizes:
        hand_text.check_dealt_together(STANDARD, tuple(faces))
        return tuple(sorted(faces, reverse=True))
    if len(faces) == 1:
        raise PokerError(f"{quoted(text)} is one card: give two, or {RANGE_HELP}")
    parts = re.split(r"[,;\n]", text.strip())
    if len(parts) > 1 and all(len(spellings.tokens(part)) != 1 for part in parts):
        return None
    cause = problems.hole_size(len(faces), name_game=name_game)
    raise PokerError(f"{quoted(text)} is {cause}. In a range, write holdings as in AhKh,AdKd")


def parse_range(text: str, best_first: BestFirst | None = None) -> Range:
    """Where terms overlap, the later one's weight holds.

    >>> len(parse_range("QQ+,AK")), sum(parse_range("{ JJ@50, [25]AK[/25] }").values())
    (34, 7.0)
    """
    weights: Range = {}
    for term in _split(text):
        body, mark, weight = term.partition(":" if ":" in term else "@")
        holdings = _holdings(body, best_first)
        if holdings is None:
            raise PokerError(_fault(term))
        weights |= dict.fromkeys(holdings, _weight(weight, mark, term) if mark else 1.0)
    return {hole: weight for hole, weight in weights.items() if weight}


def terms() -> dict[str, list[str]]:
    """Every term that names whole classes, in lower case with `t` for ten, and those classes.

    The terms that it leaves out are single holdings (AhKh) and top shares (15%).
    """
    ranks = ["".join(two) for two in product(RANK_LETTERS.lower(), repeat=2)]
    runs = [(one, other) for one, other in product(ranks, repeat=2) if _named(f"{one}-{other}")]
    suitings = ["", "s", "o"]
    texts = [
        *("random", "any"),
        *map("".join, product(ranks, suitings, ["", "+"])),
        *(f"{one}{a}-{other}{b}" for (one, other), a, b in product(runs, suitings, suitings)),
    ]
    return {text: names for text in texts if (names := _named(text))}


def idle_pluses(text: str) -> list[str]:
    """Connectors with a + that adds nothing, since it raises only the lower card.

    >>> idle_pluses("76s+,AK+,A2s+,22+")
    ['76s+']
    """
    pluses = re.finditer(rf"(?i)(?<!\w){_CLASS}\+", text)
    found = ((term[0], _class_of(*map(str.lower, term.groups()))) for term in pluses)
    return [term for term, ranks in found if ranks.low + 1 == ranks.high < ACE]


def _split(text: str) -> list[str]:
    """The terms, out of their braces, and each with the weight of its [50]group[/50]."""
    if len(text) > MOST_CHARACTERS:
        raise PokerError(f"a range is limited to {MOST_CHARACTERS:,} characters")
    tight = re.sub(r" ?([:@-]) ?", r"\1", " ".join(text.replace("–", "-").split()))
    if comma := re.search(r"(?<![^ ,;])[^ ,;]*[:@]0,[0-9]+(?![^ ,;}\[])", tight):
        raise PokerError(TEMPLATES["comma_weight"].format(quoted(comma[0])))
    bare = re.sub(r"\{([^{}]*)\}", r" \1 ", tight)
    spread = _WEIGHTED_GROUP.sub(
        lambda group: "".join(f" {term}@{group[1]} " for term in _TERM.findall(group[2])), bare
    )
    if not (found := _TERM.findall(spread)):
        raise PokerError(TEMPLATES["no_terms"])
    return found


def _fault(term: str) -> str:
    if term.startswith("@"):
        cure = in_callers_terms(command="write its terms", python="give the file as a Path")
        return f"{quoted(term)} is no range, and no file is read here: {cure}"
    if re.search(r"[\[\]{}]", term):
        cure = "write a range like [50]AQs[/50] or { JJ+, AKs }"
        return f"{quoted(term)} has a bracket with no partner: {cure}"
    return TEMPLATES["bad_term"].format(quoted(term))


def _weight(text: str, mark: str, term: str) -> float:
    found = re.fullmatch(rf"({_NUMBER})(%?)", text)
    weight = float(found[1]) / (100 if found[2] or mark == "@" else 1) if found else -1
    if not 0 <= weight <= 1:
        limits = TEMPLATES["bad_weight"].format(quoted(term))
        raise PokerError(f"{limits} (AK:50%, AK@50 or [50]AK[/50])")
    return weight


def _holdings(term: str, best_first: BestFirst | None) -> list[Hand] | None:
    if names := _named(term.lower()):
        members = classes()
        return [hole for name in names for hole in members[name]]
    if best_first and re.fullmatch(rf"{_NUMBER}%", term):
        return list(_top(term, best_first))
    hole = None if re.search(r"[\[\]{}]", term) else exact_holding(term, name_game=False)
    return [hole] if hole else None


def _top(share: str, best_first: BestFirst) -> Iterator[Hand]:
    """The holdings of the fewest top classes that hold this share of all."""
    wanted = Fraction(share.removesuffix("%")) / 100 * len(HOLDINGS)
    if wanted > len(HOLDINGS):
        raise PokerError(TEMPLATES["top_share"].format(quoted(share)))
    for name in best_first():
        if wanted > 0:
            yield from classes()[name]
            wanted -= len(classes()[name])


def _named(term: str) -> list[str]:
    """The classes that a term in lower case names, if it is that kind of term."""
    if term in ("random", "any"):
        return list(classes())
    if not (found := _CLASSES.fullmatch(term)):
        return []
    first = last = _class_of(*found.group(1, 2, 3))
    if found[4]:
        is_pair = first.high == first.low
        last = _Class(ACE, ACE, first.suiting) if is_pair else first._replace(low=first.high - 1)
    elif found[5]:
        last = _class_of(*found.group(5, 6, 7))
        first = first._replace(suiting=first.suiting or last.suiting)  # QJ-98s is QJs-98s.
    return [
        rank_letter(high) + rank_letter(low) + suiting
        for high, low in _span(*sorted([first, last]))
        for suiting in ([""] if high == low else first.suiting or "so")
    ]


def _class_of(one: str, other: str, suiting: str) -> _Class:
    low, high = sorted([spellings.SHORT_RANKS[one], spellings.SHORT_RANKS[other]])
    return _Class(high, low, suiting)


def _span(first: _Class, last: _Class) -> list[tuple[int, int]]:
    """The ranks from one class up to another: the kicker climbs, or both ranks do."""
    if first.suiting != last.suiting or (first.suiting and first.high == first.low):
        return []
    gap = first.high - first.low
    if last.high - last.low == gap:
        return [(low + gap, low) for low in range(first.low, last.low + 1)]
    if first.high == last.high != last.low:
        return [(first.high, low) for low in range(first.low, last.low + 1)]
    return []
