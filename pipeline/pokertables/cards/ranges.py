"""Hole cards, their 169 classes, and ranges such as `QQ+,AK,A2s-A5s,KQo:0.5`."""

import re
from functools import cache
from itertools import combinations
from typing import NamedTuple

from pokertables.cards import problems, spellings, typed
from pokertables.cards.card import ACE, JOKER, Hand, rank_letter, rank_of
from pokertables.cards.deck import STANDARD
from pokertables.errors import PokerError, quoted

Range = dict[Hand, float]
"""The weight of each holding, whose higher card comes first."""

HOLDINGS: list[Hand] = [(high, low) for low, high in combinations(range(JOKER), 2)]

_CLASS = r"(10|[2-9tjqka])(10|[2-9tjqka])([so]?)"
_HELP = "write a range like QQ+,AK,A2s-A5s,KQo:0.5,AhTh or random"


class _Class(NamedTuple):
    high: int
    low: int
    suiting: str
    """s, o, or empty for a pair or for both."""


def class_name(hole: Hand) -> str:
    """
    >>> class_name(typed.parse("Kh Ah")), class_name(typed.parse("7c 7d"))
    ('AKs', '77')
    """
    high, low = max(hole), min(hole)
    suiting = "" if rank_of(high) == rank_of(low) else "s" if high % 4 == low % 4 else "o"
    return rank_letter(rank_of(high)) + rank_letter(rank_of(low)) + suiting


@cache
def classes() -> dict[str, list[Hand]]:
    members: dict[str, list[Hand]] = {}
    for hole in HOLDINGS:
        members.setdefault(class_name(hole), []).append(hole)
    return members


def exact_holding(text: str) -> Hand | None:
    """The two cards that the text spells, or None if it is meant as a range."""
    faces = [spellings.face_of(token) for token in spellings.tokens(text)]
    if (
        not faces
        or max(faces) > JOKER
        or text.strip().lower() == "jk"
        or text.rstrip().endswith("+")
    ):
        return None
    if (
        len(faces) > 2
        and "," in text
        and all(len(spellings.tokens(t)) != 1 for t in text.split(","))
    ):
        return None
    if len(faces) != 2:
        cause = problems.hole_size(len(faces)) if faces[1:] else f"one card: give two, or {_HELP}"
        cure = ". In a range, write holdings as in AhKh,AdKd" * (len(faces) > 2)
        raise PokerError(f"{quoted(text)} is {cause}{cure}")
    typed.check_dealt_together(STANDARD, tuple(faces))
    return max(faces), min(faces)


def parse_range(text: str) -> Range:
    """Where terms overlap, the later one's weight holds.

    >>> len(parse_range("QQ+,AK")), len(parse_range("A2s-A5s"))
    (34, 16)
    """
    tight = re.sub(r"\s*([:–-])\s*", r"\1", text).replace("–", "-")
    if comma := re.search(r"[^\s,;]*:0,[0-9]+(?![^\s,;])", tight):
        raise PokerError(f"{quoted(comma[0])}: write a weight in a range with a point, as in 0.25")
    if not (terms := re.findall(r"[^\s,;]+", tight)):
        raise PokerError(f"a player has no cards: give two, or {_HELP}")
    weights: Range = {}
    for term in terms:
        body, has_weight, weight = term.partition(":")
        holdings = _holdings(body)
        if holdings is None:
            raise PokerError(f"{quoted(term)} is not two cards or part of a range: {_HELP}")
        weights |= dict.fromkeys(holdings, _weight(weight, term) if has_weight else 1.0)
    return {hole: weight for hole, weight in weights.items() if weight}


def idle_pluses(text: str) -> list[str]:
    """Connectors with a + that adds nothing, since it raises only the lower card.

    >>> idle_pluses("76s+,AK+,A2s+,22+")
    ['76s+']
    """
    terms = re.finditer(rf"(?i)(?<![^\s,;]){_CLASS}\+", text)
    found = ((term[0], _class_of(*map(str.lower, term.groups()))) for term in terms)
    return [term for term, ranks in found if ranks.low + 1 == ranks.high < ACE]


def _weight(text: str, term: str) -> float:
    found = re.fullmatch(r"([0-9]{0,3}\.?[0-9]{1,30})(%?)", text)
    weight = float(found[1]) / (100 if found[2] else 1) if found else -1
    if not 0 <= weight <= 1:
        raise PokerError(
            f"{quoted(term)}: a weight in a range runs from 0 to 1, or from 0% to 100%"
        )
    return weight


def _holdings(term: str) -> list[Hand] | None:
    if term.lower() in ("random", "any"):
        return HOLDINGS
    if not (found := re.fullmatch(rf"{_CLASS}(?:(\+)|-{_CLASS})?", term.lower())):
        hole = exact_holding(term)
        return [hole] if hole else None
    first = _class_of(*found.group(1, 2, 3))
    last = _class_of(*found.group(5, 6, 7)) if found[5] else first
    if found[4]:
        is_pair = first.high == first.low
        last = first._replace(high=ACE, low=ACE) if is_pair else first._replace(low=first.high - 1)
    if (span := _span(*sorted([first, last]))) is None:
        return None
    return [
        hole
        for high, low in span
        for suiting in ([""] if high == low else first.suiting or "so")
        for hole in classes()[rank_letter(high) + rank_letter(low) + suiting]
    ]


def _class_of(one: str, other: str, suiting: str) -> _Class:
    low, high = sorted(spellings.SHORT_RANKS[rank] for rank in (one, other))
    return _Class(high, low, suiting)


def _span(first: _Class, last: _Class) -> list[tuple[int, int]] | None:
    """The ranks from one class up to another: the kicker climbs, or both ranks do."""
    if first.suiting != last.suiting or (first.suiting and first.high == first.low):
        return None
    gap = first.high - first.low
    if last.high - last.low == gap:
        return [(low + gap, low) for low in range(first.low, last.low + 1)]
    if first.high == last.high != last.low:
        return [(first.high, low) for low in range(first.low, last.low + 1)]
    return None
