"""Which columns hold cards written as numbers. Almost any small number could be one."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from pokertables.cards import numbers
from pokertables.cards.games import HAND_SIZE
from pokertables.cards.numbers import Notation
from pokertables.files.columns import headings
from pokertables.files.columns.card_like import Look
from pokertables.files.columns.sample import Doubt, Sample


def uci_columns(names: Iterable[str]) -> list[str]:
    """S1,C1,S2,C2…, if the header has them."""
    spelt = {name.strip().upper(): name for name in names}
    pairs = [(f"S{n}", f"C{n}") for n in range(1, 11) if {f"S{n}", f"C{n}"} <= spelt.keys()]
    return [spelt[name] for pair in pairs for name in pair] if len(pairs) >= HAND_SIZE else []


def _fits(cells: list[Look], allowed: Iterable[int], share: float = 0.5) -> bool:
    cards = set(allowed)
    good = sum(bool(cell.integers) and cards.issuperset(cell.integers) for cell in cells)
    return good > 0 and good >= share * len(cells)


def card_columns(sample: Sample, notation: Notation) -> list[str]:
    cells, suits, ranks = sample.cells, range(1, 5), range(1, 14)
    allowed = ranks if notation == "uci" else numbers.FACES_OF[notation]
    found = [name for name in cells if _fits(cells[name], allowed)]
    lists = [name for name in found if len(cells[name][0].integers) > 1]
    if notation != "uci":  # An id, a seat or a pot can fit as well, so headings come first.
        groups = [group for group in headings.grouped(found) if len(group) > 1]
        named = {*lists, *chain(*groups), *filter(headings.names_only_cards, found)}
        return [name for name in found if name in named] or found
    runs = dict[int, list[str]]()  # By where each ends.
    for place, (suit, rank) in enumerate(pairwise(cells)):
        if _fits(cells[suit], suits) and _fits(cells[rank], ranks):
            runs[place + 2] = [*runs.pop(place, []), suit, rank]
    return lists or max(runs.values(), key=len, default=[])


def _counts_rows(cells: list[Look]) -> bool:
    found = [cell.integers for cell in cells]
    return len(found) > 1 and any(
        found == [(first + n,) for n in range(len(found))] for first in found[0]
    )


def more_cards(sample: Sample, taken: Sequence[str]) -> list[str]:
    """Other columns that may be cards too: they always fit, and never repeat a card in a row."""
    return [
        name
        for name, cells in sample.cells.items()
        if sample.notation in ("code", "id")
        and name not in taken
        and _fits(cells, numbers.FACES_OF[sample.notation], share=1)
        and not (_counts_rows(cells) or headings.names_a_number(name))
        and not sample.overlap([name], taken)
    ]


def check(sample: Sample, names: Sequence[str]) -> None:
    """The columns that fit the notation may be too many, or too few."""
    first, *rest = names
    is_spare = "#" not in headings.stem(first) or headings.is_made_up(first)
    is_spare &= sample.notation in ("code", "id") and sample.size(*rest) >= HAND_SIZE
    if is_spare and _counts_rows(sample.cells[first]):
        raise Doubt(f"{first} fits the notation, but seems to count rows")
    if more := more_cards(sample, names):
        raise Doubt(f"{', '.join(more)} may hold cards too, besides {', '.join(names)}")


def refuse_bare_numbers(sample: Sample) -> None:
    """If some notation would find a hand, say which."""
    fits = []
    for notation in numbers.FACES_OF:
        names = card_columns(sample, notation)
        held = sum(max(len(cell.integers) for cell in sample.cells[name]) for name in names)
        if held >= HAND_SIZE * (2 if notation == "uci" else 1):
            fits.append(notation)
    if fits:
        raise numbers.refusal(["uci"] if "uci" in fits else fits)
