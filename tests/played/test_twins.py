"""One hand with several texts, and the zone of a time that names none."""

import os
from datetime import datetime

import pytest

import pokertables
from helpers import SAMPLES, process, refusal
from pokertables import progress

FAULTS = SAMPLES / "store_faults"
MINE, FRIENDS = (
    (FAULTS / name).read_text().split("\n\n\n")[1].strip() for name in ("mine.txt", "friends.txt")
)
GG = (FAULTS / "gg-one-clock.txt").read_text().strip()
CASES = {  # Each is loaded first text first, and under another number last text first.
    "a sound text beats a problem": [MINE.replace("pot $6.50", "pot $7.50"), MINE],
    "a clean name beats a garbled one": [MINE.replace("bb", n) for n in ("ZoÃ«", "Zo?", "Zoë")],
    "each text's cards are kept": [MINE, MINE.replace("friend: folds", "friend: folds [3d 3h]")],
    "each text's player is a hero": [MINE, FRIENDS],
    "a cut-off text still shows its cards": [MINE, FRIENDS[: FRIENDS.index("\n*** SUMMARY")]],
    "cards that disagree are not mixed": [MINE, FRIENDS.replace("5c 4h", "Qc 4h")],
    "the time is no part of a hand": [MINE, MINE.replace("12:02:00", "13:02:00")],
    "other stacks are another hand": [MINE, MINE.replace("bb ($100", "bb ($200")],
}


@pytest.fixture(scope="module")
def cases(shared_loader):
    """For a case and an order, the seats of each of its hands."""
    numbers = {(case, way): f"{at}{way + 1}" for at, case in enumerate(CASES, 1) for way in (1, -1)}
    loads = [[], []]
    for (case, way), number in numbers.items():
        for at, text in enumerate(CASES[case][::way]):
            loads[at > 0].append(text.replace("700000000102", number))
    for at, texts in enumerate(loads):
        shared_loader.load_text("\n\n\n".join(texts), f"{at}.txt")
    assert sorted(shared_loader.plainly_read("HandTexts")["Text"]) == sorted(loads[0] + loads[1])
    assert shared_loader.table("PlayedProblems").is_empty()
    seats = shared_loader.table("PlayedSeats").join(shared_loader.table("PlayedHands"), "HandKey")
    return {
        case: seats.filter(HandId=number).sort("Seat").select("Player", "Hole", "IsHero").rows()
        for case, number in numbers.items()
    }


ME, FRIEND, BB = ("me", "QcTc", True), ("friend", None, False), ("bb", None, False)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    ("case", "seats"),
    {
        "a sound text beats a problem": [ME, FRIEND, BB],
        "a clean name beats a garbled one": [ME, FRIEND, ("Zoë", None, False)],
        "each text's cards are kept": [ME, ("friend", "3h3d", False), BB],
        "each text's player is a hero": [ME, ("friend", "5c4h", True), BB],
        "a cut-off text still shows its cards": [ME, ("friend", "5c4h", True), BB],
        "the time is no part of a hand": [ME, FRIEND, BB],
        "other stacks are another hand": [ME, ME, FRIEND, FRIEND, BB, BB],
    }.items(),
)
def test_the_texts_of_one_hand(cases, case, way, seats):
    assert cases[case, way] == seats


def test_where_two_texts_deal_one_card_twice_the_first_stands(cases):
    case = "cards that disagree are not mixed"
    assert cases[case, 1] == [ME, FRIEND, BB]
    assert cases[case, -1] == [("me", None, False), ("friend", "Qc4h", True), BB]


def test_a_friends_text_adds_to_mine_and_can_be_taken_out(loader):
    assert loader.load(FAULTS / "mine.txt") == (2, 0, 0)
    alone = loader.everything()
    assert loader.load(FAULTS / "friends.txt") == (0, 2, 0)
    heroes = "select Player, count(Hole), sum(Net)::double from PlayedSeats where IsHero group by 1"
    assert sorted(loader.rows(heroes)) == [("friend", 2, -1), ("me", 2, 97.5)]
    assert loader.unload(FAULTS / "friends.txt")["Unloaded"] == 0
    assert loader.everything() == alone


