"""Ranges as text, read and written: `QQ+,AK,A2s-A5s,KQo:0.5`, and the spellings of other tools.

The macro `range_holdings` takes the same steps, from `PATTERNS` and the table of `terms`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
import polars as pl

from pokertables.cards import hand_text, problems, spellings
from pokertables.cards.card import ACE, JOKER, RANK_LETTERS, Hand, rank_letter, spell
from pokertables.cards.deck import STANDARD
from pokertables.cards.holdings import GRID, HOLDINGS, classes
from pokertables.cards.problems import RANGE_HELP, TEMPLATES
from pokertables.errors import PokerError, in_callers_terms, quoted

Range = dict[Hand, float]
"""The weight of each holding, whose higher card comes first."""

BestFirst = Callable[[], Sequence[str]]
"""Gives the classes in the order that `15%` takes them. Only such a term calls it."""

MOST_CHARACTERS = 100_000
ANY_CARDS = ("random", "any")

_SPACES = r"\t\n\v\f\r " + "\u00a0\u2000-\u200b\u202f\u3000\ufeff"
_RANK = "(10|[2-9tjqka])"
_CLASS = rf"{_RANK}{_RANK}([so]?)"
_DASH = f"[{_SPACES}]*[-–][{_SPACES}]*"
_RUN = rf"{_CLASS}(?:(\+)|{_DASH}{_CLASS})?"
_ANY_KICKER = rf"{_RANK}x([so]?)"
_SUITED = rf"\({_RANK}(x|{_RANK})\)"
NUMBER = r"([0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
_SHARE = f"{NUMBER}%(?:{_DASH}{NUMBER}%)?"

PATTERNS = {
    "spaces": f"[{_SPACES}]+",
    "quotes": r"""\[ ?["']|["'] ?\]|["']""",  # Without them, JSON is a range.
    "joint": " ?([:@-]) ?",
    "braces": r"\{([^{}]*)\}",
    "group": rf"\[{NUMBER}\]([^\[\]]*)\[/{NUMBER}\]",
    "term": "[^ ,;]+",
    "body": "^[^:@]*",
    "bracket": r"[\[\]{}]",
    "decimal_comma": r"(?:^|[ ,;])([^ ,;]*[:@]0,[0-9]+)(?:$|[ ,;\[])",
    "fraction": rf"^:({NUMBER}(?:[eE]-[0-9]+)?)$",
    "percent": rf"^(?:[:@]{NUMBER}%|@{NUMBER})$",
    "any_card": r"^\?\?|\?\?$",
    "share": f"^{_SHARE}$",
}
"""For Python and DuckDB alike."""

# The same grammar as one pattern, so that a whole column can be asked at once.
_SUIT = f"[{''.join(spellings.SHORT_SUITS)}][\ufe0e\ufe0f]?"
CARD = f"(?:{_RANK}{_SUIT}|{_SUIT}{_RANK})"
_HOLDINGS = rf"{CARD}{CARD}|{CARD}\?\?|\?\?{CARD}"
_BODY = "|".join([*ANY_CARDS, _RUN, _ANY_KICKER, _SUITED, _SHARE, _HOLDINGS])
_PADDING = f"[{_SPACES}\"']"
_TERM = f"(?:{_BODY})(?:{_PADDING}*[:@]{_PADDING}*{NUMBER}(?:e-[0-9]+|%)?)?"
_GAP = rf"(?:{_PADDING}|[,;{{}}]|\[/?{NUMBER}\])"
_ONLY_TERMS = rf"(?i)^\[?{_GAP}*{_TERM}(?:{_GAP}+{_TERM})*{_GAP}*\]?$"
_EDGE = f"[{spellings.SEPARATORS}]*"
_ONE_HAND = f"(?i)^{_EDGE}{CARD}{CARD}(?:[{_SPACES}]+{CARD}{CARD}){{0,2}}{_EDGE}$"

# The lines of the grid along which one term can run: the pairs, then each high card's kickers.
_LINES = [
    [row[n] for n, row in enumerate(GRID)],
    *(row[n + 1 :] for n, row in enumerate(GRID)),
    *([row[n] for row in GRID[n + 1 :]] for n in range(len(GRID))),
]


class _Class(NamedTuple):
    high: int
    low: int
    suiting: str
    """s, o, or empty for a pair or for both."""


class _Term(NamedTuple):
    written: str
    body: str
    """What comes before the weight."""
    holdings: list[Hand]
    weight: float


def is_range(text: str) -> bool:
    """Whether a file's cell is written as a range, which `parse_range` reads or refuses by name.

    Two to six bare cards are a hand, since they may be Omaha's. A number or a word that is also
    a term (22, 15%, at) is a range.

    >>> [is_range(text) for text in ("QQ+, AK:0.5", "AsKs,AdKd", "AsKs AdKd", "AA won")]
    [True, True, False, False]
    """
    return bool(re.match(_ONLY_TERMS, text)) and not re.match(_ONE_HAND, text)


def are_ranges(texts: pl.Series) -> pl.Series:
    """`is_range` for each cell. A null is not."""
    return (texts.str.contains(_ONLY_TERMS) & ~texts.str.contains(_ONE_HAND)).fill_null(False)


def exact_holding(text: str, *, name_game: bool = True) -> Hand | None:
    """The hole cards that a player's text spells, or None if it is meant as a range.

    `name_game` is for callers that take other games, to which a wrong number of cards may point.
    """
    if hole := _two_cards(text):
        return hole
    if not (faces := _cards(text)) or any(len(_cards(term)) == 2 for term in _split(text)):
        return None
    if len(faces) == 1:
        raise PokerError(f"{quoted(text)} is one card: give two, or {RANGE_HELP}")
    cause = problems.hole_size(len(faces), name_game=name_game)
    raise PokerError(f"{quoted(text)} is {cause}. In a range, write holdings as in AhKh,AdKd")


def parse_range(text: str, best_first: BestFirst | None = None) -> Range:
    """Where terms overlap, the later one's weight holds.

    >>> len(parse_range("QQ+,AK")), sum(parse_range("{ JJ@50, [25]AK[/25] }").values())
    (34, 7.0)
    """
    if hole := _two_cards(text):
        return {hole: 1.0}
    written = [_read_term(term, best_first) for term in _split(text)]
    _refuse_unclear_weights(written)
    weights: Range = {}
    for term in written:
        weights |= dict.fromkeys(term.holdings, term.weight)
    _refuse_unclear_pluses(written, weights)
    return {hole: weight for hole, weight in weights.items() if weight}


def write_range(weights: Range) -> str:
    """A short text for exactly this range.

    >>> write_range(parse_range("KK,AA,QQ,A5s,A4s,A3s,KQo:33.3%,7h6h"))
    'QQ+, A5s-A3s, 7h6h, KQo:0.333'
    """
    return ", ".join(
        term if weight == 1 else f"{term}:{np.format_float_positional(weight)}"
        for line in _LINES
        for term, weight in _terms_along(line, weights)
        if weight
    )


def terms() -> dict[str, list[str]]:
    """Every term that names whole classes, in lower case with `t` for ten, and those classes.

    The terms that it leaves out name suits (AhKh, As??) or are shares (15%).
    """
    ranks = ["".join(two) for two in product(RANK_LETTERS.lower(), RANK_LETTERS.lower() + "x")]
    runs = [(one, other) for one, other in product(ranks, repeat=2) if _named(f"{one}-{other}")]
    suitings = ["", "s", "o"]
    texts = [
        *ANY_CARDS,
        *(f"({two})" for two in ranks),
        *map("".join, product(ranks, suitings, ["", "+"])),
        *(f"{one}{a}-{other}{b}" for (one, other), a, b in product(runs, suitings, suitings)),
    ]
    return {text: names for text in texts if (names := _named(text))}


def other_reading(term: str) -> str | None:
    """The run that some tools mean by a + after connectors, whose lower card cannot climb.

    >>> other_reading("76s+"), other_reading("J9s+"), other_reading("AK+")
    ('76s-AKs', None, None)
    """
    if found := re.fullmatch(rf"{_CLASS}\+", term.lower()):
        high, low, suiting = _class_of(*found.groups())
        if low + 1 == high < ACE:
            return f"{rank_letter(high)}{rank_letter(low)}{suiting}-AK{suiting}"
    return None


def _refuse_unclear_weights(written: list[_Term]) -> None:
    """AA@0.5 is a half to some tools, so it is a percentage only beside one such as KK@50."""
    bare = [term for term in written if "@" in term.written and not term.written.endswith("%")]
    if all(term.weight <= 0.01 for term in bare):
        for term in bare:
            if 0 < term.weight < 0.01:
                cure = term.written.replace("@", ":")
                raise PokerError(TEMPLATES["unclear_weight"].format(quoted(term.written), cure))


def _refuse_unclear_pluses(written: list[_Term], weights: Range) -> None:
    """Read the range as other tools would, and name the first term that then changes it."""
    runs = [other_reading(term.body) for term in written]
    settled_by: dict[Hand, int] = {}
    for place, (term, run) in enumerate(zip(written, runs, strict=True) if any(runs) else ()):
        settled_by |= dict.fromkeys(_members(_named(run.lower())) if run else term.holdings, place)
    changed = [at for hole, at in settled_by.items() if written[at].weight != weights.get(hole, 0)]
    if changed:
        term, run = written[min(changed)], runs[min(changed)]
        raise PokerError(TEMPLATES["unclear_plus"].format(quoted(term.body), term.body[:-1], run))


def _split(text: str) -> list[str]:
    """The terms, out of their braces, and each with the weight of its [50]group[/50]."""
    text = re.sub(PATTERNS["spaces"], " ", text.replace("–", "-"))
    text = re.sub(PATTERNS["quotes"], "", text)
    text = re.sub(PATTERNS["joint"], r"\1", text)
    text = re.sub(PATTERNS["braces"], r" \1 ", text)
    if comma := re.search(PATTERNS["decimal_comma"], text):
        raise PokerError(TEMPLATES["comma_weight"].format(quoted(comma[1])))
    found = []
    text = re.sub(PATTERNS["group"], r" \g<0> ", text)
    for piece in re.finditer(f"{PATTERNS['group']}|{PATTERNS['term']}", text):
        opening, within, closing = piece.groups()
        if opening and opening == closing:
            found += [f"{term}:{opening}%" for term in re.findall(PATTERNS["term"], within)]
        else:
            found.append(piece[0])
    if not found:
        raise PokerError(TEMPLATES["no_terms"])
    return found


def _read_term(written: str, best_first: BestFirst | None) -> _Term:
    if written.startswith("@"):
        cure = in_callers_terms(command="write its terms", python="give the file as a Path")
        raise PokerError(f"{quoted(written)} is no range, and no file is read here: {cure}")
    if re.search(PATTERNS["bracket"], written):
        raise PokerError(TEMPLATES["lone_bracket"].format(quoted(written)))
    body = re.findall(PATTERNS["body"], written)[0]
    if (holdings := _holdings(body, best_first)) is None:
        is_omahas = re.search(r"(?i)\$|\*\*|[2-9TJQKA]{4}", body)
        advice = ". For an Omaha range, set the game to omaha" if is_omahas else ""
        raise PokerError(TEMPLATES["bad_term"].format(quoted(written)) + advice)
    if (weight := _weight(written.removeprefix(body))) is None or weight > 1:
        raise PokerError(TEMPLATES["bad_weight"].format(quoted(written)))
    return _Term(written, body, holdings, weight)


def _weight(ending: str) -> float | None:
    if found := re.match(PATTERNS["fraction"], ending):
        return float(found[1])
    if found := re.match(PATTERNS["percent"], ending):
        return float(f"{found[1] or found[2]}e-2")  # 33.3 / 100 is not quite 0.333.
    return None if ending else 1.0


def _holdings(body: str, best_first: BestFirst | None) -> list[Hand] | None:
    if names := _named(body.lower()):
        return _members(names)
    if best_first and (shares := re.match(PATTERNS["share"], body)):
        low, high = sorted(map(float, shares.groups("0")))
        if high > 100:
            raise PokerError(TEMPLATES["top_share"].format(quoted(body)))
        return _members(list(_between(low, high, best_first())))
    if hole := _two_cards(body):
        return [hole]
    known = re.sub(PATTERNS["any_card"], "", body, count=1)
    if known != body and len(faces := _cards(known)) == 1:
        return [hole for hole in HOLDINGS if faces[0] in hole]
    return None


def _cards(text: str) -> list[int]:
    """The cards of a text that is nothing else. JK is a class, and AhKh+ no holding."""
    faces = []
    for token in re.finditer(spellings.TOKEN, text):
        if (face := spellings.face_of(token[0])) > JOKER:
            return []
        faces.append(face)
    return [] if set(faces) == {JOKER} or text.rstrip().endswith("+") else faces


def _two_cards(text: str) -> Hand | None:
    if len(text) > MOST_CHARACTERS:
        raise PokerError(TEMPLATES["long_range"].format(MOST_CHARACTERS))
    if len(faces := _cards(text)) != 2:
        return None
    hand_text.check_dealt_together(STANDARD, tuple(faces))
    return max(faces), min(faces)


def _members(names: list[str]) -> list[Hand]:
    return [hole for name in names for hole in classes()[name]]


def _between(low: float, high: float, best_first: Sequence[str]) -> Iterator[str]:
    """The fewest top classes that hold `high` percent of all holdings, less those for `low`."""
    above = 0
    for name in best_first:
        if low <= 100 * above / len(HOLDINGS) < high:
            yield name
        above += len(classes()[name])


def _named(term: str) -> list[str]:
    """The classes that a term in lower case names, if it is that kind of term."""
    if term in ANY_CARDS:
        return list(classes())
    if re.fullmatch(_SUITED, term):
        return _named(f"{term[1:-1]}s")
    if found := re.fullmatch(_ANY_KICKER, term):
        rank, suiting = found.groups()
        return [name for kicker in RANK_LETTERS.lower() for name in _named(rank + kicker + suiting)]
    if not (found := re.fullmatch(_RUN, term)):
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


def _terms_along(line: Sequence[str], weights: Range) -> Iterator[tuple[str, float]]:
    def common_weight(name: str) -> float | None:
        found = {weights.get(hole, 0) for hole in classes()[name]}
        return found.pop() if len(found) == 1 else None

    for weight, run in groupby(line, common_weight):
        first, *rest = names = list(run)
        if weight is None:
            yield from ((spell(hole, ""), weights.get(hole, 0)) for hole in _members(names))
        elif not rest:
            yield first, weight
        else:
            yield f"{rest[-1]}+" if first == line[0] else f"{first}-{rest[-1]}", weight
