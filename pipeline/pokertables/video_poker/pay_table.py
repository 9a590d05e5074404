"""A game's pay lines laid over the hands of its deck."""

from fractions import Fraction
from functools import cached_property
from math import lcm

import numpy as np
import polars as pl

from pokertables.cards.card import Ints
from pokertables.errors import PokerError
from pokertables.models import kernel_inputs
from pokertables.video_poker.game_file import NOTHING, ROYAL, Line, Machine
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


def _fits(game: Machine, folder: Folder) -> np.ndarray:
    """By line and FiveIndex. The last line is Nothing, which every hand fits."""
    readings = kernel_inputs.five_fits(folder)
    fits = np.zeros((len(game.lines) + 1, readings["FiveIndex"][-1] + 1), dtype=np.bool_)
    fits[-1] = True
    for row, line in zip(fits, game.lines, strict=False):
        row[readings.filter(_conditions(line))["FiveIndex"].to_numpy()] = True
        if line.kickers and readings.filter(Hand=line.hand)["Kicker"].has_nulls():
            raise PokerError(f"{line.name!r} has a kicker, but a {line.hand} has none")
        if not row.any():
            raise PokerError(
                f"no hand of the deck {game.deck.name} fits the line {line.name!r}: "
                'check its conditions, and the deck, as in deck = { wild = "2" }'
            )
    return fits


class PayTable:
    def __init__(self, game: Machine, folder: Folder) -> None:
        kernel_inputs.ensure(folder, "UniqueHands", "FiveFits")
        self.game, self.fits, self.draws = game, _fits(game, folder), kernel_inputs.draws(folder)
        self.hands = kernel_inputs.table(folder, "UniqueHands")
        self.names = pl.Series([*(line.name for line in game.lines), NOTHING])
        self.pays = [*(line.pays for line in game.lines), Fraction(0)]
        self.unit = lcm(*(pay.denominator for pay in self.pays))
        """How many parts of a coin make every pay whole."""
        if max(self.pays) * self.unit * self.draws.denominator >= 2**62:
            raise PokerError(
                "with this deck, the pays are too large or too finely divided to count"
            )
        whole_pays = np.array([int(pay * self.unit) for pay in self.pays], dtype=np.int64)
        best: Ints = np.where(self.fits, whole_pays[:, None], -1).argmax(axis=0)
        self.lines = best[self.hands["FiveIndex"].to_numpy()]
        """Each unique hand's line: the highest-paying that it fits, and the first of equals."""
        self.paid = whole_pays[self.lines]
        """Each unique hand's pay, in parts of a coin."""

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
            self.hands.with_columns(HasLine=self.lines < len(self.game.lines))
            .group_by("Hand")
            .agg(pl.max("Strength"), pl.any("HasLine"))
            .sort("Strength")
        )
        if len(unpaid := categories.filter(pl.col("HasLine").cum_max(), ~pl.col("HasLine"))):
            hands = ", ".join(unpaid["Hand"])
            found.append(f"No line pays for {hands}, although a lower hand has one.")
        return found

    @cached_property
    def subset_sums(self) -> Ints:
        return self.draws.subset_sums(self.paid)

    @cached_property
    def totals(self) -> Ints:
        return self.draws.totals(self.paid)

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
        lines = enumerate(self.game.lines)
        royal_lines = [n for n, line in lines if line.hand == ROYAL and line.wilds == (0,)]
        if not royal_lines:
            return None
        draws, royal = self.draws, self.fits[royal_lines[0]]
        others = [
            pay
            for n, pay in enumerate(self.pays)
            if n != royal_lines[0] and self.fits[n][royal].any()
        ]
        is_royal = royal[self.hands["FiveIndex"].to_numpy()]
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
