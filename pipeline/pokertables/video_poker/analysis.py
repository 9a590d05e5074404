"""Video poker under optimal play, exactly."""

import os
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

import numpy as np
import polars as pl

from pokertables.cards import hand_text, suits
from pokertables.cards.card import BLANK, as_hands
from pokertables.cards.hand_text import CardText
from pokertables.errors import PokerError, in_callers_terms
from pokertables.kernels.draws import PREFERRED
from pokertables.progress import say
from pokertables.styles import Styles
from pokertables.video_poker import game_file
from pokertables.video_poker.game_file import Machine
from pokertables.video_poker.pay_table import PayTable
from pokertables.warehouse.folder import Dir, Folder

GameName = str | os.PathLike[str]
"""A shipped game's name, or a game file."""
Pays = Mapping[str, float | str] | None

STYLES: Styles = {
    **dict.fromkeys(["Return", "HouseEdge"], "fine percent"),
    **dict.fromkeys(["Probability", "HitFrequency"], "percent"),
    **dict.fromkeys(["Combinations", "Deals", "Draws"], "count"),
    **dict.fromkeys(["Pays", "Variance", "BreakEvenRoyal", "ExpectedValue", "Cost"], "figure"),
}
TIE_RULE = (
    "Of holds worth the same, the one that keeps more cards is played, then the higher cards."
)

_analysed = lru_cache(maxsize=2)(PayTable)


def _pay_table(machine: Machine, pays: Pays, dir: Dir) -> PayTable:
    if not isinstance(pays, Mapping | None):
        raise PokerError('pays is a dict of lines and their pays, such as {"Flush": 5}')
    machine = machine.with_pays(pays or {})
    if pays and machine.coins > 1:
        changed = in_callers_terms(command="--pay", python="pays=")
        say(f"{changed} is for one coin, although the file's pays are for {machine.coins}.")
    table = _analysed(machine, Folder.find(dir, machine.deck))
    for oddity in table.oddities:
        say(oddity)
    return table


def games() -> pl.DataFrame:
    """The games that ship. Copy one's File to start a game of your own."""
    rows = []
    for name, path in game_file.shipped().items():
        game = game_file.load(path)
        pays = "-".join(str(line.pays) for line in game.lines)
        rows.append((name, game.title, game.deck.name, pays, str(path)))
    return pl.DataFrame(rows, ["Game", "Title", "Deck", "Pays", "File"], orient="row")


def analyze(
    game: GameName, pays: Pays = None, *, summary: bool = False, dir: Dir = None
) -> pl.DataFrame:
    """One row a pay line, and one for nothing. The Return column sums to the game's return.

    `game` is a shipped game's name or a TOML file, and `pays` changes lines' pays per coin.
    `summary` gives one row: Return, HouseEdge, Variance, HitFrequency and BreakEvenRoyal.
    """
    table = _pay_table(game_file.load(game), pays, dir)
    total = sum(table.combinations)
    chances = [Fraction(count, total) for count in table.combinations]
    lines = list(zip(table.pays, chances, strict=True))
    if summary:
        mean = sum(pay * chance for pay, chance in lines)
        figures = {
            "Return": mean,
            "HouseEdge": 1 - mean,
            "Variance": sum((pay - mean) ** 2 * chance for pay, chance in lines),
            "HitFrequency": sum(chance for pay, chance in lines if pay),
        }
        row = {name: float(figure) for name, figure in figures.items()}
        return pl.DataFrame([row | {"BreakEvenRoyal": table.break_even_royal}]).cast(pl.Float64)
    counts = pl.Series(map(str, table.combinations))
    return pl.DataFrame(
        {
            "Line": table.names,
            "Pays": [float(pay) for pay in table.pays],
            "Combinations": counts.cast(pl.Int64 if total < 2**63 else pl.Decimal(38, 0)),
            "Probability": list(map(float, chances)),
            "Return": [float(pay * chance) for pay, chance in lines],
        }
    )


def hold(game: GameName, cards: CardText, pays: Pays = None, *, dir: Dir = None) -> pl.DataFrame:
    """All 32 holds, best first: the ExpectedValue per coin, and the Cost against the best."""
    machine = game_file.load(game)
    dealt = hand_text.parse_five(cards, machine.deck)
    table = _pay_table(machine, pays, dir)
    draws = table.draws
    hand = tuple(draws.in_order(as_hands(dealt))[:, 0].tolist())
    ranks, pattern = suits.simplified(hand, table.game.deck)
    unique = table.hands.filter(Ranks=ranks, SuitPattern=pattern)
    own_pay = table.paid[unique["UniqueIndex"].item() - 1]
    scaled = draws.totals_of(hand, own_pay, table.subset_sums) * draws.scale
    holds = PREFERRED[np.argsort(-scaled[PREFERRED], kind="stable")]
    return pl.DataFrame(
        {
            **draws.describe(hand, holds),
            "ExpectedValue": scaled[holds] / (draws.denominator * table.unit),
            "Cost": (scaled.max() - scaled[holds]) / (draws.denominator * table.unit),
        }
    )


def strategy(game: GameName, pays: Pays = None, *, dir: Dir = None) -> pl.DataFrame:
    """The best Hold and its ExpectedValue for every unique hand. Weigh the rows by Deals."""
    table = _pay_table(game_file.load(game), pays, dir)
    draws, holds = table.draws, table.best_holds
    is_held = holds >> np.arange(5)[:, None] & 1 == 1
    kept, discarded = (np.where(cards, draws.hands, BLANK) for cards in (is_held, ~is_held))
    hands = table.hands.select(
        "UniqueIndex", "CoreType", "Ranks", "SuitPattern", "Example", "Deals"
    )
    return hands.with_columns(
        Line=table.names.gather(table.lines),
        Hold=hand_text.joined(np.sort(kept, axis=0), " "),
        Discard=hand_text.joined(np.sort(discarded, axis=0), " "),
        ExpectedValue=table.totals[holds, np.arange(len(holds))]
        / (draws.draws[holds] * table.unit),
    )
