"""A player's range, typed or kept in a file, as the holdings that can be dealt."""

import os

from pokertables.cards import hand_text, ranges
from pokertables.cards.card import Hand
from pokertables.cards.deck import STANDARD
from pokertables.cards.hand_text import CardText
from pokertables.cards.ranges import Range
from pokertables.errors import PokerError, quoted, user_path
from pokertables.files.encoding import read_text
from pokertables.models import kernel_inputs
from pokertables.warehouse.folder import Dir, Folder

Given = CardText | os.PathLike[str]
"""Text is never taken for a file's name: only a Path is opened."""


def range_text(given: Given) -> str:
    if isinstance(given, os.PathLike):
        return read_text(user_path(given))
    return given if isinstance(given, str) else hand_text.as_text(given)


def range_weights(text: str, *, dir: Dir = None) -> Range:
    """All that a text names, which may be nothing, as with 0%."""
    if hole := ranges.exact_holding(text, name_game=False):
        return {hole: 1.0}
    return ranges.parse_range(text, lambda: _best_first(Folder.find(dir)))


def read_range(given: Given, folder: Folder, gone: Hand = ()) -> Range:
    """The holdings that the deck can deal once the cards `gone` are out of it: at least one."""
    text = range_text(given)
    if hole := ranges.exact_holding(text, name_game=False):
        hand_text.check_dealt_together(folder.deck, hole, gone)
        return {hole: 1.0}
    weights = ranges.parse_range(text, lambda: _best_first(folder))
    left = set(folder.deck.cards).difference(gone)
    if live := {hole: weight for hole, weight in weights.items() if left.issuperset(hole)}:
        return live
    if not weights:
        cause = "its weights are all 0"
    elif any(map(set(folder.deck.cards).issuperset, weights)):
        cause = "the known cards leave it empty"
    else:
        cause = "its cards are not in this deck"
    raise PokerError(f"the range {quoted(text.strip())} has no hand: {cause}")


def _best_first(folder: Folder) -> list[str]:
    if folder.deck != STANDARD:
        raise PokerError(
            "a range such as 15% is supported with the standard deck only: name the classes"
        )
    return (
        kernel_inputs.table(folder, "HoleCards").sort("Equity", descending=True)["Class"].to_list()
    )
