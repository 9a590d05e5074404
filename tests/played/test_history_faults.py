"""Sound hands as people and other programs really write them, each with its right values."""

from datetime import datetime

import pytest

from helpers import SAMPLES, expected

FOLDER = SAMPLES / "history_faults"
RIGHT = expected("history_faults")


@pytest.fixture(scope="module")
def found(shared_loader):
    shared_loader.load(FOLDER)
    hands = shared_loader.table("PlayedHands").select("HandKey", "File")
    seats = shared_loader.table("PlayedSeats").join(hands, on="HandKey")
    problems = shared_loader.table("PlayedProblems")

    def of(name):
        own = seats.filter(File=str(FOLDER / name)).rows_by_key("Player", named=True, unique=True)
        return own, problems.filter(File=str(FOLDER / name))["Problem"].to_list()

    return of


@pytest.mark.parametrize("name", RIGHT)
def test_a_hand_has_its_right_values(found, name):
    (seats, problems), right = found(name), dict(RIGHT[name])
    cause = right.pop("Problem", None) or right.pop("OrProblem", None)
    if problems or not right:
        assert [problem.partition(":")[0] for problem in problems] == [cause]
        return
    if time := right.pop("PlayedAt", None):
        assert {seat["PlayedAt"] for seat in seats.values()} == {datetime.fromisoformat(time)}
    for column, values in right.items():
        own = {player: seats[player][column] for player in values}
        if column != "Position":
            own, values = {k: float(v) for k, v in own.items()}, pytest.approx(values, abs=1e-3)
        assert own == values


@pytest.mark.parametrize(
    ("name", "player", "column", "value"),
    [
        ("walk.txt", "me", "Vpip", None),
        ("walk.txt", "me", "Pfr", None),
        ("walk.txt", "sb", "Vpip", 0),
        ("covered-by-a-shove.txt", "me", "ThreeBet", None),
        ("heads-up.txt", "me", "Position", "SB"),
        ("stars-cash-out.txt", "me", "WonAtShowdown", 1),
        ("stars-cash-out.txt", "bb", "WonAtShowdown", 0),
        ("stars-skin.txt", "Ann", "Site", "Betfair"),
        ("app-branded.txt", "Ann", "Site", "PokerBros"),
        ("clubgg.txt", "Hero", "Site", "ClubGG"),
        ("clubgg.txt", "Hero", "IsAnonymous", False),
        ("gg-tax.txt", "f6f6f6f", "IsAnonymous", True),
        ("stars-rupees.txt", "Ann", "Currency", "INR"),
        ("gg-omaha5-tournament.txt", "Hero", "Game", "omaha-5"),
        ("stars-six-plus-tournament.txt", "Bo", "Game", "short-deck"),
        ("stars-six-plus-tournament.txt", "Bo", "Class", None),
        ("all-in-for-the-ante.txt", "me", "Bounty", 2.5),
    ],
)
def test_a_seat(found, name, player, column, value):
    assert found(name)[0][player][column] == value
