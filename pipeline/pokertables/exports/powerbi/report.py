"""The report's pages. Each is right with nothing picked, and is there if its measures are."""

import json
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

from pokertables.exports import figures
from pokertables.exports.played_tables import Picks
from pokertables.exports.powerbi.pickers import BOARD, SEATS
from pokertables.exports.powerbi.visuals import (
    Json,
    bars,
    card,
    date_range,
    dropdown,
    heading,
    heat_map,
    lines,
    matrix,
    note,
    sheet,
    slicer,
)

_THEME = Path(__file__).with_name("theme.json")
_VERSIONS = {"report": "3.0.0", "page": "2.0.0", "visual": "2.4.0"}
"""Of the schemas. The rest are at 1.0.0."""
_SCREEN_HEIGHT = 720
_HAND = "Hands.Hand"


def document(schema: str, **content: Any) -> Json:
    """Each JSON file of a project names its schema."""
    address = f"https://developer.microsoft.com/json-schemas/fabric/{schema}/schema.json"
    return {"$schema": address, **content}


def _hand_frequencies(measures: Container[str]) -> Iterator[Json]:
    sizes = [table for table in ("Five", "Seven") if f"Sum {table} Equiv" in measures]
    shares = [f"Share of {table} Card Hands" for table in sizes]
    counts = [f"Sum {table} Equiv" for table in sizes]
    yield bars("Share of all hands", (20, 60, 620, 640), _HAND, *shares)
    yield matrix("How often each hand is dealt", (650, 60, 610, 640), _HAND, *counts, *shares)


def _hole_cards(measures: Container[str]) -> Iterator[Json]:
    yield slicer("Pick hole cards", (20, 60, 490, 640), "HoleCards.Class")
    yield card("Equity against a random hand", (520, 60, 220, 250), "Equity Against Random")
    yield bars("The hand by the river", (750, 60, 510, 250), _HAND, "Chance by the River")
    if "Equity Against Class" in measures:
        yield heat_map(
            "Equity against each class: suited ones lie above the diagonal",
            (520, 320, 740, 380),
            "OpponentClasses.RowRank",
            "OpponentClasses.ColumnRank",
            "Equity Against Class",
            scale=(0, 0.5, 1),
        )


def _five_card_slicer() -> Iterator[Json]:
    best = ("Best Possible Hand of Five Cards", "Best Possible Score of Five Cards")
    chance = "Chance With Picked Cards"
    yield slicer("Pick up to five cards", (20, 60, 1240, 190), "Cards.Card")
    yield card("", (20, 260, 620, 110), *best)
    yield card("", (650, 260, 610, 110), "Five Card Message")
    yield bars("What five cards can become", (20, 380, 620, 320), _HAND, chance)
    yield matrix(
        "Hands that hold every picked card",
        (650, 380, 610, 320),
        _HAND,
        "Hands With Picked Cards",
        chance,
    )


def _holdem_slicer() -> Iterator[Json]:
    for place, (player, table) in enumerate(SEATS.items()):
        yield slicer(f"{player}: hole cards", (20 + 417 * place, 60, 406, 300), f"{table}.Card")
    yield slicer("The board", (20, 370, 406, 330), f"{BOARD}.Card")
    yield matrix(
        "The best hand still possible",
        (437, 370, 823, 145),
        "Players.Player",
        "Best Possible Hand",
        "Best Possible Score",
        "Best Possible Strength",
        totals=False,
    )
    yield card("", (437, 525, 823, 110), "Slicer Message")
    yield note(
        "Each player's search ignores the cards that the others hold, so a hand may need one of "
        "them. Score ignores kickers: compare hands by Strength.",
        (437, 640, 823, 60),
    )


def _flops() -> Iterator[Json]:
    share = "Share of Flop Deals"
    yield slicer("Pick hole cards", (20, 60, 490, 640), "HoleCards.Class")
    yield slicer("The flop's suits", (520, 60, 270, 90), "Flops.Suits")
    yield slicer("Its pairing", (800, 60, 260, 90), "Flops.Pairing")
    yield slicer("A straight is possible", (1070, 60, 190, 90), "Flops.StraightPossible")
    yield slicer("Its highest rank (14 is an ace)", (520, 160, 740, 90), "Flops.HighRank")
    yield bars("Made hands", (520, 260, 380, 440), "MadeLabels.Label", share)
    yield card("Mean equity against a random hand", (910, 260, 350, 130), "Mean Flop Equity")
    yield bars("Flush draws", (910, 400, 350, 135), "FlushDrawLabels.Label", share)
    yield bars("Straight draws", (910, 545, 350, 155), "StraightDrawLabels.Label", share)


def _slicers(picks: Picks, table: str) -> Iterator[Json]:
    if table == figures.SEATS:
        yield dropdown("Player (else the heroes)", (20, 60, 240, 80), "PlayedPlayers.PlayerName")
    for place, column in enumerate(["Site", "Game", "Currency", "Stake"]):
        box = (270 + 180 * place, 60, 170, 80)
        yield dropdown(column, box, f"{table}.{column}", picks[table].get(column))
    yield date_range("Date (UTC)", (990, 60, 270, 80), f"{table}.PlayedOn")


