"""Five-card draw: which cards to keep."""

from functools import cached_property, lru_cache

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
    game = _game(folder)
    least = None if goal is None else game.names.index(choose(goal, game.names, "hand"))
    return game.holds(hand, allowed, least) if hand else game.summary(allowed, least)


def styles(rows: pl.DataFrame) -> Styles:
    """Every fraction is a chance, and the categories' columns take their names from the tables."""
    return {"Draws": "count", **dict.fromkeys(rows.select(pl.col(pl.Float64)).columns, "percent")}


def remarks(rows: pl.DataFrame, *, summary: bool, **_: object) -> list[str]:
    return [ABOUT_SUMMARY if summary else ABOUT_BEATS]


class _Game:
    """What each unique hand is worth against the opponent."""

    def __init__(self, folder: Folder) -> None:
        self.scorer, self.draws = kernel_inputs.scorer(folder), kernel_inputs.draws(folder)
        self.names = self.scorer.hand_names
        self.strengths = kernel_inputs.table(folder, "UniqueHands")["Strength"].to_numpy()
        self.categories = self.scorer.hand_orders[self.strengths] - 1
        theirs = _opponent_holds(self.draws, self.categories >= self.names.index("Straight"))
        ways = np.zeros(self.strengths.max() + 1, dtype=np.int64)
        np.add.at(ways, self.strengths, self.draws.final_ways(theirs))
        ways //= np.gcd.reduce(ways)  # Keeps later sums within 64 bits.
        self.points, self.most_points = 2 * ways.cumsum() - ways, 2 * int(ways.sum())
        """By Strength, two for each of the opponent's outcomes beaten and one for each tied."""

    @cached_property
    def by_subset(self) -> tuple[Ints, Ints]:
        """Sums of points, and counts by category."""
        sums = self.draws.subset_sums(self.points[self.strengths])
        return sums, self.draws.subset_counts(self.categories)

    def holds(self, hand: Hand, allowed: np.ndarray, least: int | None) -> pl.DataFrame:
        draws, (sums, by_category) = self.draws, self.by_subset
        own = int(self.scorer.strengths(as_hands(hand))[0])
        own_category = np.identity(len(self.names), np.int64)[self.scorer.hand_orders[own] - 1]
        totals = draws.totals_of(hand, self.points[own], sums)
        counts = draws.totals_of(hand, own_category, by_category)
        reached = counts[:, least or 0 :].sum(axis=1)
        holds = PREFERRED[allowed[PREFERRED]]
        holds = holds[np.lexsort([-(each * draws.scale)[holds] for each in (totals, reached)])]
        columns, ways = draws.describe(hand, holds), draws.draws[holds]
        if least is not None:
            columns["AtLeast"] = reached[holds] / ways
        columns["Beats"] = totals[holds] / (ways * self.most_points)
        for name, count in zip(self.names, counts[holds].T, strict=True):
            columns[name.title().replace(" ", "")] = count / ways
        return pl.DataFrame(columns)

    def summary(self, allowed: np.ndarray, least: int | None) -> pl.DataFrame:
        draws, candidates = self.draws, allowed[:, None]
        if least is not None:
            reached = draws.totals((self.categories >= least).astype(np.int64))
            reached *= (draws.scale * allowed)[:, None]
            candidates = candidates & (reached == reached.max(axis=0))
        holds = draws.best_holds(draws.totals(self.points[self.strengths]), candidates)
        before = np.bincount(self.categories, draws.deals)
        after = np.bincount(self.categories, draws.final_ways(holds))
        chances = {"Before": before / before.sum(), "After": after / after.sum()}
        return pl.DataFrame({"Hand": self.names, **chances}).reverse()


_game = lru_cache(maxsize=4)(_Game)


def _opponent_holds(draws: Draws, stands_pat: np.ndarray) -> Ints:
    ranks = draws.hands // 4
    neighbours = 0b11 << np.arange(4)[:, None]
    matched = np.bitwise_or.reduce((ranks[1:] == ranks[:-1]) * neighbours)
    return np.where(stands_pat, ALL, np.where(matched, matched, _TWO_HIGHEST))
