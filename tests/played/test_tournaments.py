"""Summaries in each site's shape, and the real ones against totals from an independent reader."""

from datetime import datetime

import polars as pl
import pytest

import pokertables
from helpers import SAMPLES, outside

STARS = """PokerStars Tournament #{number}, No Limit Hold'em
{buy_in}
3 players
Total Prize Pool: $15.00 USD
Tournament started 2026/03/01 18:00:00 CET [2026/03/01 12:00:00 ET]
  1: a (b), c (Peru), {first}
  2: me [2] (Chile), $4.50 (30%)
  3: $5 (Cuba),
{more}
{end}
"""
GG = """Tournament #{}, Daily, Big $3, Omaha Pot Limit
Buy-in: {}
55 Players
Total Prize Pool: $1,506
Tournament started 2026/04/18 19:45:42
42th : Hero, $0
You finished the tournament in 42th place.
You {}received a total of {}.
"""
WINAMAX = """Winamax Poker - Tournament summary : KO (deep)({}) - Late Registration
Player : me
Buy-In : 0.80€ + 1€ + 0.20€
Registered players : {}
Levels : Levels : [100-200:25:1200:holdem-no-limit,125-250:30:240:holdem-no-limit]
Prizepool : 1242€
Tournament started 2026/07/08 19:00:00 UTC
You finished in {}th place
{}
"""


def stars(number, end, buy_in="Buy-In: $5.00/$0.50 USD", first="$1,010.50 (70%)", more=""):
    return STARS.format(number=number, buy_in=buy_in, first=first, more=more, end=end)


FIRST, THIRD = "You finished in 1st place.", "You finished in 3rd place (eliminated at hand #9)."
CROWD = "".join(f"  {place}: player {place} (Chile),\n" for place in range(4, 4000))
# The texts, and their tournament's row.
CASES = {
    "1": (
        stars(1, FIRST),
        {"Site": "PokerStars", "Game": "holdem", "Currency": "USD", "Entries": 1, "Entrants": 3}
        | {"BuyIn": 5.5, "Fees": 0.5, "Place": 1, "Prize": 1010.5, "Net": 1005, "Bounties": None}
        | {"StartedAt": datetime(2026, 3, 1, 17), "TicketWon": None},
    ),
    "2": (stars(2, THIRD, more=CROWD), {"Place": 3, "Prize": 0, "Net": -5.5}),
    "3": (
        stars(3, "You finished the tournament (eliminated at hand #9).", first="still playing"),
        {"BuyIn": 5.5, "Place": None, "Prize": None, "Net": None},
    ),
    "4": (
        stars(4, "You finished the tournament (eliminated at hand #9).")
        + stars(4, "You finished in 2nd place.\n\nYou made 1 re-entries for a total of $5.50."),
        {"Entries": 2, "BuyIn": 11, "Fees": 1, "Place": 2, "Net": -6.5},
    ),
    "5": (
        stars(5, FIRST, buy_in="Freeroll ", first="$11 Step 3 Ticket"),
        {"BuyIn": 0, "Prize": 0, "TicketWon": 11, "Net": 0, "Currency": "USD"},
    ),
    "6": (
        stars(6, f"{THIRD}\nYou made 2 rebuys and 1 addons for a total of USD 15.00."),
        {"Entries": 1, "BuyIn": 20.5, "Fees": 0.5},
    ),
    "55": (stars(55, THIRD), {"Bounties": 2.5, "Net": -3}),  # From the hand of that tournament.
    "7": (
        GG.format(7, "$0.125+$0.02+$0.105", "", "$1,000.5"),
        {"Site": "GGPoker", "Name": "Daily, Big $3", "Game": "omaha", "Place": 42}
        | {
            "BuyIn": 0.25,
            "Fees": 0.02,
            "Net": 1000.25,
            "StartedAt": datetime(2026, 4, 18, 17, 45, 42),
        },
    ),
    "8": (
        GG.format(8, "$2", "made 2 re-entries and ", "$10 Entry"),
        {"Entries": 3, "BuyIn": 6, "Fees": None, "Prize": 0, "TicketWon": 10, "Net": -6},
    ),
    "9": (
        WINAMAX.format(9, 700, 632, "") + WINAMAX.format(9, 800, 9, "You won 7.50€ + Bounty 2€"),
        {"Site": "Winamax", "Name": "KO (deep)", "Currency": "EUR", "Entries": 2, "Entrants": 800}
        | {"BuyIn": 4, "Fees": 0.4, "Place": 9, "Prize": 7.5, "Bounties": 2, "Net": 5.5},
    ),
    "10": (WINAMAX.format(10, 9, 5, "You won Bounty 1€"), {"Prize": 0, "Bounties": 1, "Net": -1}),
}
SET_ASIDE = {
    stars(20, ""): "cut off",
    GG.format(21, "$2", "", "a hat"): "not understood",
    WINAMAX.format(22, 9, 5, "").replace("Buy-In", "Entrée"): "not understood",
}


