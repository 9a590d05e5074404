"""Five-card draw: which cards to keep."""

from functools import lru_cache

import numpy as np
import polars as pl

from pokertables.cards import hand_text
from pokertables.cards.card import Hand, Ints, as_hands
from pokertables.cards.hand_text import CardText
from pokertables.errors import PokerError, choose, option, whole_number
from pokertables.kernels.draws import ALL, HELD, PREFERRED, Draws
from pokertables.models import kernel_inputs
from pokertables.styles import Styles
from pokertables.warehouse.folder import Dir, Folder

ABOUT_BEATS = (
    "Beats is the chance of winning a showdown (a tie is half) against one opponent with a deck "
    "of their own, who keeps a straight or better, else their matched cards, else their two "
    "highest cards. It ignores betting."
)
ABOUT_SUMMARY = "Before is the chance of a hand as dealt, and After once the best hold is drawn to."
_TWO_HIGHEST = 0b11000


def draw(
    cards: CardText = None,
    max_discards: int = 3,
    *,
    goal: str | None = None,
    summary: bool = False,
    dir: Dir = None,
) -> pl.DataFrame:
    """Every allowed hold of five cards, best first, with the exact chance of each final category.

    Beats is the chance of winning a showdown against one opponent with a fixed way of drawing,
    and ignores betting. With a `goal`, holds are ranked by AtLeast, the chance of that category
    or better. `summary` takes no cards: it gives each category's chance Before and After the draw.
    """
    if summary == (cards is not None):
        raise PokerError(f"give five cards, or {option('summary', True)} without cards")
    folder = Folder.find(dir)
    allowed = 5 - whole_number(max_discards, option("max_discards"), 0, 5) <= HELD
    hand = None if summary else tuple(sorted(hand_text.parse_five(cards, folder.deck)))
    names = kernel_inputs.scorer(folder).hand_names
    least = None if goal is None else names.index(choose(goal, names, "hand"))
    return _holds(hand, allowed, least, folder) if hand else _summary(allowed, least, folder)


def styles(rows: pl.DataFrame) -> Styles:
    """Every fraction is a chance, and the categories' columns take their names from the tables."""
    return {"Draws": "count", **dict.fromkeys(rows.select(pl.col(pl.Float64)).columns, "percent")}


def remarks(rows: pl.DataFrame, *, summary: bool, **_: object) -> list[str]:
    return [ABOUT_SUMMARY if summary else ABOUT_BEATS]


def _strengths_and_categories(folder: Folder) -> tuple[Ints, Ints]:
    """Of each unique hand; categories count from 0."""
    strengths = kernel_inputs.unique_hands(folder)["Strength"].to_numpy()
    return strengths, kernel_inputs.scorer(folder).hand_orders[strengths] - 1


@lru_cache(maxsize=4)
def _points(folder: Folder) -> tuple[Ints, int]:
    """By Strength, two for each of the opponent's outcomes beaten and one for each tied; of all."""
    draws, (strengths, categories) = kernel_inputs.draws(folder), _strengths_and_categories(folder)
    holds = _opponent_holds(
        draws, categories >= kernel_inputs.scorer(folder).hand_names.index("Straight")
    )
    ways = np.zeros(strengths.max() + 1, dtype=np.int64)
    np.add.at(ways, strengths, draws.final_ways(holds))
    common = np.gcd.reduce(ways)  # Keeps later sums within 64 bits.
    ways //= common
    return 2 * ways.cumsum() - ways, 2 * int(ways.sum())


@lru_cache(maxsize=4)
def _by_subset(folder: Folder) -> tuple[Ints, Ints]:
    """Sums of points, and counts by category."""
    draws, (strengths, categories) = kernel_inputs.draws(folder), _strengths_and_categories(folder)
    return draws.subset_sums(_points(folder)[0][strengths]), draws.subset_counts(categories)


def _opponent_holds(draws: Draws, stands_pat: np.ndarray) -> Ints:
    ranks = draws.hands // 4
    neighbours = 0b11 << np.arange(4)[:, None]
    matched = np.bitwise_or.reduce((ranks[1:] == ranks[:-1]) * neighbours)
    return np.where(stands_pat, ALL, np.where(matched, matched, _TWO_HIGHEST))


def _holds(hand: Hand, allowed: np.ndarray, least: int | None, folder: Folder) -> pl.DataFrame:
    scorer, draws = kernel_inputs.scorer(folder), kernel_inputs.draws(folder)
    (points, most), (sums, by_category) = _points(folder), _by_subset(folder)
    own = int(scorer.strengths(as_hands(hand))[0])
    own_category = np.identity(len(scorer.hand_names), np.int64)[scorer.hand_orders[own] - 1]
    totals = draws.totals_of(hand, points[own], sums)
    counts = draws.totals_of(hand, own_category, by_category)
    reached = counts[:, least or 0 :].sum(axis=1)
    holds = PREFERRED[allowed[PREFERRED]]
    holds = holds[np.lexsort([-(each * draws.scale)[holds] for each in (totals, reached)])]
    ways = draws.draws[holds]
    return pl.DataFrame(
        {
            **draws.describe(hand, holds),
            **({} if least is None else {"AtLeast": reached[holds] / ways}),
            "Beats": totals[holds] / (ways * most),
            **{
                name.title().replace(" ", ""): counts[holds, c] / ways
                for c, name in enumerate(scorer.hand_names)
            },
        }
    )


def _summary(allowed: np.ndarray, least: int | None, folder: Folder) -> pl.DataFrame:
    draws, (strengths, categories) = kernel_inputs.draws(folder), _strengths_and_categories(folder)
    candidates = allowed[:, None]
    if least is not None:
        reached = (
            draws.totals((categories >= least).astype(np.int64)) * (draws.scale * allowed)[:, None]
        )
        candidates = candidates & (reached == reached.max(axis=0))
    holds = draws.best_holds(draws.totals(_points(folder)[0][strengths]), candidates)
    before, after = (
        np.bincount(categories, ways) for ways in (draws.deals, draws.final_ways(holds))
    )
    names = kernel_inputs.scorer(folder).hand_names
    return pl.DataFrame(
        {"Hand": names, "Before": before / before.sum(), "After": after / after.sum()}
    ).reverse()
