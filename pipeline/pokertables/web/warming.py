"""Loading the counting loops in the background, so that the first click need not wait for them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from starlette.datastructures import QueryParams

from pokertables import progress
from pokertables.errors import PokerError
from pokertables.warehouse.folder import Dir
from pokertables.web import answers

_SECONDS_FOR_THE_FIRST_PAGE = 1.5
# A small question for each loop, the likeliest first. None needs a table that is slow to build.
_QUESTIONS = [
    ("equity", "player=AhKh&player=QsQd"),
    ("next-card", "player=AhKh&player=QsQd&board=Qh7h2c"),
    ("equity", "player=AK&player=QQ"),
    ("equity", "player=AK&player=QQ&board=Qh7h2c"),
    ("equity", "player=AK&player=QQ&player=JJ"),
    ("hits", "range=AK&board=Qh7h2c"),
    ("odds", "game=omaha&cards=AsAhKsKh"),
    ("equity", "game=omaha&player=AsAhKsKh&player=JdTd9c8c"),
    ("next-card", "game=omaha&player=AsAhKsKh&player=JdTd9c8c&board=Qh7h2c"),
    ("showdown", "game=omaha-hi-lo&player=AsAhKsKh&player=JdTd9c8c&board=Qh7h2c3d4d"),
]


@contextmanager
def warming(dir: Dir) -> Iterator[None]:
    timer = threading.Timer(_SECONDS_FOR_THE_FIRST_PAGE, _warm, [dir])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _warm(dir: Dir) -> None:
    # If the tables cannot be built, the page will say so when it asks.
    with suppress(PokerError), progress.task("Loading the counting loops", bar=False, once=True):
        for route, query in _QUESTIONS:
            answers.ALL[route](QueryParams(query), dir)
