"""What the first rows of a file show of each column, and so which columns hold cards (rule 3)."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from statistics import median_high, multimode
from typing import Literal

import polars as pl

from pokertables.cards import numbers, omaha_ranges, spellings
from pokertables.cards.cells import as_text
from pokertables.cards.games import HAND_SIZE
from pokertables.errors import PokerError, in_callers_terms, option
from pokertables.files import clues
from pokertables.files.clues import Contents, contents, grouped, most
from pokertables.files.reading import Reading

Holds = Literal["hand", "deal", "deal of ranges", "board"]
"""What each row is taken to hold."""

_MISSPELT = r"(?i)\d\d?[cdhs♣♦♥♠]|(?:10|[2-9tjqka])[a-z]"
"""One card with a wrong rank or suit: 1h, Kz."""


class Sample:
    """The cells of the first rows, by column, and the question that is asked of them."""

    def __init__(self, fields: Mapping[str, pl.Series], reading: Reading, holds: Holds) -> None:
        self.game, self.street, self.holds = reading.game, reading.street, holds
        self.notation = reading.notation or ("uci" if clues.uci_columns(fields) else None)
        self.has_omaha_ranges = holds == "deal of ranges" and bool(self.game.must_play)
        self.rows = {n: _contents_of(column, self.has_omaha_ranges) for n, column in fields.items()}
        self.cells = {n: [c for c in cells if not c.is_empty] for n, cells in self.rows.items()}
        """The cells that are filled."""

    def size(self, *names: str) -> int:
        """How many cards some columns usually hold between them, when they hold any."""

        def count(cell: Contents) -> int:
            if self.notation:
                return len(cell.integers)
            return min(self.game.hole_sizes, default=0) if cell.may_be_range else len(cell.faces)

        total = sum(median_high([*map(count, self.cells[name])] or [0]) for name in names)
        return total // 2 if self.notation == "uci" else total

    def cards(self, names: Iterable[str]) -> list[list[int]]:
        """The cards that these columns hold in each row."""
        return [
            [card for cell in row for card in (cell.integers if self.notation else cell.faces)]
            for row in zip(*(self.rows[name] for name in names), strict=True)
        ]

    def overlap(self, some: Iterable[str], others: Iterable[str]) -> float:
        """Of the rows with cards in both sets of columns, the share with the same card in both."""
        rows = zip(self.cards(some), self.cards(others), strict=False)
        shared = [bool(set(ours) & set(theirs)) for ours, theirs in rows if ours and theirs]
        return sum(shared) / max(len(shared), 1)

    @cached_property
    def spelling(self) -> tuple[bool, bool, bool] | None:
        """How most of the file's cards are spelt."""
        texts = (c.text for column in self.cells.values() for c in column[:50] if c.is_cards)
        usual = multimode(_spelling(card[0]) for card in re.finditer(clues.CARD, "|".join(texts)))
        return usual[0] if usual else None

    def unclear(self, why: str) -> PokerError:
        """A refusal to guess, with the options that settle it."""
        once = in_callers_terms(command=" (once a player)", python="")
        board = option("board_columns")
        cures = {"hand": f"{option('columns')}, and a board's with {board}", "board": board}
        cure = cures.get(self.holds, f"{option('player_columns')}{once} and {board}")
        return PokerError(f"cannot tell which columns to use: {why}. Name them with {cure}")


def _contents_of(column: pl.Series, has_omaha_ranges: bool) -> list[Contents]:
    try:
        text = as_text(column.alias(""))  # Polars takes ^x$ for a pattern.
    except PokerError:
        return [Contents("")] * len(column)
    cells = list(map(contents, text))
    for row in omaha_ranges.are_ranges(text).arg_true() if has_omaha_ranges else ():
        cells[row] = Contents(cells[row].text, may_be_range=True)
    return cells


def holding_cards(sample: Sample) -> list[str]:
    """The columns of cards, with numbered siblings in the order of their numbers."""
    found = [name for name in sample.cells if is_card_column(sample, name)]
    if sample.notation:
        found += _number_columns(sample, sample.notation)
    elif not any(cell.is_cards or cell.is_range for name in found for cell in sample.cells[name]):
        _refuse_other_writing(sample)
    names = [name for name in sample.cells if name in found or _is_sibling(sample, name, found)]
    if not names:
        raise sample.unclear(f"none looks like cards ({', '.join(list(sample.cells)[:20])})")
    own = [name for name in names if not clues.mentions_board(name)]
    if len(own) > 1 and (out := list(filter(clues.names_out_of_play, own))):
        raise sample.unclear(f"{out[0]} holds cards, but they seem to be out of play")
    first, *rest = names
    is_plain = "#" not in clues.stem(first) or clues.is_made_up(first)
    is_spare = sample.notation in ("code", "id") and is_plain and sample.size(*rest) >= HAND_SIZE
    if is_spare and _counts_rows(sample.cells[first]):
        raise sample.unclear(f"{first} fits the notation, but seems to count rows")
    if more := more_numbers(sample, names):
        raise sample.unclear(f"{', '.join(more)} may hold cards too, besides {', '.join(names)}")
    return names if sample.notation == "uci" else clues.in_number_order(names)


