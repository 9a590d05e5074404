"""A game's pay lines laid over the hands of its deck."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm

import numpy as np
import polars as pl

from pokertables.cards.card import Ints
from pokertables.errors import PokerError
from pokertables.kernels.draws import Draws
from pokertables.models import kernel_inputs
from pokertables.video_poker.game_file import NOTHING, Line, Machine
from pokertables.warehouse.folder import Folder

_MOST_NEWTON_STEPS = 50


def _conditions(line: Line) -> pl.Expr:
    given = {
        "Hand": [line.hand] if line.hand else [],
        "MainRank": line.ranks,
        "Kicker": line.kickers,
        "Wilds": line.wilds,
    }
    return pl.all_horizontal(
        pl.col(name).is_in(list(values)) for name, values in given.items() if values
    )


@dataclass(frozen=True)
class PayTable:
    game: Machine
    folder: Folder

    @property
    def draws(self) -> Draws:
        return kernel_inputs.draws(self.folder)

    @cached_property
    def fits(self) -> np.ndarray:
        """By line and FiveIndex. The last line is Nothing, which every hand fits."""
        readings = kernel_inputs.five_fits(self.folder)
        fits = np.zeros((len(self.game.lines) + 1, readings["FiveIndex"][-1] + 1), dtype=np.bool_)
        fits[-1] = True
        for row, line in zip(fits, self.game.lines, strict=False):
            row[readings.filter(_conditions(line))["FiveIndex"].to_numpy()] = True
            if line.kickers and readings.filter(Hand=line.hand)["Kicker"].has_nulls():
                raise PokerError(f"{line.name!r} has a kicker, but a {line.hand} has none")
            if not row.any():
                raise PokerError(
                    f"no hand of the deck {self.game.deck.name} fits the line {line.name!r}: "
                    'check its conditions, and the deck, as in deck = { wild = "2" }'
                )
        return fits

    @property
    def names(self) -> pl.Series:
        return pl.Series([*(line.name for line in self.game.lines), NOTHING])

    @cached_property
    def pays(self) -> list[Fraction]:
        return [*(line.pays for line in self.game.lines), Fraction(0)]

    @cached_property
    def unit(self) -> int:
        """How many parts of a coin make every pay whole."""
        unit = lcm(*(pay.denominator for pay in self.pays))
        if max(self.pays) * unit * self.draws.denominator >= 2**62:
            raise PokerError(
                "with this deck, the pays are too large or too finely divided to count"
            )
        return unit

    @cached_property
    def whole_pays(self) -> Ints:
        return np.array([int(pay * self.unit) for pay in self.pays], dtype=np.int64)

    @cached_property
    def lines(self) -> Ints:
        """Each unique hand's line: the highest-paying that it fits, and the first of equals."""
        best: Ints = np.where(self.fits, self.whole_pays[:, None], -1).argmax(axis=0)
        return best[self._five_indexes]

    @cached_property
    def oddities(self) -> list[str]:
        """What the rules allow but the author of a pay table seldom means."""
        used = np.bincount(self.lines, minlength=len(self.pays))
        found = [
            f"The line {line.name!r} never pays: its hands all get another line's pay."
            for line, count in zip(self.game.lines, used, strict=False)
            if line.pays and not count
        ]
        categories = (
            kernel_inputs.unique_hands(self.folder)
            .with_columns(HasLine=self.lines < len(self.game.lines))
            .group_by("Hand")
            .agg(pl.max("Strength"), pl.any("HasLine"))
            .sort("Strength")
        )
        if len(unpaid := categories.filter(pl.col("HasLine").cum_max(), ~pl.col("HasLine"))):
            hands = ", ".join(unpaid["Hand"])
            found.append(f"No line pays for {hands}, although a lower hand has one.")
        return found

    @property
    def _five_indexes(self) -> Ints:
        return kernel_inputs.unique_hands(self.folder)["FiveIndex"].to_numpy()

    @cached_property
    def subset_sums(self) -> Ints:
        return self.draws.subset_sums(self.whole_pays[self.lines])

    @cached_property
    def totals(self) -> Ints:
        return self.draws.totals(self.whole_pays[self.lines])

    @cached_property
    def best_holds(self) -> Ints:
        return self.draws.best_holds(self.totals)

    @cached_property
    def combinations(self) -> list[int]:
        """By line, how often best play ends in it."""
        ways = self.draws.final_ways(self.best_holds)
        sums = np.zeros(len(self.pays), dtype=ways.dtype)
        np.add.at(sums, self.lines, ways)
        return [int(count) for count in sums]

    @cached_property
    def break_even_royal(self) -> float | None:
        """The natural royal's pay at which best play returns 100%, if there is one.

        The return is convex in that pay, since play changes with it, so Newton's method ends
        on the answer. Below what another line pays for a royal, the pay changes nothing.
        """
        royal_lines = [n for n, line in enumerate(self.game.lines) if line.is_natural_royal]
        if not royal_lines:
            return None
        draws, royal = self.draws, self.fits[royal_lines[0]]
        others = [
            pay
            for n, pay in enumerate(self.pays)
            if n != royal_lines[0] and self.fits[n][royal].any()
        ]
        is_royal = royal[self._five_indexes]
        paid_now = self.pays[self.lines[is_royal][0]]
        royals = draws.totals(is_royal.astype(np.int64))
        # Only the holds that can reach a royal matter, and the best of those that cannot.
        best_other = draws.best_holds(self.totals, royals == 0)
        hands, holds = np.nonzero((royals > 0).T | (best_other[:, None] == np.arange(32)))
        starts = np.flatnonzero(np.diff(hands, prepend=-1))
        slopes = royals[holds, hands] / draws.draws[holds]
        values = self.totals[holds, hands] / draws.draws[holds] / self.unit
        chances, change = draws.deals / draws.deals.sum(), 0.0
        for _ in range(_MOST_NEWTON_STEPS):
            worth = values + change * slopes
            best = np.maximum.reduceat(worth, starts)
            slope = np.maximum.reduceat(slopes * (worth == best[hands]), starts)
            step = (1 - (best * chances).sum()) / (slope * chances).sum()
            change += step
            if paid_now + change < max(others):
                return None
            if abs(step) < 1e-7:
                break
        return float(paid_now + change)
