"""The range editor: what a text holds, and the text of a range that was painted."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from starlette.datastructures import QueryParams

from pokertables.cards.card import RANKS, card, spell
from pokertables.cards.holdings import HOLDINGS, class_name, classes
from pokertables.cards.ranges import Range
from pokertables.errors import choose
from pokertables.questions.player_range import read_range
from pokertables.warehouse.folder import Dir, Folder

_DOWN = RANKS[::-1]
_ROWS = [[class_name((card(r, 0), card(c, r <= c))) for c in _DOWN] for r in _DOWN]

GRID = [name for row in _ROWS for name in row]
"""The 169 classes, row by row: pairs on the diagonal, and suited hands above it."""

# The lines along which one term can run: the pairs, then each high card's kickers.
_LINES = [
    [row[n] for n, row in enumerate(_ROWS)],
    *(row[n + 1 :] for n, row in enumerate(_ROWS)),
    *([row[n] for row in _ROWS[n + 1 :]] for n in range(len(_ROWS))),
]


def painted_range(query: QueryParams, dir: Dir) -> object:
    """The range in `text`, with the classes in `add` painted in and those in `remove` out."""
    text = query.get("text", "")
    weights = dict(read_range(text, Folder.find(dir))) if text.strip() else {}
    for key, weight in (("add", 1.0), ("remove", 0.0)):
        for name in query.getlist(key):
            weights |= dict.fromkeys(classes()[choose(name, GRID, "class of hole cards")], weight)
    return {
        "text": range_text(weights),
        "weights": {
            name: sum(weights.get(hole, 0) for hole in holes) / len(holes)
            for name, holes in classes().items()
        },
        "holdings": sum(weights.values()),
        "share": sum(weights.values()) / len(HOLDINGS),
    }


def range_text(weights: Range) -> str:
    """A short text for exactly this range.

    >>> from pokertables.cards.ranges import parse_range
    >>> range_text(parse_range("KK,AA,QQ,A5s,A4s,A3s,KQo:0.5,7h6h", list))
    'QQ+, A5s-A3s, 7h6h, KQo:0.5'
    """
    return ", ".join(
        term if weight == 1 else f"{term}:{np.format_float_positional(weight)}"
        for line in _LINES
        for term, weight in _terms(line, weights)
        if weight
    )


def _terms(line: list[str], weights: Range) -> Iterator[tuple[str, float]]:
    def common_weight(name: str) -> float | None:
        found = {weights.get(hole, 0) for hole in classes()[name]}
        return found.pop() if len(found) == 1 else None

    for weight, run in groupby(line, common_weight):
        first, *rest = names = list(run)
        if weight is None:
            holes = (hole for name in names for hole in classes()[name])
            yield from ((spell(hole, ""), weights.get(hole, 0)) for hole in holes)
        elif not rest:
            yield first, weight
        else:
            yield f"{rest[-1]}+" if first == line[0] else f"{first}-{rest[-1]}", weight