def _my_hands(picks: Picks) -> Iterator[Json]:
    rates, totals = [f.name for f in figures.RATES], [f.name for f in figures.LINES]
    hits = ("Flops Hit", "Expected Flops Hit")
    yield from _slicers(picks, figures.SEATS)
    yield card("", (20, 150, 980, 110), "Hands Played", *rates, "VPIP Share", "PFR Share")
    yield card("", (1010, 150, 250, 110), "My Hands Message")
    running = (f"Running {total}" for total in totals)
    yield lines("Winnings over time", (20, 270, 830, 300), "PlayedSeats.ChartTime", *running)
    yield card("", (860, 270, 400, 145), *totals[:2])
    yield card("", (860, 425, 400, 145), *totals[2:])
    yield bars(
        "Big blinds per 100, by position", (20, 580, 380, 400), "PlayedSeats.Position", *rates
    )
    yield heat_map(
        "Big blinds per 100, by known hole cards: suited ones lie above the diagonal",
        (410, 580, 850, 400),
        "PlayedSeats.RowRank",
        "PlayedSeats.ColumnRank",
        rates[0],
        scale=(-400, 0, 400),
    )
    yield bars("Made on the flop", (20, 990, 620, 520), "MadeLabels.Label", *hits)
    yield bars("Flush draws", (650, 990, 610, 200), "FlushDrawLabels.Label", *hits)
    yield bars("Straight draws", (650, 1200, 610, 240), "StraightDrawLabels.Label", *hits)
    yield note(
        "Flops count only where a player's cards are known in every hand, since the cards that "
        "an opponent shows are the good ones.",
        (650, 1450, 610, 60),
    )


def _my_statistics(picks: Picks) -> Iterator[Json]:
    position, street = "PlayedSeats.Position", "PlayedStreets.Street"
    yield from _slicers(picks, figures.SEATS)
    for place, (title, shown) in enumerate(figures.BY_POSITION.items()):
        box = (20, 150 + 270 * place, 980 if place == 0 else 1240, 260)
        yield sheet(title, box, [position], shown)
    yield card("", (1010, 150, 250, 260), "My Hands Message")
    top = 150 + 270 * len(figures.BY_POSITION)
    yield sheet("After the flop", (20, top, 1240, 700), [street, position], figures.BY_STREET)


def _my_tournaments(picks: Picks) -> Iterator[Json]:
    table, names = figures.TOURNAMENTS, [figure.name for figure in figures.OF_TOURNAMENTS]
    yield from _slicers(picks, table)
    yield card("", (20, 150, 980, 110), *names)
    yield card("", (1010, 150, 250, 110), "My Tournaments Message")
    yield lines("Net prizes", (20, 270, 600, 430), f"{table}.ChartTime", "Running Net Prizes")
    yield matrix("By buy-in", (630, 270, 630, 430), f"{table}.Stake", *names)


def files(measures: Container[str], picks: Picks) -> Iterator[tuple[str, Json]]:
    """By their paths in the report's folder. The pages of played hands open on the `picks`."""
    pages = [
        # The page's name and title, a measure that it cannot do without, and its visuals.
        ("MyHands", "My hands", "Expected Flops Hit", _my_hands(picks)),
        ("MyStatistics", "My statistics", "Hands Played", _my_statistics(picks)),
        ("MyTournaments", "My tournaments", "Tournaments", _my_tournaments(picks)),
        ("HandFrequencies", "Hand frequencies", "Sum Five Equiv", _hand_frequencies(measures)),
        ("HoleCards", "Hole cards", "Chance by the River", _hole_cards(measures)),
        ("FiveCardSlicer", "Five-card slicer", "Chance With Picked Cards", _five_card_slicer()),
        ("HoldemSlicer", "Hold'em slicer", "Best Possible Hand", _holdem_slicer()),
        ("Flops", "Flops", "Share of Flop Deals", _flops()),
    ]
    order = []
    for page, title, needed, visuals in pages:
        if needed in measures:
            order.append(page)
            yield from _page(page, title, [*visuals, heading(title, (20, 6, 1240, 48))])
    yield _part("pages/pages", "pagesMetadata", pageOrder=order, activePageName=order[0])
    yield _part("version", "versionMetadata", version="2.0.0")

    theme = json.loads(_THEME.read_bytes())
    file, package = theme["name"], "RegisteredResources"
    custom = {"customTheme": {"name": file, "reportVersionAtImport": _VERSIONS, "type": package}}
    items = [{"name": file, "path": file, "type": "CustomTheme"}]
    packages = [{"name": package, "type": package, "items": items}]
    yield f"StaticResources/{package}/{file}", theme
    yield _part("report", "report", themeCollection=custom, resourcePackages=packages)


def _page(name: str, title: str, visuals: list[Json]) -> Iterator[tuple[str, Json]]:
    height = 20 + max(each["position"]["y"] + each["position"]["height"] for each in visuals)
    fit = "FitToPage" if height <= _SCREEN_HEIGHT else "FitToWidth"
    size = {"displayOption": fit, "width": 1280, "height": height}
    yield _part(f"pages/{name}/page", "page", name=name, displayName=title, **size)
    for number, visual in enumerate(visuals, 1):
        for each in visual.get("filterConfig", {}).get("filters", ()):
            each["name"] = f"{name}{number}Filter"  # No two in a report may share a name.
        path = f"pages/{name}/visuals/{name}{number}/visual"
        yield _part(path, "visualContainer", name=f"{name}{number}", **visual)


def _part(path: str, kind: str, **content: Any) -> tuple[str, Json]:
    version = _VERSIONS.get(kind.removesuffix("Container"), "1.0.0")
    schema = f"item/report/definition/{kind}/{version}"
    return f"definition/{path}.json", document(schema, **content)
