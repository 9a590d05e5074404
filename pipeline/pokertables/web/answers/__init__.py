"""What each route answers: its query in, a public function's rows out. A module a view."""

from collections.abc import Callable

from starlette.datastructures import QueryParams

from pokertables.cards.deck import STANDARD
from pokertables.cards.holdings import GRID
from pokertables.warehouse.folder import Dir
from pokertables.web.answers import draw, flops, frequencies, odds, ranges, starting

Answer = Callable[[QueryParams, Dir], object]


def choices(_query: QueryParams, _dir: Dir) -> object:
    """What the controls offer. It needs no table, so a first page is drawn at once."""
    return {
        "cards": draw.cards_of(STANDARD),
        "classes": [name for row in GRID for name in row],
        "boardGames": odds.board_games(),
        "games": draw.machines(),
        "decks": frequencies.decks(),
    }


TAKING_RANGES: dict[str, Answer] = {
    "range": ranges.painted_range,
    "equity": odds.equities,
    "next-card": odds.next_cards,
    "hits": flops.hits,
    "class-equity": flops.class_equities,
}

ALL: dict[str, Answer] = TAKING_RANGES | {
    "choices": choices,
    "odds": odds.chances,
    "showdown": odds.river,
    "starting-hands": starting.starting_hands,
    "draw": draw.five_card_draw,
    "hold": draw.holds,
    "return": draw.game_return,
    "frequencies": frequencies.frequencies,
}
