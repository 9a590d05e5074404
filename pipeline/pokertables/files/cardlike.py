"""Whether a cell or a heading looks like cards. This only finds them; cards/ reads them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pokertables.cards import spellings
from pokertables.cards.faces import BAD, JOKER

_LONGEST_CARD_CELL = 400
_WORD = "(?:[A-Za-z][a-z]{2,}|[A-Z]{3,})"
_PLAIN_WORDS = re.compile(rf"{_WORD}(?:[ _]{_WORD})*\d*")
_STREETS = {"flop": 1, "turn": 2, "river": 3}
_BOARD_WORDS = {"board", "community", "common", "runout", *_STREETS}
_HOLE_WORDS = {"hole", "holding", "pocket", "preflop"}
_OWN_WORDS = {"card", "hand", *_HOLE_WORDS}


class Look(NamedTuple):
    cards: int
    others: int
    """Tokens that are neither cards nor words for a missing one."""
    is_class: bool
    integers: tuple[int, ...]

    @property
    def is_empty(self) -> bool:
        return not self.cards and not self.others

    @property
    def is_clean(self) -> bool:
        return self.cards > 0 and not self.others

    @property
    def is_cards(self) -> bool:
        """Cards, perhaps with a slip: those must be reported, not passed over."""
        return self.is_clean or self.cards >= 3 * self.others > 0


@lru_cache(maxsize=2**16)
def look(cell: str | None) -> Look:
    text = (cell or "").strip()
    if len(text) > _LONGEST_CARD_CELL:
        return Look(0, 1, False, ())
    faces = list(map(spellings.face_of, spellings.tokens(text)))
    is_chance = BAD in faces and _PLAIN_WORDS.fullmatch(text)  # stack_hero begins St Ac Kh.
    return Look(
        cards=0 if is_chance else sum(face <= JOKER for face in faces),
        others=faces.count(BAD),
        # 22 is more likely a number, and A2 or at a heading.
        is_class=bool(re.match(spellings.CLASS, text))
        and not (text[-1].isdigit() or text.islower()),
        integers=tuple(spellings.integers(text) or ()),
    )


def is_near_miss(cell: str) -> bool:
    """Like one card with a wrong rank or suit: 1h, Kx."""
    return bool(re.fullmatch(r"(?i)\d\d?[cdhs♣♦♥♠]|(?:10|[2-9tjqka])(?![cdhs])[a-z]", cell.strip()))


def _words(heading: str) -> set[str]:
    """
    >>> sorted(_words("boardFlop_2")), sorted(_words("holecards"))
    (['board', 'flop'], ['hole'])
    """
    words = re.findall(
        r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", re.sub("(?i)pre.?flop", " preflop ", heading)
    )
    return {re.sub(r"(?<=.)cards?$|s$", "", word.lower()) for word in words}


def names_board(heading: str) -> bool:
    return bool(_words(heading) & {*_BOARD_WORDS, "table"})


def names_hole(heading: str) -> bool:
    return bool(_words(heading) & _HOLE_WORDS)


def names_cards(heading: str) -> bool:
    return bool(_words(heading) & (_BOARD_WORDS | _OWN_WORDS))


def names_only_cards(heading: str) -> bool:
    """`hole_cards` or `river`, but not `hand_id` or `river_bet`."""
    return names_cards(heading) and _words(heading) <= _BOARD_WORDS | _OWN_WORDS


def street_order(heading: str) -> int:
    return min((_STREETS[word] for word in _words(heading) & _STREETS.keys()), default=0)


def stem(heading: str) -> str | None:
    """What numbered headings share: `card` for card1 and Card_2."""
    found = re.fullmatch(r"(.*?)[ _.]?\d{1,2}", heading.strip().lower())
    return found[1] if found else None


def grouped(headings: Iterable[str]) -> list[tuple[str, ...]]:
    """Headings that belong together: by a player's number, else by their stem.

    >>> grouped(["c1_p1", "c1_p2", "c2_p1", "b1", "b2", "pot"])
    [('c1_p1', 'c2_p1'), ('c1_p2',), ('b1', 'b2'), ('pot',)]
    """
    groups = defaultdict(list)
    for heading in headings:
        seat = re.search(r"(?i)(?<![a-z])(?:p|player|seat)[ _]?(\d+)", heading)
        groups[seat[1] if seat else stem(heading) or heading].append(heading)
    return list(map(tuple, groups.values()))
