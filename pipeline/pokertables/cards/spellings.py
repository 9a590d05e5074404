"""What a card's text means. The Python, Polars and SQL parsers are all made from this table."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pokertables.cards.card import BAD, JOKER, RANK_LETTERS, RANKS, UNKNOWN, card

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
SHORT_RANKS = dict(zip(RANK_LETTERS.lower(), RANKS, strict=True)) | {"10": 10}
RANK_SPELLINGS = (
    SHORT_RANKS
    | {str(rank): rank for rank in RANKS}
    | dict(zip(_RANK_WORDS.split(), RANKS, strict=True))
    | {"deuce": 2}
)

SHORT_SUITS = {
    mark: suit for suit, marks in enumerate(["c♣♧", "d♦♢", "h♥♡❤", "s♠♤"]) for mark in marks
}
SUIT_SPELLINGS = SHORT_SUITS | {
    word + plural: suit
    for suit, word in enumerate(["club", "diamond", "heart", "spade"])
    for plural in ("", "s")
}

# Unicode's playing cards run ace to king, with a knight between the jack and the queen.
_PICTURES = {
    chr(ace + offset): card(rank, suit)
    for suit, ace in enumerate([0x1F0D1, 0x1F0C1, 0x1F0B1, 0x1F0A1])
    for offset, rank in [(0, 14), *((rank - 1, rank) for rank in range(2, 12)), (12, 12), (13, 13)]
}
_NOT_SHOWN = [
    *("fold", "folds", "folded", "muck", "mucks", "mucked", "unknown", "hidden", "unseen"),
    *("sat out", "sit out", "sits out", "sitting out", "absent"),
    *("not shown", "no show", "did not show", "not dealt", "undealt"),
]
WHOLE_WORDS = (
    _PICTURES
    | dict.fromkeys(["jk", "joker", "🃏", "🃟", "🂿"], JOKER)
    | dict.fromkeys(["empty", "none", "null", "nan", "na", "n/a", "<na>", "\\n"], UNKNOWN)
    | dict.fromkeys(["??", "?", "xx", "x", "**", "🂠"], UNKNOWN)
    | {words.replace(" ", gap): UNKNOWN for words in _NOT_SHOWN for gap in (" ", "_", "-", "")}
)

# Emoji selectors and zero-width marks count as separators, since nobody can see them.
_SPACES = " \t\u00a0\u2009\u202f\u3000\u200b\u200e\u200f\ufe0e\ufe0f\ufeff"
SEPARATOR_MARKS = _SPACES + "\r\n" + """,;|/+_-–—−[](){}'"‘’“”"""
SEPARATORS = re.sub(r"([-\[\]])", r"\\\1", SEPARATOR_MARKS)
"""The same, for a pattern's square brackets."""


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))).replace("\\ ", " ")


RANK_FIRST = (
    f"({_any_of(RANK_SPELLINGS)})[{_SPACES}_-]*(?:of[{_SPACES}_-]*)?({_any_of(SUIT_SPELLINGS)})"
)
SUIT_FIRST = f"({_any_of(SHORT_SUITS)})[\ufe0e\ufe0f]?({_any_of(SHORT_RANKS)})"

# Whole words come first, or `sat out` would begin with the ace of spades.
_TOKEN = re.sub(r"(?<!\\)\((?!\?)", "(?:", f"{_any_of(WHOLE_WORDS)}|{RANK_FIRST}|{SUIT_FIRST}")
TOKEN = f"(?i){_TOKEN}|[^{SEPARATORS}]+"
"""One card, or a run of anything else: nothing but separators is ever skipped."""

WORD = f"(?i)(?:{_TOKEN}|[^{SEPARATORS}]+)+"
"""Tokens with nothing between them. A message quotes the first word that has a bad token."""

_SHORT_WORD = re.compile(f"(?:10|[^{SEPARATORS}])[^{SEPARATORS}]?")

NUMBER_TOKEN = r"""[^\s,;|\[\](){}'"]+"""
_DECIMAL = r"[+-]?[0-9]{1,9}(?:\.[0-9]{0,20})?(?:[eE]\+?0?[0-9])?"

CLASS = "(?i)^[2-9tjqka]{2}[so]?[+]?$"
"""A class of hole cards, such as AKs."""


@lru_cache(maxsize=4096)
def face_of(token: str) -> int:
    """The card that one token spells, or UNKNOWN or BAD.

    >>> face_of("Ace of Spades") == face_of("A♠") == face_of("SA") == 51
    True
    """
    text = token.lower()
    if found := re.fullmatch(RANK_FIRST, text):
        return card(RANK_SPELLINGS[found[1]], SUIT_SPELLINGS[found[2]])
    if found := re.fullmatch(SUIT_FIRST, text):
        return card(RANK_SPELLINGS[found[2]], SUIT_SPELLINGS[found[1]])
    return WHOLE_WORDS.get(text, BAD)


def short_cards() -> dict[str, int]:
    """The faces of the spellings that have no word in them, in either letter case."""

    def cased(spellings: Iterable[str]) -> list[str]:
        return sorted({*spellings, *map(str.upper, spellings)})

    suits, ranks = cased(SHORT_SUITS), cased(SHORT_RANKS)
    spelt = [rank + suit for rank in [*ranks, "11", "12", "13", "14"] for suit in suits]
    spelt += [suit + rank for rank in ranks for suit in suits]
    return {text: face_of(text) for text in spelt}


def short_words(text: str) -> list[str]:
    """The tokens, sooner, if the text is all `short_cards`. If not, some word is none of those.

    >>> short_words("[10h,Jh] QhKh")
    ['10h', 'Jh', 'Qh', 'Kh']
    """
    return _SHORT_WORD.findall(text)


def tokens(text: str) -> list[str]:
    """
    >>> tokens("[10h,Jh] QhKh zz")
    ['10h', 'Jh', 'Qh', 'Kh', 'zz']
    """
    return re.findall(TOKEN, text)


def word_at_fault(text: str, highest: int = UNKNOWN) -> str | None:
    """The first word with a token whose face is past `highest`.

    >>> tokens("Ah Steve"), word_at_fault("Ah Steve")
    (['Ah', 'St', 'eve'], 'Steve')
    """
    words = (found[0] for found in re.finditer(WORD, text))
    return next((word for word in words if max(map(face_of, tokens(word))) > highest), None)


def integers(text: str) -> list[int] | None:
    """The whole numbers that a text is made of, if it holds nothing else.

    >>> integers("[123, 84.0]"), integers("1.5")
    ([123, 84], None)
    """
    words = re.findall(NUMBER_TOKEN, text)
    if not words or not all(re.fullmatch(_DECIMAL, word) for word in words):
        return None
    values = list(map(float, words))
    return list(map(int, values)) if all(map(float.is_integer, values)) else None
