"""The model's measures. DAX cannot be run without Power BI, so the tests run a SQL twin."""

from dataclasses import dataclass

WHOLE, PERCENT = "#,0", "0.000000%"


@dataclass(frozen=True)
class Measure:
    name: str
    tables: tuple[str, ...]
    """Those that it needs; it is filed under the first."""
    format: str
    meaning: str
    dax: str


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


_SLICER = ("Five_Full", "FiveExp_Full", "Cards", "Five", "Hands")
_HOLE_CARDS = ("HoleCardOdds", "HoleCards", "Hands")

MEASURES = [
    *_of_reduced("Five"),
    *_of_reduced("Seven"),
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
        "0.00%",
        "The chosen hole cards' share of the pot against a random hand, weighted by holdings.",
        "DIVIDE(SUMX(HoleCards, HoleCards[Equity] * HoleCards[Combinations]), "
        "SUM(HoleCards[Combinations]))",
    ),
    Measure(
        "Hands With Picked Cards",
        _SLICER,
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
        _SLICER,
        PERCENT,
        "The exact chance that five cards which include the picked ones are the hand.",
        "DIVIDE([Hands With Picked Cards], "
        "CALCULATE([Hands With Picked Cards], REMOVEFILTERS(Hands)))",
    ),
]
