"""Tell from a cell or a heading whether it is about cards. Reading them is left to cards/."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from pokertables.cards import ranges, spellings
from pokertables.cards.card import BAD, JOKER
from pokertables.cards.games import HAND_SIZE
from pokertables.cards.spellings import RANK_FIRST, SUIT_FIRST

Group = tuple[str, ...]
"""Columns that belong together."""

CARD = f"(?i:{RANK_FIRST}|{SUIT_FIRST})"
_GAP = f"[{spellings.SEPARATORS}]*"
TWO_CARDS = (
    rf"(?:(?:(?i:{RANK_FIRST})|[🂡-🃞])(?:{_GAP}(?:(?i:{RANK_FIRST})|[🂡-🃞]))+"
    rf"|[CDHS♣♦♥♠](?:10|[2-9TJQKA])(?:{_GAP}[CDHS♣♦♥♠](?:10|[2-9TJQKA]))+)(?:\W|$)"
)
"""Two or more cards, spelt alike. With the suit first, only capitals: `cats` is a word."""

_LONGEST_CARD_CELL = 400
_WORD = "(?:[A-Za-z][a-z]{2,}|[A-Z]{3,})"

_STREETS = {"flop": 1, "turn": 2, "river": 3}
_OTHER_WORDS = {"preflop": "pre.?flop", "turn": "(4|four)th.?street", "river": "(5|fif)th.?street"}
_BOARD = {"board", "community", "common", "shared", "runout", *_STREETS}
_HOLE = {"hole", "holding", "pocket", "preflop"}
_CARDS = {"card", "hand", *_HOLE, *_BOARD}
_PLAYERS = {"player", "p", "hero", "villain", "opponent", "range", "oop", "ip"}
_LABELS = {
    *("name", "initial", "player", "user", "who", "by", "winner", "class", "type"),
    *("position", "pos", "seat", "table", "venue", "room", "time", "duration", "day", "weekday"),
    "date",
}
_NUMBERS = {"id", "no", "number", "index", "pot", "bet", "stack", "label", "weight"}


class Contents(NamedTuple):
    """What one cell seems to hold."""

    text: str
    faces: tuple[int, ...] = ()
    others: int = 1
    """Tokens that are neither cards nor words for a missing one."""
    integers: tuple[int, ...] = ()
    may_be_range: bool = False

    @property
    def is_empty(self) -> bool:
        return not self.faces and not self.others

    @property
    def is_cards(self) -> bool:
        """Whether it is cards, perhaps with a slip, which must be reported and not passed over."""
        return bool(self.faces) and len(self.faces) >= 3 * self.others

    @property
    def is_range(self) -> bool:
        """Whether it is surely a range: 22 and 15% may be numbers, and A2 or at, headings."""
        telling = r"[2-9TJQKA][TJQKA]|[TJQKA]x|[socdh+]"
        return self.may_be_range and bool(re.search(telling, self.text))


@lru_cache(maxsize=2**14)
def contents(cell: str | None) -> Contents:
    """Look into a cell.

    >>> contents("[Ah, Kh, fold]").is_cards, contents("stack_hero").is_cards
    (True, False)
    """
    text = (cell or "").strip()
    may_be_range = len(text) <= ranges.MOST_CHARACTERS and ranges.is_range(text)
    if len(text) > _LONGEST_CARD_CELL:
        return Contents(text, may_be_range=may_be_range)
    faces = list(map(spellings.face_of, spellings.tokens(text)))
    is_words = BAD in faces and re.fullmatch(rf"{_WORD}(?:[ _]{_WORD})*\d*", text)
    return Contents(
        text,
        faces=() if is_words else tuple(face for face in faces if face <= JOKER),
        others=faces.count(BAD),
        integers=tuple(spellings.integers(text) or ()),
        may_be_range=may_be_range,
    )


@lru_cache(maxsize=2**10)
def words(heading: str) -> frozenset[str]:
    """A heading's words, in the singular. Rivers stays, as a name, and 4th street is the turn.

    >>> sorted(words("boardFlop_2")), sorted(words("holecards")), sorted(words("Rivers"))
    (['board', 'flop'], ['hole'], ['rivers'])
    """
    for word, pattern in _OTHER_WORDS.items():
        heading = re.sub(f"(?i){pattern}", f" {word} ", heading)
    found = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", heading)
    return frozenset(
        re.sub(r"(?<=.)cards?$|(?<=...)(?<!river)(?<!s)s$", "", w.lower()) for w in found
    )


def is_street(heading: str) -> bool:
    """Whether it names only the board's cards: `board` or `flop_card2`, but not `river_bet`."""
    return bool(words(heading) & _BOARD) and words(heading) <= {"card", "final", "table", *_BOARD}


