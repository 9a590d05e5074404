"""What the kernels add to replayed hands: each known hand's strength, and each pot's shares."""

from collections.abc import Iterator

import numpy as np
import numpy.typing as npt
import polars as pl

from pokertables.cards.card import BLANK, HandArray
from pokertables.cards.games import BOARD_SIZE, FLOP_SIZE
from pokertables.cards.hand_text import spell_hands
from pokertables.kernels.equity import Rules, of_known_deals
from pokertables.kernels.pots import PARTS, POT, TIES, WINS
from pokertables.models import kernel_inputs
from pokertables.played.variants import VARIANTS, Variant
from pokertables.warehouse.folder import Folder

_SHOWINGS = {"Hole": pl.String, "Hand": pl.String, "Strength": pl.Int64}
_SHARES = {"Share": pl.Float64, "Variance": pl.Float64}


def showings(hands: pl.DataFrame, seats: pl.DataFrame, folder: Folder) -> pl.DataFrame:
    """Score the seats whose cards are all known: each Hole as text, and any best hand."""
    is_dealt_well = pl.col("IsRanked") & ~pl.col("HasOddBoard") & ~pl.col("HasOddCards")
    of_hands = hands.select("Game", "HoleSize", BoardMask=pl.col("BoardMask") * is_dealt_well)
    known = seats.filter(pl.col("CardMask") != 0).select(
        *("TextIndex", "SeatRow", "CardMask", "ShownMask"),
        *("HasFolded", "Matched", "Collected", "CashedOut"),
    )
    known = (
        known.hstack(of_hands[known["TextIndex"]])
        .filter(pl.col("CardMask").bitwise_count_ones() == pl.col("HoleSize"))
        .with_columns(pl.col("BoardMask") * ~pl.col("HasFolded"))
    )
    found = [known.clear().hstack(pl.DataFrame(schema=_SHOWINGS))]
    for variant, rows in _by_variant(known):
        holes, boards = _faces(rows["CardMask"], variant.hole_size), _faces(rows["BoardMask"])
        strengths = np.zeros(rows.height, dtype=np.uint32)
        names = pl.Series([None], dtype=pl.String)
        if (has_board := boards[FLOP_SIZE - 1] != BLANK).any():
            scorer = kernel_inputs.scorer(_tables_of(folder, variant))
            playing, boards = holes[:, has_board], boards[:, has_board]
            strengths[has_board] = scorer.on_boards(playing, boards, variant.game.must_play)
            names = scorer.results["Hand"]
        found.append(
            rows.with_columns(
                Hole=spell_hands(holes[::-1]).str.replace_all(" ", "", literal=True),
                Hand=names[strengths],
                Strength=pl.Series(strengths).cast(pl.Int64).replace(0, None),
            )
        )
    return pl.concat(found)


def pot_shares(contests: pl.DataFrame, folder: Folder) -> pl.DataFrame:
    """Count each contender's exact Share over the boards to come, and its Variance."""
    found = [contests.clear().hstack(pl.DataFrame(schema=_SHARES))]
    for variant, rows in _by_variant(contests):
        deal = rows["Contest"].rank("dense").to_numpy().astype(np.int64) - 1
        player = rows["Contender"].to_numpy() - 1
        size = (player.max() + 1, deal.max() + 1)
        holes = np.full((size[0], variant.hole_size, size[1]), BLANK, dtype=np.uint8)
        boards, in_pot = np.empty((BOARD_SIZE, size[1]), np.uint8), np.zeros(size, np.bool_)
        holes[player, :, deal] = _faces(rows["CardMask"], variant.hole_size).T
        boards[:, deal] = _faces(rows["BoardMask"])
        in_pot[player, deal] = rows["IsInPot"].to_numpy()

        own = _tables_of(folder, variant)
        scorers = tuple(kernel_inputs.scorer(own, ranking) for ranking in variant.game.rankings)
        tally = of_known_deals(Rules(variant.game, scorers), holes, boards, in_pot)
        chances = tally.records[player, deal] / tally.deals[player, deal, None]
        share, wins, ties = chances[:, PARTS] / POT, chances[:, WINS], chances[:, TIES]
        # Every split is taken to be of the player's average size.
        square = wins + (share - wins) ** 2 / np.where(ties > 0, ties, 1)
        found.append(rows.with_columns(Share=share, Variance=(square - share**2).clip(min=0)))
    return pl.concat(found).filter("IsInPot")


def _by_variant(rows: pl.DataFrame) -> Iterator[tuple[Variant, pl.DataFrame]]:
    return ((VARIANTS[name], own) for (name,), own in rows.group_by("Game"))


def _tables_of(folder: Folder, variant: Variant) -> Folder:
    return Folder.find(folder.root, variant.deck)


def _faces(masks: pl.Series, places: int = BOARD_SIZE) -> HandArray:
    """Each mask's cards, lowest first, and then blanks."""
    left: npt.NDArray[np.int64] = masks.to_numpy()
    faces = np.empty((places, len(masks)), dtype=np.uint8)
    for place in range(places):
        lowest = left & -left
        faces[place] = np.where(lowest, np.bitwise_count(lowest - 1), BLANK)
        left = left ^ lowest
    return faces
