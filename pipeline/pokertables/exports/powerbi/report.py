"""The report's pages. Each is right with nothing picked, and is there if its measures are."""

from collections.abc import Iterator

from pokertables.exports.powerbi.model import Model
from pokertables.exports.powerbi.pickers import BOARD, SEATS
from pokertables.exports.powerbi.schemas import Json, document
from pokertables.exports.powerbi.visuals import bars, card, heat_map, matrix, note, slicer

_DEFINITION = "item/report/definition"
_HAND = "Hands.Hand"


def _hand_frequencies(measures: set[str]) -> Iterator[Json]:
    sizes = [table for table in ("Five", "Seven") if f"Sum {table} Equiv" in measures]
    shares = [f"Share of {table} Card Hands" for table in sizes]
    counts = [f"Sum {table} Equiv" for table in sizes]
    yield bars("Share of all hands", (20, 20, 620, 680), _HAND, *shares)
    yield matrix("How often each hand is dealt", (660, 20, 600, 680), _HAND, *counts, *shares)


def _hole_cards(measures: set[str]) -> Iterator[Json]:
    yield slicer("Pick hole cards", (20, 20, 480, 680), "HoleCards.Class")
    yield card("Equity against a random hand", (520, 20, 200, 120), "Equity Against Random")
    yield bars("The hand by the river", (740, 20, 520, 290), _HAND, "Chance by the River")
    if "Equity Against Class" in measures:
        yield heat_map(
            "Equity against each class: suited ones lie above the diagonal",
            (520, 320, 740, 380),
            "OpponentClasses.RowRank",
            "OpponentClasses.ColumnRank",
            "Equity Against Class",
        )


def _five_card_slicer(measures: set[str]) -> Iterator[Json]:
    best = ("Best Possible Hand of Five Cards", "Best Possible Score of Five Cards")
    chance = "Chance With Picked Cards"
    yield slicer("Pick up to five cards", (20, 20, 1240, 220), "Cards.Card")
    yield card("", (20, 250, 620, 100), *best)
    yield card("", (660, 250, 600, 100), "Five Card Message")
    yield bars("What five cards can become", (20, 360, 620, 340), _HAND, chance)
    yield matrix(
        "Hands that hold every picked card",
        (660, 360, 600, 340),
        _HAND,
        "Hands With Picked Cards",
        chance,
    )


def _holdem_slicer(measures: set[str]) -> Iterator[Json]:
    for place, (player, table) in enumerate(SEATS.items()):
        yield slicer(f"{player}: hole cards", (20 + 420 * place, 20, 400, 320), f"{table}.Card")
    yield slicer("The board", (20, 360, 400, 340), f"{BOARD}.Card")
    yield matrix(
        "The best hand still possible",
        (440, 360, 820, 170),
        "Players.Player",
        "Best Possible Hand",
        "Best Possible Score",
        "Best Possible Strength",
        totals=False,
    )
    yield card("", (440, 540, 820, 80), "Slicer Message")
    yield note(
        "Each player's search ignores the cards that the others hold, so a hand may need one of "
        "them. Score ignores kickers: compare hands by Strength.",
        (440, 630, 820, 70),
    )


def _flops(measures: set[str]) -> Iterator[Json]:
    share = "Share of Flop Deals"
    yield slicer("Pick hole cards", (20, 20, 480, 680), "HoleCards.Class")
    yield slicer("The flop's suits", (520, 20, 270, 100), "Flops.Suits")
    yield slicer("Its pairing", (800, 20, 260, 100), "Flops.Pairing")
    yield slicer("A straight is possible", (1070, 20, 190, 100), "Flops.StraightPossible")
    yield slicer("Its highest rank (14 is an ace)", (520, 130, 740, 100), "Flops.HighRank")
    yield bars("Made hands", (520, 240, 380, 460), "MadeLabels.Label", share)
    yield card("Mean equity against a random hand", (910, 240, 350, 100), "Mean Flop Equity")
    yield bars("Flush draws", (910, 350, 350, 160), "FlushDrawLabels.Label", share)
    yield bars("Straight draws", (910, 520, 350, 180), "StraightDrawLabels.Label", share)


_PAGES = [
    # The page's name and title, a measure that it cannot do without, and its visuals.
    ("HandFrequencies", "Hand frequencies", "Sum Five Equiv", _hand_frequencies),
    ("HoleCards", "Hole cards", "Chance by the River", _hole_cards),
    ("FiveCardSlicer", "Five-card slicer", "Chance With Picked Cards", _five_card_slicer),
    ("HoldemSlicer", "Hold'em slicer", "Best Possible Hand", _holdem_slicer),
    ("Flops", "Flops", "Share of Flop Deals", _flops),
]


def files(model: Model) -> dict[str, Json]:
    measures = {measure.name for measure in model.measures}
    parts, order = {}, []
    for page, title, needed, visuals in _PAGES:
        if needed not in measures:
            continue
        order.append(page)
        parts[f"pages/{page}/page.json"] = document(
            f"{_DEFINITION}/page/2.0.0",
            name=page,
            displayName=title,
            displayOption="FitToPage",
            width=1280,
            height=720,
        )
        for number, visual in enumerate(visuals(measures), 1):
            parts[f"pages/{page}/visuals/{page}{number}/visual.json"] = document(
                f"{_DEFINITION}/visualContainer/2.4.0", name=f"{page}{number}", **visual
            )
    return parts | {
        "version.json": document(f"{_DEFINITION}/versionMetadata/1.0.0", version="2.0.0"),
        "report.json": document(f"{_DEFINITION}/report/3.0.0", themeCollection={}),
        "pages/pages.json": document(
            f"{_DEFINITION}/pagesMetadata/1.0.0", pageOrder=order, activePageName=order[0]
        ),
    }
