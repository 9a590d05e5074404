"""What a range means: holding by holding, or in few terms."""

import polars as pl

from pokertables.cards import games, hand_text, ranges
from pokertables.cards.deck import Deck
from pokertables.cards.hand_text import CardText
from pokertables.cards.holdings import class_name
from pokertables.cards.omaha_ranges import SIZE
from pokertables.errors import PokerError, quoted
from pokertables.models import kernel_inputs
from pokertables.questions.spots import Given, best_first, check_supported, range_seat, range_text
from pokertables.warehouse.folder import Dir, Folder


def holdings(
    range: Given,
    dead: CardText = "",
    *,
    game: str = games.HOLDEM.name,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame:
    """One row for each holding of a range that has no `dead` card: its Hole, Class and Weight.

    `range` is written as for `equity`, or is a file's `Path`. The highest cards come first.
    """
    rules, folder, gone = games.find(game), Folder.find(dir, deck), hand_text.parse(dead)
    check_supported("holdings", rules, folder.deck)
    hand_text.check_dealt_together(folder.deck, gone)
    seat = range_seat(text := range_text(range), rules, folder, gone)
    if seat.holes.shape[1] > SIZE:
        raise PokerError(f"{quoted(text)} has too many cards: a range is of four-card hands")
    if rules.must_play:
        rows = kernel_inputs.omaha_rows(Folder.find(dir), "OmahaHoleCards", seat.holes.T)
        classes = rows["Class"]
    else:
        classes = pl.Series(map(class_name, seat.holes.tolist()))
    holes = hand_text.joined(seat.holes.T)
    listed = pl.DataFrame({"Hole": holes, "Class": classes, "Weight": seat.weights})
    return listed[(-seat.bits).argsort()]


def shortest_range(text: str, *, dir: Dir = None) -> str:
    """A Hold'em range in few terms, none overlapping. It is empty if the range holds nothing."""
    ranges.exact_holding(text, name_game=False)  # It refuses a wrong number of cards.
    return ranges.write_range(ranges.parse_range(text, lambda: best_first(Folder.find(dir))))