@pytest.fixture(scope="module")
def loaded(shared_loader):
    shared_loader.write("\n\n".join([*(text for text, _ in CASES.values()), *SET_ASIDE]))
    paths = [shared_loader.folder, SAMPLES / "history_faults/all-in-for-the-ante.txt"]
    counts = pokertables.load(paths, played=shared_loader.store, zone="Europe/Paris")
    assert counts.select("Loaded", "AlreadyLoaded", "Problems", "Summaries").row(0) == (1, 0, 3, 13)
    return shared_loader


def in_floats(loader):
    return loader.table("PlayedTournaments").with_columns(pl.selectors.decimal().cast(float))


@pytest.mark.parametrize("number", CASES)
def test_a_tournament(loaded, number):
    [row] = in_floats(loaded).filter(TournamentId=number).to_dicts()
    assert {column: row[column] for column in CASES[number][1]} == CASES[number][1]


def test_a_summary_that_we_cannot_vouch_for_is_a_problem(loaded):
    problems = loaded.table("PlayedProblems").sort("Line")["Problem"]
    assert [problem.partition(":")[0] for problem in problems] == list(SET_ASIDE.values())


def test_one_who_is_out_before_any_prize_has_lost_though_no_place_is_given(loader):
    out, playing = "You finished the tournament (eliminated at hand #9).", "You are still playing."
    ends = [out, playing, f"{out}\n{playing}"]
    texts = [stars(n, end, first="still playing") for n, end in enumerate(ends)]
    loader.load_text("\n".join(texts).replace("$4.50 (30%)", ""))
    rows = in_floats(loader).select("Place", "Prize", "Net").rows()
    assert rows == [(None, 0, -5.5), (None, None, None), (None, None, None)]


def test_rebuys_and_entries_leave_a_tournament_at_its_stake(loaded):
    where = "TournamentId in ('2', '4', '6')"
    rows = pokertables.results(tournaments=True, by="stake", where=where, played=loaded.store)
    assert rows.select("Stake", "Tournaments", "BuyIn").rows() == [("5.50", 3, 37)]


def test_real_summaries(loader):
    zips = [outside(f"histories/{name}.zip") for name in ("ggpoker-2025", "pokerstars-2026")]
    assert loader.load(*zips)[1:] == (0, 0)
    rows = in_floats(loader)
    gg = rows.filter(Site="GGPoker").select(pl.len(), pl.sum("BuyIn", "Prize", "TicketWon"))
    assert gg.row(0) == pytest.approx((26, 38.25, 8.75, 12))
    stars = rows.filter(pl.col("StartedAt").dt.year() == 2026, Site="PokerStars")
    totals = stars.select(pl.len(), pl.count("Place"), pl.sum("BuyIn", "Prize"))
    assert totals.row(0) == pytest.approx((48, 45, 38.70, 27.55))
    assert stars["Net"].null_count() == 0
    again = rows.filter(TournamentId="2874010268").select("Entries", "BuyIn", "Fees", "Bounties")
    assert again.row(0) == (2, 1060, 60, 875)
