"""What a column's heading says of its cards."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

_STREETS = {"flop": 1, "turn": 2, "river": 3}
_BOARD = {"board", "community", "common", "shared", "runout", *_STREETS}
_HOLE = {"hole", "holding", "pocket", "preflop"}
_CARDS = {"card", "hand", *_HOLE, *_BOARD}
_PLAYER = {"player", "p", "hero", "villain", "opponent", "range", "oop", "ip"}
_LABELS = {
    *("name", "initial", "player", "user", "who", "by", "dealer", "winner", "class", "type"),
    *("position", "pos", "seat", "table", "venue", "room", "time", "duration", "day", "weekday"),
}
_NUMBERS = {"id", "no", "number", "index", "seat", "pot", "bet", "stack", "label", "winner"}

Group = tuple[str, ...]
"""Columns that belong together."""


@lru_cache(maxsize=2**10)
def words(heading: str) -> frozenset[str]:
    """In the singular, but Rivers is a name.

    >>> sorted(words("boardFlop_2")), sorted(words("holecards")), sorted(words("Rivers"))
    (['board', 'flop'], ['hole'], ['rivers'])
    """
    found = re.findall(
        r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", re.sub("(?i)pre.?flop", " preflop ", heading)
    )
    return frozenset(re.sub(r"(?<=.)cards?$|(?<!river)(?<!s)s$", "", w.lower()) for w in found)


def names_board(heading: str) -> bool:
    """`final_board` or `table_cards`, but not `table_name`."""
    return bool(words(heading) & _BOARD) or words(heading) - {"card", "on", "the"} == {"table"}


def names_hole(heading: str) -> bool:
    return bool(words(heading) & _HOLE)


def names_cards(heading: str) -> bool:
    return bool(words(heading) & _CARDS)


def names_only_cards(heading: str) -> bool:
    """`hole_cards` or `river`, but not `hand_id` or `river_bet`."""
    return names_cards(heading) and words(heading) <= _CARDS


def names_only_a_player(heading: str) -> bool:
    return bool(words(heading)) and words(heading) <= _PLAYER


def names_a_label(heading: str) -> bool:
    """Who, where or when: JD, HJ, 7c and 2s are not cards there."""
    return bool(words(heading) & _LABELS) and not words(heading) & {"card", "c", *_HOLE, *_BOARD}


def names_a_number(heading: str) -> bool:
    return bool(words(heading) & _NUMBERS)


def names_out_of_play(heading: str) -> bool:
    return bool(re.search(r"(?i)(dead|burn|muck|discard|fold)(ed|t)?(cards?|s)?(?![a-z])", heading))


def street_order(heading: str) -> int:
    return min((_STREETS[word] for word in words(heading) & _STREETS.keys()), default=0)


def in_street_order(headings: Iterable[str]) -> Group:
    """Board columns as they are dealt. Among them, T and R alone are the turn and the river.

    >>> in_street_order(["R", "T", "F1", "F2"]), in_street_order(["turn", "b1", "b2"])
    (('F1', 'F2', 'T', 'R'), ('b1', 'b2', 'turn'))
    """
    initials = {street[0]: order for street, order in _STREETS.items()}
    return tuple(sorted(headings, key=lambda h: street_order(h) or initials.get(h.lower(), 0)))


def is_made_up(heading: str) -> bool:
    """What a column is called in a file with no header."""
    return bool(re.fullmatch(r"column\d+", heading))


def stem(heading: str) -> str:
    """The heading without the card's number: the one after `card`, or else the last.

    >>> stem("Card_2"), stem("card1_hand2"), stem("hand2_1"), stem("pot")
    ('card#', 'card#_hand2', 'hand2#', 'pot')
    """
    text, number = heading.strip().lower(), r"[ _.]?(?<!\d)\d{1,2}(?!\d)"
    after_card, count = re.subn(rf"(card|(?<![a-z])c){number}", r"\1#", text, count=1)
    return after_card if count else re.sub(rf"{number}(?=\D*$)", "#", text)


def seat(heading: str) -> int | None:
    found = re.search(r"(?i)(?<![a-z])(?:p|players?|seats?)[ _\[]?(\d{1,9})", heading)
    return int(found[1]) if found else None


def grouped(headings: Iterable[str], *, by_player: bool = True) -> list[Group]:
    """By a player's number, else by their stem.

    >>> grouped(["c1_p1", "c1_p2", "c2_p1", "b1", "b2", "pot"])
    [('c1_p1', 'c2_p1'), ('c1_p2',), ('b1', 'b2'), ('pot',)]
    """
    groups = defaultdict(list)
    for heading in headings:
        number = seat(heading) if by_player else None
        groups[stem(heading) if number is None else number].append(heading)
    return list(map(tuple, groups.values()))
