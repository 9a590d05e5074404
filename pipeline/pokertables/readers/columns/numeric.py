"""Which columns of a sample hold cards written as numbers. Almost any small number could be one."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import polars as pl

from pokertables.cards import numbers, spellings
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError
from pokertables.parsing import cells
from pokertables.readers.columns import cardlike
from pokertables.readers.columns.cardlike import Look

Looks = Mapping[str, list[Look]]
"""By column, how its first cells look."""


def uci_columns(names: Iterable[str]) -> list[str]:
    """S1,C1,S2,C2…, if the header has them."""
    spelt = {name.strip().upper(): name for name in names}
    pairs = [(f"S{n}", f"C{n}") for n in range(1, 11) if {f"S{n}", f"C{n}"} <= spelt.keys()]
    return [spelt[name] for pair in pairs for name in pair] if len(pairs) >= 5 else []


def _fits(looks: list[Look], allowed: Iterable[int], share: float = 0.5) -> bool:
    cards = set(allowed)
    good = sum(bool(look.integers) and set(look.integers) <= cards for look in looks)
    return good > 0 and good >= share * len(looks)


def card_columns(looks: Looks, notation: Notation) -> list[str]:
    if notation == "uci":
        return _uci_run(looks)
    found = [name for name in looks if _fits(looks[name], numbers.FACES_OF[notation])]
    # An id, a seat or a pot can fit as well, so names come first where there are any.
    lists = [name for name in found if len(looks[name][0].integers) > 1]
    groups = [group for group in cardlike.grouped(found) if len(group) > 1]
    named = {*lists, *chain(*groups), *filter(cardlike.names_only_cards, found)}
    return [name for name in found if name in named] or found


def _uci_run(looks: Looks) -> list[str]:
    names, suits, ranks = list(looks), range(1, 5), range(1, 14)
    lists = [n for n in names if _fits(looks[n], ranks) and len(looks[n][0].integers) > 1]
    runs: list[list[str]] = [[] for _ in names]
    for start, run in enumerate(runs):
        for suit, rank in zip(names[start::2], names[start + 1 :: 2], strict=False):
            if not (_fits(looks[suit], suits) and _fits(looks[rank], ranks)):
                break
            run += [suit, rank]
    return lists or max(runs, key=len, default=[])


def counts_rows(looks: list[Look]) -> bool:
    found = [look.integers for look in looks]
    return len(found) > 1 and any(
        found == [(first + n,) for n in range(len(found))] for first in found[0]
    )


def more_cards(
    sample: pl.DataFrame, looks: Looks, taken: Sequence[str], notation: Notation | None
) -> list[str]:
    """Other columns that may be cards too: they always fit, and never repeat a card in a row."""
    if notation not in ("code", "id"):
        return []

    def dealt(name: str) -> list[set[int]]:
        return [set(cardlike.look(text).integers) for text in cells.as_text(sample[name].alias(""))]

    held = [set().union(*row) for row in zip(*map(dealt, taken), strict=True)]
    return [
        name
        for name, seen in looks.items()
        if name not in taken
        and _fits(seen, numbers.FACES_OF[notation], share=1)
        and not (counts_rows(seen) or cardlike.names_a_number(name))
        and all(map(set.isdisjoint, dealt(name), held))
    ]


def refuse_loose_suits(sample: pl.DataFrame) -> None:
    """Else the ranks beside them could pass for card numbers."""

    def holds_suits(column: pl.Series) -> bool:
        if column.dtype != pl.String or not column.count():
            return False
        return column.str.to_lowercase().is_in(list(spellings.SUIT_SPELLINGS)).all()

    suits = [c.name for c in sample if cardlike.names_suit(c.name) or holds_suits(c.alias(""))]
    if len(suits) >= 5:
        raise PokerError(
            f"{', '.join(suits)} hold suits apart from their ranks: join each pair into one "
            "card, such as Ah, or give --notation uci if they are its suit,rank numbers"
        )


def refuse_bare_numbers(looks: Looks) -> None:
    """If some notation would find a hand, say which."""
    fits = []
    for notation in numbers.FACES_OF:
        names = card_columns(looks, notation)
        held = sum(max(len(look.integers) for look in looks[name]) for name in names)
        if held >= (10 if notation == "uci" else 5):
            fits.append(notation)
    if fits:
        raise numbers.refusal(["uci"] if "uci" in fits else fits)
