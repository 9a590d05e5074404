"""Stop the run at any cell that could change the answer, were it read another way (rule 5)."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
import polars as pl

from pokertables.cards import cells, omaha_ranges, ranges
from pokertables.cards.card import JOKER
from pokertables.cards.cells import Cells, as_text
from pokertables.cards.deals import BOARD_CARDS
from pokertables.cards.games import BOARD_SIZE
from pokertables.cards.spellings import SEPARATOR_MARKS, SEPARATORS, WHOLE_WORDS
from pokertables.errors import quoted
from pokertables.files import clues
from pokertables.files.card_columns import Layout
from pokertables.files.clues import CARD, TWO_CARDS
from pokertables.files.sample import Sample, by_chance
from pokertables.files.source import SAMPLE_ROWS, Batch

_BLANKS = rf"(?:[{SEPARATORS}]|\?\?|xx)*"
_LEADING_CARDS = rf"^(?:\w*[;|:])?{_BLANKS}(?:{TWO_CARDS}|(?:{CARD}|[🂡-🃞]){_BLANKS}$)"
_ANY_CARDS = rf"\b{{start-half}}(?:{TWO_CARDS}|(?:{CARD}|[🂡-🃞])\b{{end-half}})"
_EMPTY = ["", *(word for word, face in WHOLE_WORDS.items() if face > JOKER)]
_SEVERAL_HANDS = rf"^{_BLANKS}(?:{CARD}{_BLANKS}){{4,}}$"


def check(
    layout: Layout, fields: Mapping[str, pl.Series], used: Sequence[Cells], batch: Batch
) -> None:
    """Refuse the first doubtful cell of a batch, unless the user named the columns."""
    if (sample := layout.sample) is None:
        return

    def refuse(name: str, rows: pl.Series, why: str) -> None:
        if len(rows):
            cell = quoted(as_text(fields[name][[row := min(rows)]].alias("")).item())
            where = ": ".join(filter(None, [batch.place(row), cell]))
            raise sample.unclear(f"{name} {why} ({where})")

    for name in _in_nested_rows(layout.players):
        refuse(name, _filled(fields[name]), "is in a nested row, and a row must be a deal")
    for name, *_ in layout.players if sample.holds == "deal of ranges" else ():
        refuse(name, _lists_of_hands(name, fields[name]), "may hold a range, or several players")
    for name, column in fields.items():
        kind = getattr(column.dtype, "inner", column.dtype)
        is_text = kind in (pl.String, pl.Categorical, pl.Enum)
        if name in (*layout.columns, *layout.excused) or clues.names_a_note(name):
            continue
        if _names_a_missing_street(name, layout, sample):
            refuse(name, _filled(column), "names a street whose cards are not found")
        why, column = "is not in use, but may hold cards", column.alias("")
        if is_text:
            refuse(name, _new_cards(sample, name, as_text(column), used), why)
        is_label = clues.names_a_label(name) and not clues.names_a_player(name)
        if is_label or not (is_text or kind.is_numeric()):
            continue
        if sample.notation and not sample.cells.get(name):
            refuse(name, as_text(column).str.contains(r"^\W*\d{1,3}\b").arg_true(), why)
        if not sample.notation and sample.holds.startswith("deal"):
            refuse(name, _ranges(sample, name, column, is_text), why)


def _filled(column: pl.Series) -> pl.Series:
    return column.is_not_null().arg_true()


def _in_nested_rows(players: Sequence[clues.Group]) -> list[str]:
    """The players of two nested values that each hold several, as `games[1]` and `games[2]` may."""
    within = defaultdict(set)
    for name, *_ in players:
        for step in re.finditer(r"[.\[]", name):
            within[name[: step.start()]].add(name)
    deals = (names for names in within.values() if len(names) > 1)
    return [min(other) for one, other in combinations(deals, 2) if not one & other]


def _lists_of_hands(name: str, column: pl.Series) -> pl.Series:
    """The rows with several hands in brackets, or under a heading such as villains."""
    text = as_text(column.alias(""))
    is_plural = bool(re.search("(?i)(villain|opponent|player)s", name))
    rows = text.str.contains("" if is_plural else r"^\s*[\[({]").arg_true()
    return rows.filter(text[rows].str.contains(_SEVERAL_HANDS) & ranges.are_ranges(text[rows]))


def _names_a_missing_street(name: str, layout: Layout, sample: Sample) -> bool:
    """Whether a heading, as `Flop texture` does, speaks of cards that count but were not found."""
    if not clues.mentions_a_street(name):
        return False
    street, game = clues.street_of(name) or 1, sample.game
    wanted = BOARD_CARDS[sample.street] if sample.street else BOARD_SIZE * game.has_board
    if not layout.board:  # It may be a part of a whole hand.
        return wanted > 0 and sample.size(*layout.players[0]) < min(game.hand_sizes, default=99)
    headed = {clues.street_of(each) for each in layout.board if clues.is_street(each)}
    dealt = max(map(len, sample.cards(layout.board)), default=0)
    return not headed & {0, street} and dealt < street + 2 <= wanted


def _new_cards(sample: Sample, name: str, text: pl.Series, used: Sequence[Cells]) -> pl.Series:
    """The rows whose cell starts with cards that are not in use, or holds some where most do."""

    def matching(pattern: str, rows: pl.Series) -> pl.Series:
        found = pl.DataFrame({"row": rows, "cards": text[rows].str.extract_all(pattern)})
        rows, cards = found.explode("cards")
        cards = cards.str.strip_chars().str.replace(r"[^\w♠-♧🂡-🃞]+$", "")
        faces, at = cells.read([cards], None)[0].faces, rows.to_numpy()
        is_new = faces <= JOKER
        for place in (place for each in used for place in each.faces):
            is_new &= faces != place[at]
        rows, cards = (each.filter(np.any(is_new, axis=0)) for each in (rows, cards))
        return rows.filter(~cards.is_in(list(filter(by_chance(sample, name), cards.unique()))))

    leading = text.str.contains(_LEADING_CARDS).arg_true()
    if len(leading) and len(leading := matching(_LEADING_CARDS, leading)):
        return leading
    some = _filled(text).gather_every(text.count() // SAMPLE_ROWS + 1)  # To search all is slow.
    if not (has_cards := text[some].str.contains(_ANY_CARDS)).any():
        return leading
    filled = (~text[some].str.strip_chars(SEPARATOR_MARKS).str.to_lowercase().is_in(_EMPTY)).sum()
    half = max(filled, len(sample.cells.get(name, ())) / 2) / 2  # A last batch may be tiny.
    rows = matching(_ANY_CARDS, some.filter(has_cards))
    return rows if rows.n_unique() > half else leading


def _ranges(sample: Sample, name: str, column: pl.Series, is_text: bool) -> pl.Series:
    """The rows of a column that is all classes or ranges; for equity, any range beyond doubt."""
    seen = sample.cells.get(name, [])
    may_be_all = all(cell.may_be_range for cell in seen)
    if not may_be_all and not (is_text and sample.holds == "deal of ranges"):
        return pl.Series()
    text = as_text(column)
    is_range = ranges.are_ranges(text) & ~text.str.contains(r"^[\d.\s]+[%x]\s*$")
    if sample.has_omaha_ranges:
        is_range |= omaha_ranges.are_ranges(text)
    if not may_be_all or not (seen or is_range.sum() == text.count()):
        is_range &= text.str.contains("[so+]")
    return is_range.arg_true()
