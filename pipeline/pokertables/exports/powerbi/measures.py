"""The model's measures, in DAX. `make test-powerbi` runs every one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pokertables.cards.games import BOARD_SIZE, HAND_SIZE, HOLDEM
from pokertables.exports import figures
from pokertables.exports.figures import Figure
from pokertables.exports.powerbi.pickers import BOARD, LABELS, SEATS

WHOLE, MONEY, PERCENT, SHORT_PERCENT = "#,0", "#,0.00", "0.000000%", "0.00%"
_HOLE_CARDS = ("HoleCardOdds", "HoleCards", "Hands")
_OUTCOMES = ("Hands", *LABELS.values())
_FLOP_TABLES = ("FlopHands", "Flops", "HoleCards", *_OUTCOMES)
_REAL_FIVES = ("Five_Full", "FiveExp_Full", "Cards", "Five", "Hands")
_HOLDEM_TABLES = ("Seven", "Five", "Cards", "Players", BOARD, *SEATS.values())
_SEATS = ("PlayedSeats", "PlayedPlayers")
_FORMATS = {"count": WHOLE, "money": MONEY, "rate": "#,0.0", "share": "0.0%"}
_HIT = "The Hold'em flops seen that gave the label, where the cards are known in every hand."


@dataclass(frozen=True)
class Measure:
    name: str
    tables: tuple[str, ...]
    """Those that it needs; it is filed under the first."""
    format: str | None
    """None for text."""
    meaning: str
    dax: str


def _unfiltered(tables: Iterable[str]) -> str:
    return ", ".join(f"REMOVEFILTERS({table})" for table in tables)


def _of_reduced(table: str) -> Iterator[Measure]:
    total, hands = f"Sum {table} Equiv", f"{table.lower()}-card hands"
    meaning = f"How many real {hands} the rows stand for."
    yield Measure(total, (table,), WHOLE, meaning, f"SUM({table}[{table}Equiv])")
    meaning = f"{total} as a share of all {hands}."
    share = f"DIVIDE([{total}], CALCULATE([{total}], REMOVEFILTERS()))"
    yield Measure(f"Share of {table} Card Hands", (table,), PERCENT, meaning, share)


# The best hand still possible comes from a wildcard search of the reduced hands.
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
) -> Iterator[Measure]:
    """Searches the first of `tables` for the cards in the DAX table `seen`."""
    table, strength = tables[0], f"Best Possible Strength{suffix}"
    best = f"the best hand still possible from {whose}."
    search = _SEARCH.format(
        seen=seen, is_answerable=is_answerable, table=table, text=f"{table}[{table}Cards]"
    )
    yield Measure(strength, tables, "0", f"The Strength of {best}", search)
    for column, format, meaning in [
        ("Score", "0", f"The Score of {best} It ignores kickers: compare by Strength."),
        ("Hand", None, f"The category of {best}"),
    ]:
        # Not the highest Score, which in the short deck puts a full house above a flush.
        dax = (
            f"VAR Strongest = [{strength}]\n"
            f"RETURN MAXX(FILTER(ALL(Five), Five[Strength] = Strongest), Five[{column}])"
        )
        yield Measure(f"Best Possible {column}{suffix}", tables, format, meaning, dax)


def _picked(table: str, also: str = "") -> str:
    """A slicer with nothing picked lets every row through, which here means no card."""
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


def _has_one(table: str, column: str) -> str:
    return f"(HASONEFILTER({table}[{column}]) || COUNTROWS(ALL({table}[{column}])) = 1)"


def _in_dax(sql: str, table: str) -> str:
    """
    >>> _in_dax("avg(Net) / count(*)", "T")
    'DIVIDE(AVERAGE(T[Net]), COUNTROWS(T))'
    """
    dax = sql.replace("count(*)", f"COUNTROWS({table})").replace("avg(", "average(")
    dax = re.sub(r"([a-z]+)\((\w+)\)", lambda call: f"{call[1].upper()}({table}[{call[2]}])", dax)
    return re.sub("(.+) / (.+)", r"DIVIDE(\1, \2)", dax)


def _of_figure(figure: Figure) -> Measure:
    dax, sliced = _in_dax(figure.sql, figure.table), figure.table
    meaning = f"{figure.meaning} Blank unless one game and one currency are picked."
    if figure.table != figures.TOURNAMENTS:
        heroes = f"CALCULATE({dax}, KEEPFILTERS(PlayedSeats[IsHero] = TRUE()))"
        dax, sliced = f"IF(\n    ISFILTERED(PlayedPlayers),\n    {dax},\n    {heroes}\n)", _SEATS[0]
        meaning += " With no player picked, the heroes'."
    is_one = f"{_has_one(sliced, 'Game')} && {_has_one(sliced, 'Currency')}"
    dax = f"VAR Chosen = {dax}\nRETURN IF({is_one}, Chosen)"
    return Measure(figure.name, (figure.table, *_SEATS), _FORMATS[figure.style], meaning, dax)


def _running(name: str, figure: Figure) -> Measure:
    time, total = f"{figure.table}[ChartTime]", f"[{figure.name}]"
    return Measure(
        name,
        (figure.table, *_SEATS),
        MONEY,
        f"{figure.name} from the first chosen row up to a ChartTime.",
        f"VAR UpTo = MAX({time})\n"
        f"RETURN IF(NOT(ISBLANK({total})), CALCULATE({total}, {time} <= UpTo))",
    )


def _message(name: str, table: str, count: str) -> Measure:
    meaning = "The currency of the figures, or what to pick in order to see them."
    dax = f"""SWITCH(
    TRUE(),
    ISEMPTY({table}), "Nothing matches",
    NOT({_has_one(table, "Game")}), "Pick one game",
    NOT({_has_one(table, "Currency")}), "Pick one currency",
    ISBLANK([{count}]), "Pick a player",
    "In " & SELECTEDVALUE({table}[Currency])
)"""
    return Measure(name, (table, *_SEATS), None, meaning, dax)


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
        f"DIVIDE([Flop Deals], CALCULATE([Flop Deals], {_unfiltered(_OUTCOMES)}))",
    ),
    Measure(
        "Mean Flop Equity",
        _FLOP_TABLES,
        SHORT_PERCENT,
        "The share of the pot against a random hand after the flop, weighted by deals.",
        "DIVIDE(SUMX(FlopHands, FlopHands[Equity] * FlopHands[FlopHandEquiv]), [Flop Deals])",
    ),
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
    *map(_of_figure, figures.FIGURES),
    _of_figure(Figure("Flops Hit", "count(FlopTrial)", _HIT, "count", figures.STREETS)),
    *(_running(name, figure) for name, figure in figures.RUNNING.items()),
    Measure(
        "Expected Flops Hit",
        (*_SEATS, *_FLOP_TABLES),
        "#,0.0",
        "What Flops Hit would be on average, by the exact chance for each class that saw a flop.",
        f"""SUMX(
    VALUES(HoleCards[Class]),
    VAR Seen = CALCULATE([Flops Hit], {_unfiltered(LABELS.values())})
    RETURN IF(Seen > 0, Seen * [Share of Flop Deals])
)""",
    ),
    _message("My Hands Message", figures.SEATS, "Hands Played"),
    _message("My Tournaments Message", figures.TOURNAMENTS, "Tournaments"),
]