def is_card_column(sample: Sample, name: str) -> bool:
    """Whether its heading binds it, or its cells are cards or ranges written as text."""
    column, is_label = sample.cells[name], clues.names_a_label(name)
    is_alone = len(sample.cells) == 1
    if clues.is_street(name) or (clues.names_only_cards(name) and not column):
        return True
    if sample.notation or (clues.names_a_note(name) and not is_alone):
        return False
    chance = by_chance(sample, name)
    cards = [c for c in column if c.is_cards and not (c.text.isalpha() and chance(c.text))]
    if is_alone or clues.names_only_cards(name):
        cards = [cell for cell in column if cell.is_cards or len(cell.faces) > 1]
    if cards and (is_alone or (clues.mentions_cards(name) and not is_label)):
        return True
    # 22 and 15% could be anything, so they count only beside plainer ranges or under a player.
    takes_ranges = sample.holds == "deal of ranges" or is_alone
    is_likely = clues.names_a_player(name) or (not is_label and any(c.is_range for c in column))
    if takes_ranges and is_likely and most(c.may_be_range or c.is_cards for c in column):
        return True
    is_lone = all(len(cell.faces) == 1 for cell in cards)  # A table can be called 7c.
    return bool(cards) and 2 * len(cards) >= len(column) and not (is_lone and is_label)


def by_chance(sample: Sample, name: str) -> Callable[[str], bool]:
    """A test for text that only spells cards by chance here: Asad, HJ, or Th for Thursday."""
    others = [cell.text for cell in sample.cells.get(name, []) if not cell.is_cards]
    is_label = clues.names_a_label(name)
    has_initials = any(re.fullmatch("[A-Z]{2,3}", text) for text in others)

    def is_by_chance(text: str) -> bool:
        if not re.fullmatch("[A-Za-z0-9]{2,3}", text):
            is_word = re.fullmatch("[A-Z][a-z]+", text) or not re.match(clues.TWO_CARDS, text)
            return bool(is_word) and text.isalpha() and text.isascii()
        is_expected = (is_label or has_initials) if text.isalpha() else (is_label and bool(others))
        return is_expected or _spelling(text) != sample.spelling

    return is_by_chance


def _spelling(card: str) -> tuple[bool, bool, bool]:
    """How a card is written: whether its suit is first, is a plain letter, and is a capital."""
    is_suit_first = bool(re.fullmatch(f"(?i){spellings.SUIT_FIRST}", card))
    suit = card[0] if is_suit_first else card[-1]
    return is_suit_first, suit.isascii() and len(card) <= 3, suit.isupper()


def _is_sibling(sample: Sample, name: str, found: Sequence[str]) -> bool:
    """Whether a column is one of a series of card columns, though it shows no cards itself."""
    if clues.is_made_up(name):
        marks = [not c.is_cards and re.fullmatch(_MISSPELT, c.text) for c in sample.cells[name]]
        return len(found) > 1 and not sample.notation and bool(marks) and all(marks)
    family, *families = (re.sub(r"[ _.]?\d+", "#", n.strip().lower()) for n in (name, *found))
    return "#" in family and family in families


def _fits(column: list[Contents], allowed: Iterable[int], share: float = 0.5) -> bool:
    cards = set(allowed)
    good = sum(bool(cell.integers) and cards.issuperset(cell.integers) for cell in column)
    return good > 0 and good >= share * len(column)


def _number_columns(sample: Sample, notation: numbers.Notation) -> list[str]:
    """The columns of card numbers. Most small numbers fit, so lists and headings come first."""
    columns, suits, ranks = sample.cells, range(1, 5), range(1, 14)
    allowed = ranks if notation == "uci" else numbers.FACES_OF[notation]
    found = [name for name in columns if _fits(columns[name], allowed)]
    if notation == "uci" and (headed := clues.uci_columns(columns)):
        return headed
    lists = [name for name in found if len(columns[name][0].integers) > 1]
    if notation != "uci":
        siblings = [name for group in grouped(found) if len(group) > 1 for name in group]
        headed = [name for name in found if clues.names_only_cards(name) or clues.street_of(name)]
        return lists + siblings + headed or found
    runs = dict[int, list[str]]()  # By where each ends.
    for place, (suit, rank) in enumerate(pairwise(columns)):
        if _fits(columns[suit], suits) and _fits(columns[rank], ranks):
            runs[place + 2] = [*runs.pop(place, []), suit, rank]
    return lists or max(runs.values(), key=len, default=[])


def _counts_rows(column: list[Contents]) -> bool:
    found = [cell.integers for cell in column]
    return len(found) > 1 and any(found == [(n + k,) for k in range(len(found))] for n in found[0])


def more_numbers(sample: Sample, taken: Sequence[str]) -> list[str]:
    """Other columns that may be cards too: they always fit, and never repeat a card in a row."""
    return [
        name
        for name, column in sample.cells.items()
        if sample.notation in ("code", "id")
        and name not in taken
        and _fits(column, numbers.FACES_OF[sample.notation], share=1)
        and not (_counts_rows(column) or clues.names_a_label(name))
        and not sample.overlap([name], taken)
    ]


def _refuse_other_writing(sample: Sample) -> None:
    """Name the cause if no cards are found because they are numbers, or lost their suits."""
    suits = [name for name in sample.cells if "suit" in clues.words(name)]
    if len(suits) >= HAND_SIZE:
        raise PokerError(
            f"{', '.join(suits)} hold suits apart from their ranks, and not as letters: "
            f"write c, d, h or s, or give {option('notation', 'uci')} for its suit,rank numbers"
        )
    fits: list[numbers.Notation] = []
    for notation in numbers.FACES_OF:
        names = set(_number_columns(sample, notation))
        held = sum(max(len(cell.integers) for cell in sample.cells[name]) for name in names)
        fits += [notation] * (held >= HAND_SIZE * (2 if notation == "uci" else 1))
    if fits:
        raise numbers.refusal(["uci"] if "uci" in fits else fits)
    text = " ".join(cell.text for column in sample.cells.values() for cell in column[:5])
    if len(re.findall(r"\b(?:10|[2-9TJQKA])\?", text)) >= HAND_SIZE:
        raise PokerError("the suits became '?' when the file was saved: save it as CSV UTF-8")
