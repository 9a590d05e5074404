import pytest

import pokertables
from helpers import ROOT, SAMPLES

CHIPS = "Tournament Chips"
# On the samples, the start of each example's rows.
KNOWN = {
    "played_by_position": [
        (CHIPS, "BTN", 1, -410.0, 156.4),
        ("USD", "BTN", 3, round(100 * (18.3 - 0.4 + 12) / 3, 1), 234.4),
    ],
    "played_by_starting_hand": [
        (CHIPS, "AQs", 0.662, 1, 1.0, -4.1),
        ("USD", "KK", 0.824, 1, 1.0, 12.0),
        ("USD", "AKs", 0.67, 1, 1.0, 18.3),
    ],
    "played_running_total": [
        (CHIPS, 1, -4100, 1564.31),
        ("USD", 1, 18.3, -0.67),
        ("USD", 2, 17.9, -4.97),
        ("USD", 3, 19.1, -3.77),
    ],
    "played_worst_beats": [
        ("AcQc", "KhJs", "Kd 6s 2h Qd 4c", "Preflop", 0.406),
        ("AhKh", "7s7d", "Qh 7h 2c 9s Kd", "Flop", 0.269),
    ],
}


@pytest.fixture(scope="module")
def store(shared_loader):
    shared_loader.load(SAMPLES / "histories")
    return shared_loader.store


@pytest.mark.parametrize("path", sorted(ROOT.glob("sql/examples/played_*")), ids=lambda p: p.stem)
def test_an_example_gives_its_known_rows(store, path):
    rows = pokertables.sql(path.read_text("utf-8"), played=store).drop("PlayedAt", strict=False)
    rows, wanted = rows.cast({"Net": float} if "Net" in rows else {}), KNOWN[path.stem]
    assert [row[: len(wanted[0])] for row in rows.rows()] == wanted
