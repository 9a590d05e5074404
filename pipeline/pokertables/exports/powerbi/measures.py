"""The model's measures."""

from pokertables.exports.powerbi import best_possible
from pokertables.exports.powerbi.dax import PERCENT, SHORT_PERCENT, WHOLE, Measure
from pokertables.queries import labels


def _of_reduced(table: str) -> list[Measure]:
    total = f"Sum {table} Equiv"
    return [
        Measure(
            total,
            (table,),
            WHOLE,
            f"How many real {table.lower()}-card hands the rows stand for.",
            f"SUM({table}[{table}Equiv])",
        ),
        Measure(
            f"Share of {table} Card Hands",
            (table,),
            PERCENT,
            f"{total} as a share of all {table.lower()}-card hands.",
            f"DIVIDE([{total}], CALCULATE([{total}], REMOVEFILTERS()))",
        ),
    ]


_HOLE_CARDS = ("HoleCardOdds", "HoleCards", "Hands")
_PREFLOP = [
    Measure(
        "Hole Card Deals",
        _HOLE_CARDS,
        WHOLE,
        "Deals of the chosen hole cards and a board, counting every holding of each class.",
        "SUMX(HoleCardOdds, HoleCardOdds[Count] * RELATED(HoleCards[Combinations]))",
    ),
    Measure(
        "Chance by the River",
        _HOLE_CARDS,
        PERCENT,
        "The chance that the chosen hole cards end as the hand; with none chosen, that any do.",
        "DIVIDE([Hole Card Deals], CALCULATE([Hole Card Deals], REMOVEFILTERS(Hands)))",
    ),
    Measure(
        "Equity Against Random",
        ("HoleCards",),
        SHORT_PERCENT,
        "The chosen hole cards' share of the pot against a random hand, weighted by holdings.",
        "DIVIDE(SUMX(HoleCards, HoleCards[Equity] * HoleCards[Combinations]), "
        "SUM(HoleCards[Combinations]))",
    ),
    Measure(
        "Equity Against Class",
        ("MatchupClasses", "HoleCards", "OpponentClasses"),
        "0.0%",
        "The chosen hole cards' share of the pot against the opponent's class, over all deals.",
        """DIVIDE(
    SUM(MatchupClasses[Wins]) + SUM(MatchupClasses[Ties]) / 2,
    SUM(MatchupClasses[Wins]) + SUM(MatchupClasses[Ties]) + SUM(MatchupClasses[Losses])
)""",
    ),
]

_OUTCOMES = ("Hands", *(f"{kind}Labels" for kind in labels.KINDS))
_FLOP_TABLES = ("FlopHands", "Flops", "HoleCards", *_OUTCOMES)
_FLOPS = [
    Measure(
        "Flop Deals",
        _FLOP_TABLES,
        WHOLE,
        "How many real deals of hole cards and a flop the rows stand for.",
        "SUM(FlopHands[FlopHandEquiv])",
    ),
    Measure(
        "Share of Flop Deals",
        _FLOP_TABLES,
        SHORT_PERCENT,
        "The chance of the label, for the chosen hole cards on the chosen flops.",
        "DIVIDE([Flop Deals], CALCULATE([Flop Deals], "
        + ", ".join(f"REMOVEFILTERS({table})" for table in _OUTCOMES)
        + "))",
    ),
    Measure(
        "Mean Flop Equity",
        _FLOP_TABLES,
        SHORT_PERCENT,
        "The share of the pot against a random hand after the flop, weighted by deals.",
        "DIVIDE(SUMX(FlopHands, FlopHands[Equity] * FlopHands[FlopHandEquiv]), [Flop Deals])",
    ),
]


_REAL_FIVES = ("Five_Full", "FiveExp_Full", "Cards", "Five", "Hands")
_PICKED_CARDS = [
    Measure(
        "Hands With Picked Cards",
        _REAL_FIVES,
        WHOLE,
        "The real five-card hands that hold every picked card; with none picked, all of them.",
        """VAR Picked = IF(ISFILTERED(Cards), COUNTROWS(Cards), 0)
RETURN
    SWITCH(
        TRUE(),
        Picked = 0, COUNTROWS(Five_Full),
        Picked > 5, BLANK(),
        COUNTROWS(
            FILTER(
                VALUES(FiveExp_Full[FiveFullIndex]),
                CALCULATE(DISTINCTCOUNT(FiveExp_Full[Card])) = Picked
            )
        )
    )""",
    ),
    Measure(
        "Chance With Picked Cards",
        _REAL_FIVES,
        PERCENT,
        "The exact chance that five cards which include the picked ones are the hand.",
        "DIVIDE([Hands With Picked Cards], "
        "CALCULATE([Hands With Picked Cards], REMOVEFILTERS(Hands)))",
    ),
]

MEASURES = [
    *_of_reduced("Five"),
    *_of_reduced("Seven"),
    *_PREFLOP,
    *_FLOPS,
    *_PICKED_CARDS,
    *best_possible.OF_FIVE_CARDS,
    *best_possible.IN_HOLDEM,
]
