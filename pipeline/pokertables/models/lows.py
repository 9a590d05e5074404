"""Five-card hands ranked as lows, and the lookup that grows from them."""

from collections.abc import Iterator

from pokertables.models.glossary import glossary
from pokertables.warehouse.table import Column, Table


def _results(prefix: str, ranking: str, best: str) -> Iterator[Column]:
    yield Column(f"{prefix}Hand", "VARCHAR", f"The category in {ranking}; High Card is the best.")
    yield Column(f"{prefix}Strength", "BIGINT", f"The {ranking} order: higher wins. 1 to {best}.")
    yield Column(f"{prefix}Description", "VARCHAR", f"The {ranking} low in words: seven-five low.")
    yield Column(f"{prefix}Ranks", "VARCHAR", f"The ranks in the order that {ranking} compares.")


columns = glossary(
    *_results("AceToFive", "ace-to-five", "6,175, which is 5-4-3-2-A"),
    *_results("DeuceToSeven", "deuce-to-seven", "7,462, which is 7-5-4-3-2 unsuited"),
    Column("IsEightOrBetter", "BOOLEAN", "Five distinct ranks, none over eight, with the ace low."),
    Column("Strength", "BIGINT", "The AceToFiveStrength of the best five: higher wins."),
)
TABLES = [
    Table(
        "FiveLows",
        "A row of Five, ranked as an ace-to-five low and as a deuce-to-seven low.",
        columns(
            "FiveIndex FiveCards Type FiveEquiv "
            "AceToFiveHand AceToFiveStrength AceToFiveDescription AceToFiveRanks IsEightOrBetter "
            "DeuceToSevenHand DeuceToSevenStrength DeuceToSevenDescription DeuceToSevenRanks "
            "RankKey"
        ),
        references={"FiveIndex": "Five"},
        built="on first use",
        decks="standard",
    ),
    Table(
        "LowLookup",
        "A set of five to seven ranks, with its best ace-to-five low.",
        columns("RankKey CardCount Strength Description IsEightOrBetter"),
        built="on first use",
        decks="standard",
    ),
]
