"""The dealer's hands give the same tables in every format as they do in PokerStars'."""

import random
import re

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import dealer
import pokertables
import writers
from pokertables.played import texts
from pokertables.played.store import Store
from writers import WRITERS

OTHERS = [name for name in WRITERS if name != "PokerStars"]
NAMES = [*dealer.NAMES, "a folds", "b checks 5", "Zoë (2)", "x [Ah Kd]", "<b>'\"; --", "王, @ #1"]
KINDS = [
    {"game": game, "tournament": tournament}
    for game in ("holdem", "omaha")
    for tournament in (False, True)
]
HANDS = [writers.deal(25, seed, wild=True, names=NAMES, **kind) for seed, kind in enumerate(KINDS)]
SEATS = "Position Stack PutIn Net ExpectedNet AllInEquity Showed Vpip Pfr Wtsd WonAtShowdown"
COLUMNS = {
    "PlayedHands": "PlayedAt Game Betting TournamentId Pot Fees Board PlayerCount",
    "PlayedSeats": f"Seat {SEATS}",
    "PlayedActions": "Seat Street Action Amount",
}


def _save(loader):
    for name, writer in WRITERS.items():
        for place, hands in enumerate(HANDS):
            if any(map(writer.can_tell, hands)):
                loader.write(writer.file(hands), f"{name} {place}{writer.suffix}")


def _rows(loader, table, site):
    number = pl.col("HandId").str.extract("[0-9]{12}", 0).cast(pl.Int64)
    hands = loader.table("PlayedHands").filter(Site=site).select("HandKey", Number=number)
    rows = loader.table(table).join(hands, on="HandKey", maintain_order="left")
    if table == "PlayedActions":
        seats = loader.table("PlayedSeats").select("HandKey", "Player", "Seat")
        rows = rows.join(seats, on=["HandKey", "Player"], maintain_order="left")
        rows = rows.filter(pl.col("Action").is_in(["Fold", "Check", "Call", "Bet", "Raise"]))
    return rows.sort("Number", *["Seat"] * (table == "PlayedSeats"), maintain_order=True)


@pytest.fixture(scope="module")
def loaded(shared_loader):
    _save(shared_loader)
    pokertables.load(shared_loader.folder, played=shared_loader.store, zone="UTC")
    return shared_loader


@pytest.mark.parametrize("site", OTHERS)
def test_a_format_agrees_with_pokerstars(loaded, site):
    problems = loaded.table("PlayedProblems").filter(pl.col("File").str.contains(f"{site} .\\."))
    assert problems.select("Line", "Problem").rows() == []
    told = [hand.number for hands in HANDS for hand in hands if WRITERS[site].can_tell(hand)]
    for table, columns in COLUMNS.items():
        ours, theirs = (_rows(loaded, table, own) for own in (site, "PokerStars"))
        theirs = theirs.filter(pl.col("Number").is_in(told))
        if site == "PokerNow":  # Its log does not say if a game is a tournament.
            theirs = theirs.with_columns(TournamentId=pl.lit(None, pl.String))
        assert_frame_equal(ours[["Number", *columns.split()]], theirs[["Number", *columns.split()]])
    seats = _rows(loaded, "PlayedSeats", site)
    assert seats["AllInEquity"].count() > 20
    assert seats.filter("IsHero")["Hole"].count() == len(told) * (site != "PHH")


@pytest.mark.parametrize("site", ["Winamax", "WPN", "888", "iPoker", "PHH", "OHH"])
def test_a_name_may_hold_anything(loaded, site):
    assert set(_rows(loaded, "PlayedSeats", site)["Player"]) == {writers.HERO, *NAMES}


def test_the_texts_that_hands_writes_load_again(loaded, loader):
    parts = Store(loaded.store).tables.glob("HandTexts/*.parquet")
    loader.load_text(texts.as_one_text(pl.concat(map(texts.read, parts))))
    for table, columns in COLUMNS.items():
        columns = ["HandKey", *(name for name in columns.split() if name != "Seat")]
        ours, theirs = (own.table(table)[columns] for own in (loader, loaded))
        assert_frame_equal(ours, theirs, check_row_order=False)


def _changed(text, rng):
    place, lines = rng.randrange(len(text)), text.split("\n")
    line = rng.randrange(len(lines))
    odd = ["", "9" * 30, "-", "\n", '"', "'", "[", "]", "{", "},{", "<", "é", "1e999", ".", "null"]
    return rng.choice(
        [
            text[:place] + rng.choice(odd) + text[place + rng.randrange(3) :],
            "\n".join(lines[:line] + lines[line + 1 :]),
            "\n".join(lines[: line + 1] + lines[line:]),
            text[place:],
        ]
    )


def _alone(site, hand):
    return WRITERS[site].file([hand])


def test_a_changed_file_gives_no_traceback(loader):
    rng = random.Random(1)
    for site in OTHERS:
        hands = list(
            filter(WRITERS[site].can_tell, writers.deal(40, 7, tournament=True, wild=True))
        )
        for place, hand in enumerate(hands):
            loader.write(_changed(_alone(site, hand), rng), f"{site} {place}{WRITERS[site].suffix}")
    loaded, _, problems = loader.load()
    assert loaded > 20 and problems > 100


def test_a_cut_or_garbled_hand_is_right_or_a_problem(loaded, loader):
    """Each copy is cut at a line, or within it, or has a word of that line garbled."""
    rng, number = random.Random(2), 300_000_000_000
    hand = next(h for h in HANDS[1] if len(h.winners) > 1 and len(h.seats) < 5)
    for site in OTHERS:
        text = _alone(site, hand)
        for word in list(re.finditer("(?m)^.*[a-z].*$", text))[:: 1 + 5 * (site == "OHH")]:
            within = rng.randrange(*word.span())
            garbled = text[: word.start()] + re.sub("[a-z]", "q", word[0]) + text[word.end() :]
            for copy in (text[: word.end()], text[:within], garbled):
                own = copy.replace(str(hand.number), str(number := number + 1))
                loader.write(own, f"{site} {number}{WRITERS[site].suffix}")
    assert loader.load()[2] > 300
    right = _rows(loaded, "PlayedSeats", "PokerStars").filter(Number=hand.number)["Net"]
    nets = loader.table("PlayedSeats").group_by("HandKey", "Site").agg(pl.col("Net").sort())
    assert [row for row in nets.rows() if row[2] != sorted(right)] == []
