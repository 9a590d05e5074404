"""The range editor: what a text holds, and the text of a range that was painted."""

from starlette.datastructures import QueryParams

from pokertables.cards.holdings import HOLDINGS, classes
from pokertables.cards.ranges import write_range
from pokertables.errors import choose
from pokertables.questions.player_range import read_range
from pokertables.warehouse.folder import Dir, Folder


def painted_range(query: QueryParams, dir: Dir) -> object:
    """The range in `text`, with the classes in `add` painted in and those in `remove` out."""
    text = query.get("text", "")
    weights = dict(read_range(text, Folder.find(dir))) if text.strip() else {}
    for key, weight in (("add", 1.0), ("remove", 0.0)):
        for name in query.getlist(key):
            weights |= dict.fromkeys(
                classes()[choose(name, classes(), "class of hole cards")], weight
            )
    return {
        "text": write_range(weights),
        "weights": {
            name: sum(weights.get(hole, 0) for hole in holes) / len(holes)
            for name, holes in classes().items()
        },
        "holdings": sum(weights.values()),
        "share": sum(weights.values()) / len(HOLDINGS),
    }
