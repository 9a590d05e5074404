"""How a range hits a board, or all flops."""

from functools import lru_cache

import polars as pl

from pokertables.cards import hand_text, problems, ranges
from pokertables.cards.card import as_hands
from pokertables.cards.games import BOARD_SIZE, FLOP_SIZE, HOLDEM
from pokertables.cards.hand_text import CardText
from pokertables.cards.holdings import class_name, classes
from pokertables.database.labels import KINDS, labels, ordered_labels
from pokertables.errors import PokerError
from pokertables.models import catalog
from pokertables.questions.spots import Given, range_seat, range_text
from pokertables.styles import Styles
from pokertables.warehouse.folder import Dir, Folder

STYLES: Styles = {"Count": "count", "Probability": "percent"}


def hits(
    range: Given, board: CardText = "", dead: CardText = "", *, dir: Dir = None
) -> pl.DataFrame:
    """One row a label, best first in each Kind: Made, FlushDraw and StraightDraw.

    `range` is two cards, a range such as "QQ+,AK,KQo:0.5", or a file's `Path`. Count is the weight
    of its holdings that have the label on the `board`. With no board, it adds up over all flops.
    """
    folder = Folder.find(dir)
    return _by_label(_labelled_holdings(range, board, dead, folder), folder)


def hits_and_classes(
    range: Given, board: CardText = "", dead: CardText = "", *, dir: Dir = None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`hits`, and the Share of each Class in the range that has each Kind's Label."""
    folder = Folder.find(dir)
    each = _labelled_holdings(range, board, dead, folder)
    by_class = (
        each.group_by("Class", "Kind", "Label")
        .agg(Share=pl.sum("Weight"))
        .with_columns(pl.col("Share") / pl.sum("Share").over("Class", "Kind"))
    )
    return _by_label(each, folder), by_class


def _labelled_holdings(
    given: Given, board: CardText, dead: CardText, folder: Folder
) -> pl.DataFrame:
    """Class, Weight, and a Label of each Kind: for a holding on a board, or for those alike."""
    shared, buried = hand_text.parse(board), hand_text.parse(dead)
    hand_text.check_dealt_together(folder.deck, shared, buried)
    if shared and not FLOP_SIZE <= len(shared) <= BOARD_SIZE:
        raise PokerError(problems.TEMPLATES["no_flop"].format(len(shared)))
    if buried and not shared:
        raise PokerError("dead cards are not supported over all flops: give a board too")
    ranges.exact_holding(text := range_text(given), name_game=False)  # There is no other game here.
    seat = range_seat(text, HOLDEM, folder, shared + buried)
    held = pl.DataFrame({"Class": map(class_name, seat.holes.tolist()), "Weight": seat.weights})
    if shared:
        held = held.hstack(labels(seat.holes.T.astype("uint8"), as_hands(shared), folder))
    else:  # Over all flops, every holding fares as the others of its class do.
        held = held.group_by("Class", maintain_order=True).sum()
        held = held.join(_flops_by_class(folder), on="Class", maintain_order="left_right")
        held = held.with_columns(pl.col("Weight") * pl.col("Flops"))
    return held.unpivot(KINDS, index=["Class", "Weight"], variable_name="Kind", value_name="Label")


def _by_label(each: pl.DataFrame, folder: Folder) -> pl.DataFrame:
    counts = each.group_by("Kind", "Label").agg(Count=pl.sum("Weight"))
    return (
        ordered_labels(folder)
        .join(counts, on=["Kind", "Label"], how="left", maintain_order="left")
        .select("Kind", "Label", pl.col("Count").fill_null(0))
        .with_columns(Probability=pl.col("Count") / pl.sum("Count").over("Kind"))
    )


@lru_cache(maxsize=4)
def _flops_by_class(folder: Folder) -> pl.DataFrame:
    """On how many Flops any one holding of a class has each combination of labels."""
    sizes = {name: len(members) for name, members in classes().items()}
    return (
        catalog.load(folder, "FlopHands")
        .group_by("Class", *KINDS)
        .agg(pl.sum("FlopHandEquiv"))
        .select(
            "Class", *KINDS, Flops=pl.col("FlopHandEquiv") // pl.col("Class").replace_strict(sizes)
        )
        .sort("Class", *KINDS)
        .collect()
    )