def gg(number, time):
    return GG.replace("HD666666", number).replace("2026/03/01 12:00:00", time) + "\n\n\n"


def times(loader):
    return {key: str(time) for key, time in loader.rows("select HandId, PlayedAt from PlayedHands")}


def test_the_zone_is_the_texts_then_the_options_then_the_files_then_the_computers(
    loader, monkeypatch
):
    monkeypatch.setattr("pokertables.played.times.own_zone", lambda: "America/Sao_Paulo")
    newest_first = gg("HD2", "2026/03/02 01:00:00") + gg("HD1", "2026/03/01 22:23:10")
    named = loader.write(newest_first, "GG20260301-1422 - NLHGold1.txt")
    loader.write(gg("HD3", "2026/03/01 09:19:30"), "GG20260301-1420 - NLHGold2.txt")
    loader.write(gg("HD4", "2026/03/01 17:55:00"), "GG20260301-1420 - Entered late.txt")
    loader.write(gg("HD1", "2026/03/01 12:00:00"), "A restamped copy.txt")
    repeated = "2026/11/01 {} CET [2026/11/01 1:30:00 ET]"
    for number, paris in enumerate(["6:30:00", "7:30:00"]):
        text = MINE.replace("2026/03/01 12:02:00 ET", repeated.format(paris))
        stars = loader.write(text.replace("700000000102", str(number)), f"stars{number}.txt")
    with progress.collected_remarks() as remarks:
        assert loader.load() == (6, 1, 0)
    assert "taken for this computer's, America/Sao_Paulo" in remarks[0]
    expected = {
        "HD1": "2026-03-01 14:23:10",
        "HD2": "2026-03-01 17:00:00",
        "HD3": "2026-03-01 14:19:30",
        "HD4": "2026-03-01 20:55:00",
        "0": "2026-11-01 05:30:00",
        "1": "2026-11-01 06:30:00",
    }
    assert times(loader) == expected
    keys = sorted(loader.table("PlayedHands")["HandKey"])

    monkeypatch.setattr("pokertables.played.times.own_zone", lambda: "Asia/Tokyo")
    assert loader.load(named, stars, zone="UTC+3") == (0, 3, 0)
    assert loader.load(named, zone="europe/paris") == (0, 2, 0)
    expected |= {"HD1": "2026-03-01 21:23:10", "HD2": "2026-03-02 00:00:00"}
    assert times(loader) == expected
    loader.load()  # Neither a journey, nor loading again, nor remaking the tables undoes it.
    (loader.store / "tables/manifest.json").unlink()
    assert times(loader) == expected
    assert sorted(loader.table("PlayedHands")["HandKey"]) == keys


@pytest.mark.skipif(os.name == "nt", reason="Windows has no TZ")
def test_one_hand_at_two_clock_times_in_the_computers_zone(loader):
    line = ["load", FAULTS / "gg-one-clock.txt", FAULTS / "gg-another-clock.txt"]
    done = process(
        *line, "--played", loader.store, env=os.environ | {"TZ": "Asia/Tokyo"}, text=True
    )
    assert "this computer's, Asia/Tokyo. If that is wrong, load" in done.stderr
    assert "again with pokertables load --zone" in done.stderr
    hands = pokertables.scan("PlayedHands", played=loader.store).collect()
    assert hands["PlayedAt"].to_list() == [datetime(2026, 3, 1, 3)]


@pytest.mark.parametrize("zone", ["Paris", "CST", "", "../../etc"])
def test_a_zone_that_is_none_is_refused(loader, zone):
    said = refusal("load", FAULTS, "--zone", zone, "--played", loader.store)
    assert "Name one as in --zone Europe/Paris" in said
    assert not loader.store.exists()
