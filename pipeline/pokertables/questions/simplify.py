"""Deck simplification: deals that differ only by suit names are one hand."""

from collections.abc import Iterator

import polars as pl

from pokertables.cards import hand_text, suits
from pokertables.cards.deck import Deck
from pokertables.cards.hand_text import CardText
from pokertables.files.rounding import percent
from pokertables.models import kernel_inputs
from pokertables.styles import Styles
from pokertables.warehouse.folder import Dir, Folder

STYLES: Styles = {
    "RankCombinations": "count",
    "UniqueHands": "count",
    "Deals": "count",
    "WorkSaved": "percent",
}


def simplify(cards: CardText = None, *, deck: Deck | None = None, dir: Dir = None) -> pl.DataFrame:
    """One row a core type, with the share of work saved; given five cards, their unique hand."""
    folder = Folder.find(dir, deck)
    hand = None if cards is None else hand_text.parse_five(cards, folder.deck)
    unique, _ = kernel_inputs.read(folder, "UniqueHands", "SuitPatterns")
    if hand:
        ranks, pattern = suits.simplified(hand, folder.deck)
        return unique.filter(Ranks=ranks, SuitPattern=pattern)
    return unique.group_by("CoreType", maintain_order=True).agg(
        RankCombinations=pl.col("Ranks").n_unique().cast(pl.Int64),
        SuitPatterns=pl.col("SuitPattern").n_unique().cast(pl.Int64),
        UniqueHands=pl.len().cast(pl.Int64),
        Deals=pl.col("Deals").sum(),
        WorkSaved=1 - pl.len() / pl.col("Deals").sum(),
    )


def remarks(rows: pl.DataFrame, *, cards: object, **_: object) -> Iterator[str]:
    """What the command says under the counts."""
    if not cards:
        hands, deals = rows.select("UniqueHands", "Deals").sum().row(0)
        saved = percent(1 - hands / deals)
        yield f"{hands:,} unique hands stand for {deals:,} deals: {saved} of the work is saved."
