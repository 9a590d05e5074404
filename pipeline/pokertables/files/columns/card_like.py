"""Whether a cell looks like cards. This only finds them; parsing/ reads them."""

import re
from functools import lru_cache
from typing import NamedTuple

from pokertables.cards import spellings
from pokertables.cards.card import BAD, JOKER

CARD = re.sub(r"\((?!\?)", "(?:", f"(?i:{spellings.RANK_FIRST}|{spellings.SUIT_FIRST})")

_LONGEST_CARD_CELL = 400
_WORD = "(?:[A-Za-z][a-z]{2,}|[A-Z]{3,})"
_PLAIN_WORDS = re.compile(rf"{_WORD}(?:[ _]{_WORD})*\d*")
_RANGE_MARKS = r"[\dTJQKAtjqkasocdh+,;:@%.\s{}\[\]/-]*"
# Not 22, which is more likely a number, nor A2 or at, which may be headings.
_CLASS = r"(?<![A-Za-z])(?:[2-9TJQKA][TJQKA]|(?i:[2-9tjqka]{2}[so+]))(?![A-Za-z])"
_RANGE = re.compile(rf"(?i:random)|(?=.*?{_CLASS}){_RANGE_MARKS}", re.DOTALL)


class Look(NamedTuple):
    text: str
    faces: tuple[int, ...] = ()
    others: int = 1
    """Tokens that are neither cards nor words for a missing one."""
    integers: tuple[int, ...] = ()
    is_range: bool = False

    @property
    def is_empty(self) -> bool:
        return not self.faces and not self.others

    @property
    def is_cards(self) -> bool:
        """Cards, perhaps with a slip: those must be reported, not passed over."""
        return bool(self.faces) and len(self.faces) >= 3 * self.others

    @property
    def may_be_range(self) -> bool:
        return self.is_range or bool(re.fullmatch(r"[2-9TJQKA][2-9]([-,].*)?|[\d.]+%", self.text))


@lru_cache(maxsize=2**14)
def look(cell: str | None) -> Look:
    """
    >>> look("[Ah, Kh, fold]").is_cards, look("stack_hero").is_cards, look("QQ+,AK").is_range
    (True, False, True)
    """
    text = (cell or "").strip()
    if len(text) > _LONGEST_CARD_CELL:
        return Look(text, is_range=bool(_RANGE.fullmatch(text[:_LONGEST_CARD_CELL])))
    faces = list(map(spellings.face_of, spellings.tokens(text)))
    is_chance = BAD in faces and _PLAIN_WORDS.fullmatch(text)  # stack_hero begins St Ac Kh.
    return Look(
        text,
        faces=() if is_chance else tuple(face for face in faces if face <= JOKER),
        others=faces.count(BAD),
        integers=tuple(spellings.integers(text) or ()),
        is_range=bool(_RANGE.fullmatch(text)),
    )


def is_near_miss(cell: str) -> bool:
    """Like one card with a wrong rank or suit: 1h, Kx."""
    return bool(re.fullmatch(r"(?i)\d\d?[cdhs♣♦♥♠]|(?:10|[2-9tjqka])(?![cdhs])[a-z]", cell.strip()))
