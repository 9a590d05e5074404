"""The slicers' measures: the best hand still possible, by a wildcard search of the reduced hands.

A slicer with nothing picked lets every row through, which here means no card: hence ISFILTERED.
"""

from pokertables.cards.games import BOARD_SIZE, HAND_SIZE, HOLDEM
from pokertables.exports.powerbi.dax import Measure
from pokertables.exports.powerbi.pickers import BOARD, SEATS

# As search_pattern does, a pattern lists the cards in their order in a row: the wild ones, whose
# NCard is their SCard, and then by rank, N before S.
_SEARCH = """VAR Seen = {seen}
VAR Held = FILTER(ALL(Cards), Cards[Card] IN Seen)
VAR NoFlush = "*" & CONCATENATEX(
    Held,
    Cards[NCard] & "*",
    "",
    IF(Cards[NCard] = Cards[SCard], 0, Cards[Rank]),
    ASC
)
RETURN
    IF(
        {is_answerable},
        MAX(
            MAXX(FILTER(ALL({table}), SEARCH(NoFlush, {text}, 1, 0) > 0), {table}[Strength]),
            MAXX(
                ALL(Cards[Suit]),
                VAR FlushSuit = Cards[Suit]
                VAR InSuit = "*" & CONCATENATEX(
                    Held,
                    IF(Cards[Suit] = FlushSuit, Cards[SCard], Cards[NCard]) & "*",
                    "",
                    IF(
                        Cards[NCard] = Cards[SCard],
                        0,
                        2 * Cards[Rank] + IF(Cards[Suit] = FlushSuit, 1, 0)
                    ),
                    ASC
                )
                RETURN
                    MAXX(FILTER(ALL({table}), SEARCH(InSuit, {text}, 1, 0) > 0), {table}[Strength])
            )
        )
    )"""


def _best_possible(
    suffix: str, tables: tuple[str, ...], whose: str, seen: str, is_answerable: str
) -> list[Measure]:
    """Searches the first of `tables` for the cards in the DAX table `seen`."""
    table, strength = tables[0], f"Best Possible Strength{suffix}"
    best = f"the best hand still possible from {whose}."
    search = _SEARCH.format(
        seen=seen, is_answerable=is_answerable, table=table, text=f"{table}[{table}Cards]"
    )

    def of_strongest(column: str, format: str | None, meaning: str) -> Measure:
        # Not the highest Score, which in the short deck puts a full house above a flush.
        dax = (
            f"VAR Strongest = [{strength}]\n"
            f"RETURN MAXX(FILTER(ALL(Five), Five[Strength] = Strongest), Five[{column}])"
        )
        return Measure(f"Best Possible {column}{suffix}", tables, format, meaning, dax)

    return [
        Measure(strength, tables, "0", f"The Strength of {best}", search),
        of_strongest("Score", "0", f"The Score of {best} It ignores kickers: compare by Strength."),
        of_strongest("Hand", None, f"The category of {best}"),
    ]


def _picked(table: str, also: str = "") -> str:
    return f"FILTER(VALUES({table}[Card]), ISFILTERED({table}){also})"


def _union(*tables: str) -> str:
    return "UNION(\n    " + ",\n    ".join(tables) + "\n)"


def _holdem_message() -> str:
    limits = {
        table: (max(HOLDEM.hole_sizes), f"hole cards ({player})") for player, table in SEATS.items()
    } | {BOARD: (BOARD_SIZE, "board cards")}
    total = " + ".join(f"In{table}" for table in limits)
    return "\n".join(
        [
            *(f"VAR In{table} = COUNTROWS({_picked(table)})" for table in limits),
            f"VAR Picked = {_union(*map(_picked, limits))}",
            "RETURN",
            "    SWITCH(",
            "        TRUE(),",
            *(
                f'        In{table} > {most}, "Pick at most {most} {what}",'
                for table, (most, what) in limits.items()
            ),
            f'        {total} > COUNTROWS(DISTINCT(Picked)), "A card is picked twice",',
            '        ""',
            "    )",
        ]
    )


OF_FIVE_CARDS = [
    Measure(
        "Five Card Message",
        ("Five", "Cards"),
        None,
        "What is wrong with the cards picked from Cards; empty if nothing is.",
        f'IF(COUNTROWS({_picked("Cards")}) > {HAND_SIZE}, "Pick at most {HAND_SIZE} cards", "")',
    ),
    *_best_possible(
        " of Five Cards",
        ("Five", "Cards"),
        "five cards that include those picked from Cards",
        seen=_picked("Cards"),
        is_answerable='[Five Card Message] = ""',
    ),
]

_HOLDEM_TABLES = ("Seven", "Five", "Cards", "Players", BOARD, *SEATS.values())
IN_HOLDEM = [
    Measure(
        "Slicer Message",
        _HOLDEM_TABLES,
        None,
        "What is wrong with the cards picked in the Hold'em slicer; empty if nothing is.",
        _holdem_message(),
    ),
    *_best_possible(
        "",
        _HOLDEM_TABLES,
        "the board and the hole cards of one of Players, whatever the others hold",
        seen=_union(
            _picked(BOARD),
            *(
                _picked(table, f' && SELECTEDVALUE(Players[Player]) = "{player}"')
                for player, table in SEATS.items()
            ),
        ),
        is_answerable='HASONEVALUE(Players[Player]) && [Slicer Message] = ""',
    ),
]