def mentions_board(heading: str) -> bool:
    """Whether it speaks of the board: `hero_board` or `table_cards`, but not `table_name`."""
    return bool(words(heading) & _BOARD) or words(heading) - {"card", "on", "the"} == {"table"}


def _mentioning(wanted: set[str]) -> Callable[[str], bool]:
    return lambda heading: bool(words(heading) & wanted)


def _naming_only(wanted: set[str]) -> Callable[[str], bool]:
    return lambda heading: bool(words(heading)) and words(heading) <= wanted


names_only_cards = _naming_only(_CARDS)  # As `hole_cards` or `river` does, but not `hand_id`.
names_a_player = _naming_only(_PLAYERS)
mentions_hole, mentions_cards = _mentioning(_HOLE), _mentioning(_CARDS)
mentions_a_street = _mentioning(_BOARD - {"common", "shared"})
names_a_note = _mentioning({"note", "comment", "remark", "memo", "stake"})  # 5c/10c are cents.
names_a_result = _mentioning({"winner", "winning", "won", "loser", "losing", "best", "shown"})


def names_a_label(heading: str) -> bool:
    """Whether it says who, where, when or how much, so that JD, 7c and 22 are no cards there."""
    found = words(heading)
    if "card" in found or (found <= {"player", "seat", "table"} and "#" in stem(heading)):
        return False
    return bool(found & _NUMBERS or (found & _LABELS and not found & {"c", *_HOLE, *_BOARD}))


def names_out_of_play(heading: str) -> bool:
    return bool(re.search(r"(?i)(dead|burn|muck|discard|fold)(ed|t)?(cards?|s)?(?![a-z])", heading))


def is_made_up(heading: str) -> bool:
    """Whether we made the name up, for a file with no header."""
    return bool(re.fullmatch(r"column\d+", heading))


def street_of(heading: str) -> int:
    """The street that it names, 1 to 3, or else 0. T and R alone are the turn and the river."""
    named = words({"t": "turn", "r": "river"}.get(heading.lower(), heading)) & _STREETS.keys()
    return min((_STREETS[word] for word in named), default=0)


def seat(heading: str) -> int | None:
    found = re.search(r"(?i)(?<![a-z])(?:p|players?|seats?)[ _\[]?(\d{1,9})", heading)
    return int(found[1]) if found else None


def uci_columns(names: Iterable[str]) -> list[str]:
    """The columns S1,C1,S2,C2… of the UCI data set, if the header has them."""
    spelt = {name.strip().upper(): name for name in names}
    pairs = [(f"S{n}", f"C{n}") for n in range(1, 11) if {f"S{n}", f"C{n}"} <= spelt.keys()]
    return [spelt[name] for pair in pairs for name in pair] if len(pairs) >= HAND_SIZE else []


def stem(heading: str) -> str:
    """The heading without the card's number: the one after `card`, or else the last.

    >>> stem("Card_2"), stem("card1_hand2"), stem("hand2_1"), stem("pot")
    ('card#', 'card#_hand2', 'hand2#', 'pot')
    """
    text, number = heading.strip().lower(), r"[ _.]?(?<!\d)\d{1,2}(?!\d)"
    after_card, count = re.subn(rf"(card|(?<![a-z])c){number}", r"\1#", text, count=1)
    return after_card if count else re.sub(rf"{number}(?=\D*$)", "#", text)


def grouped(headings: Iterable[str], *, by_player: bool = True) -> list[Group]:
    """Group the headings that belong together: by a player's number, or else by their stem.

    >>> grouped(["c1_p1", "c1_p2", "c2_p1", "b1", "b2", "pot"])
    [('c1_p1', 'c2_p1'), ('c1_p2',), ('b1', 'b2'), ('pot',)]
    """
    groups = defaultdict(list)
    for heading in headings:
        number = seat(heading) if by_player else None
        groups[stem(heading) if number is None else number].append(heading)
    return list(map(tuple, groups.values()))


def in_number_order(headings: list[str]) -> list[str]:
    """Sort numbered siblings among themselves, and leave the other headings in place.

    >>> in_number_order(["b10", "hole", "b2", "b1"])
    ['b1', 'hole', 'b2', 'b10']
    """
    moved: dict[str, str] = {}
    for group in grouped(headings, by_player=False):
        ordered = sorted(group, key=lambda name: list(map(int, re.findall(r"\d{1,9}", name))))
        moved |= dict(zip(group, ordered, strict=True))
    return [moved[heading] for heading in headings]


def most(marks: Iterable[bool]) -> bool:
    """Whether more than half are true."""
    return sum(1 if mark else -1 for mark in marks) > 0
