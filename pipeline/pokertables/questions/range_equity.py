"""The equity of a Hold'em range against another, on flops that can really be dealt."""

import numpy as np
import polars as pl

from pokertables.cards import cells, hand_text, suits
from pokertables.cards.card import JOKER
from pokertables.cards.games import FLOP_SIZE, HOLDEM
from pokertables.kernels.equity import Seat, by_flop
from pokertables.kernels.rank_sets import combinations
from pokertables.models import kernel_inputs
from pokertables.questions import spots
from pokertables.warehouse.folder import Dir, Folder


def equity_by_real_flop(mine: str, theirs: str, *, dir: Dir = None) -> pl.DataFrame:
    """The first range's Equity on each Flop that can be dealt, beside its kind's row of Flops.

    One flop stands for all that neither range can tell from it, and Deals counts them all.
    """
    folder, flops = Folder.find(dir), combinations(FLOP_SIZE, JOKER)[::-1]
    spot = spots.seated([mine, theirs], (), (), HOLDEM, folder)
    spots.remark_on(found := by_flop(spot, flops), [mine, theirs], 0)
    masks, kinds = suits.renamed_masks(flops), kernel_inputs.table(folder, "Flops")
    examples = suits.renamed_masks(cells.read([kinds["ExampleFlop"]], None)[0].faces)
    alike = masks[_renamings_that_keep(spot.seats[0]) & _renamings_that_keep(spot.seats[1])]
    shares = spots.equities(found.records, found.deals, HOLDEM)["Equity"]
    # The sweep deals one of the boards that are alike, so only a whole group's sums are true.
    return (
        pl.DataFrame({"Deals": found.deals, "Equity": shares})
        .head(flops.shape[1])
        .with_columns(Flop=hand_text.spell_hands(flops), Group=alike.max(0), Kind=masks.max(0))
        .sort(pl.Series(masks[0]), descending=True)
        .group_by("Group", "Kind", maintain_order=True)
        .agg(
            pl.first("Flop"),
            pl.col("Equity").fill_nan(0).dot("Deals") / pl.sum("Deals"),
            pl.sum("Deals"),
        )
        .filter(pl.col("Deals") > 0)
        .join(kinds.with_columns(Kind=examples.max(0)), on="Kind", maintain_order="left")
        .drop("Group", "Kind", "ExampleFlop", "FlopEquiv")
    )


def _renamings_that_keep(seat: Seat) -> np.ndarray:
    """For each renaming of the suits, whether it leaves the range as it is."""
    masks = suits.renamed_masks(seat.holes.T)
    ordered = np.hstack([np.sort(masks), seat.weights[masks.argsort()]])
    return np.asarray((ordered == ordered[0]).all(axis=1))
