"""Whether a cell or a heading looks like cards. This only finds them; cards/ reads them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pokertables.cards import spellings
from pokertables.cards.card import BAD, JOKER

_LONGEST_CARD_CELL = 400
_WORD = "(?:[A-Za-z][a-z]{2,}|[A-Z]{3,})"
_PLAIN_WORDS = re.compile(rf"{_WORD}(?:[ _]{_WORD})*\d*")
_STREETS = {"flop": 1, "turn": 2, "river": 3}
_BOARD_WORDS = {"board", "community", "common", "shared", "runout", *_STREETS}
_HOLE_WORDS = {"hole", "holding", "pocket", "preflop"}
_OWN_WORDS = {"card", "hand", *_HOLE_WORDS}
_NUMBER_WORDS = {"id", "no", "number", "index", "seat", "pot", "bet", "stack", "label", "winner"}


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


def in_street_order(headings: Iterable[str]) -> tuple[str, ...]:
    """Board columns as they are dealt. Among them, T and R alone are the turn and the river.

    >>> in_street_order(["R", "T", "F1", "F2"]), in_street_order(["turn", "b1", "b2"])
    (('F1', 'F2', 'T', 'R'), ('b1', 'b2', 'turn'))
    """
    initials = {street[0]: order for street, order in _STREETS.items()}
    return tuple(sorted(headings, key=lambda h: street_order(h) or initials.get(h.lower(), 0)))


def names_out_of_play(heading: str) -> bool:
    return bool(re.search(r"(?i)(dead|burn|muck|discard|fold)(ed|t)?(cards?|s)?(?![a-z])", heading))


def names_a_number(heading: str) -> bool:
    return bool(_words(heading) & _NUMBER_WORDS)


def names_suit(heading: str) -> bool:
    return "suit" in _words(heading)


def stem(heading: str) -> str | None:
    """What numbered headings share: `card` for card1 and Card_2."""
    found = re.fullmatch(r"(.*?)[ _.]?\d{1,2}", heading.strip().lower())
    return found[1] if found else None


def _seat(heading: str) -> int | None:
    found = re.search(r"(?i)(?<![a-z])(?:p|player|seat)[ _]?(\d{1,9})", heading)
    return int(found[1]) if found else None


def grouped(headings: Iterable[str], *, by_player: bool = True) -> list[tuple[str, ...]]:
    """Headings that belong together: by a player's number, else by their stem.

    >>> grouped(["c1_p1", "c1_p2", "c2_p1", "b1", "b2", "pot"])
    [('c1_p1', 'c2_p1'), ('c1_p2',), ('b1', 'b2'), ('pot',)]
    """
    groups = defaultdict(list)
    for heading in headings:
        seat = _seat(heading) if by_player else None
        groups[stem(heading) or heading if seat is None else seat].append(heading)
    return list(map(tuple, groups.values()))


def in_seat_order(seats: Sequence[tuple[str, ...]]) -> tuple[tuple[str, ...], ...]:
    """By the numbers in their headings, if all have one, so that Share1 is player1's."""
    if any(_seat(names[0]) is None for names in seats):
        return tuple(seats)
    return tuple(sorted(seats, key=lambda names: _seat(names[0]) or 0))
