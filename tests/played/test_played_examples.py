from collections import Counter, defaultdict

import polars as pl
import pytest

import dealer
import pokertables
from helpers import ROOT, SAMPLES

CHIPS = "Tournament Chips"
# On the samples, the start of each example's rows.
KNOWN = {
    "played_by_position": [
        ("holdem", CHIPS, "BTN", 1, -410.0, 156.4),
        ("holdem", "USD", "BTN", 2, round(100 * (18.3 + 12) / 2, 1), 566.7),
        ("omaha", "USD", "SB", 1, -40.0, -430.1),
    ],
    "played_by_starting_hand": [
        (CHIPS, "AQs", 0.662, 1, 1.0, -4.1),
        ("USD", "KK", 0.824, 1, 1.0, 12.0),
        ("USD", "AKs", 0.67, 1, 1.0, 18.3),
    ],
    "played_running_total": [
        ("holdem", CHIPS, 1, -4100, 1564.31, -4100, 0),
        ("holdem", "USD", 1, 18.3, -0.67, 18.3, 0),
        ("holdem", "USD", 2, 19.5, 0.53, 19.5, 0),
        ("omaha", "USD", 1, -0.4, -4.3, -0.4, 0),
    ],
    "played_worst_beats": [
        ("AcQc", "KhJs", "Kd 6s 2h Qd 4c", "Preflop", 0.406),
        ("AhKh", "7s7d", "Qh 7h 2c 9s Kd", "Flop", 0.269),
    ],
    "played_worst_calls": [
        ("Flop", "Ts 9s 2d", "AsAd8c7c", 0.273, round(6 / 18, 3)),
        ("Flop", "9h 8h 3s", "KdKc", 0.537, round(9 / 21.05, 3)),
    ],
}


@pytest.fixture(scope="module")
def store(shared_loader):
    shared_loader.load(SAMPLES / "histories")
    return shared_loader.store


def example(name, store):
    return pokertables.sql((ROOT / f"sql/examples/{name}.sql").read_text("utf-8"), played=store)


@pytest.mark.parametrize("name", KNOWN)
def test_an_example_gives_its_known_rows(store, name):
    rows = example(name, store).drop("PlayedAt", strict=False).cast({pl.Decimal: float})
    assert [row[: len(KNOWN[name][0])] for row in rows.rows()] == KNOWN[name]


def test_river_bettors_and_c_bets_are_counted_as_by_hand(loader):
    loader.load_text(dealer.history(400))
    streets, c_bets = defaultdict(dict), defaultdict(list)
    for row in loader.table("PlayedStreets").to_dicts():
        streets[row["HandKey"], row["Player"]][row["Street"]] = row
        if row["IsHero"] and row["Street"] == "Flop" and row["CBet"] is not None:
            ranks, suits = map(set, zip(*row["Board"].split(), strict=True))
            suiting = ["Monotone", "Two-Tone", "Rainbow"][len(suits) - 1]
            pairing = ["Trips", "Paired", "Unpaired"][len(ranks) - 1]
            c_bets[suiting, pairing, row["Made"]].append(row["CBet"])
    wanted = {(*key, len(own), round(sum(own) / len(own), 2)) for key, own in c_bets.items()}
    assert wanted and set(example("played_cbets", loader.store).rows()) == wanted

    showed = set(loader.rows("select HandKey, Player from PlayedSeats where Showed"))
    shown = Counter()
    for bet in loader.table("PlayedActions").filter(Street="River", Action="Bet").to_dicts():
        if (seat := (bet["HandKey"], bet["Player"])) in showed:
            line = ", ".join(streets[seat][street]["Line"] for street in ("Flop", "Turn", "River"))
            part = bet["Amount"] / bet["PotBefore"]
            size = "Small" if part < 0.5 else "Large" if part <= 1 else "Overbet"
            shown[line, size, streets[seat]["River"]["Made"]] += 1
    found = example("played_river_bettors", loader.store).rows()
    assert shown and {row[:3]: row[3] for row in found} == shown
