"""Each DAX measure's SQL twin, run on the exported data, against figures found another way."""

import random
import re
from pathlib import Path

import duckdb
import polars as pl
import pytest

import pokertables
from helpers import expected
from pokertables import Deck
from pokertables.exports.powerbi.measures import MEASURES

TWINS = {path.stem: path.read_text() for path in Path(__file__).with_name("measures").iterdir()}
WILD = Deck(wild="J", jokers=1)
SLICERS = ("picked", "suits", "YourHole", "Opponent1Hole", "Opponent2Hole", "BoardCards")


def twin_name(measure):
    return measure.lower().replace(" ", "_")


def twin(project, measure, **picks):
    """The measure's values by what it is grouped by, with blanks left out as Power BI does."""
    connection = duckdb.connect()
    for path in project.glob("data/*.parquet"):
        connection.read_parquet(str(path)).create_view(path.stem)
    for slicer in SLICERS:
        connection.execute(f"set variable {slicer} = ?::varchar[]", [picks.get(slicer, "").split()])

    def create(name):
        for source in set(re.findall(r"from (\w+)", TWINS[name])) & TWINS.keys():
            create(source)
        connection.execute(f"create or replace view {name} as {TWINS[name]}")

    create(twin_name(measure))
    rows = connection.table(twin_name(measure)).fetchall()
    return {" ".join(groups): value for *groups, value in rows if value is not None}


def test_every_measure_has_a_twin():
    assert TWINS.keys() - {"search_patterns"} == {twin_name(measure.name) for measure in MEASURES}


def shares(counts):
    return {hand: count / sum(counts.values()) for hand, count in counts.items()}


def flop_counts(hole, each):
    kinds = expected("boards")["flops_by_hole"][hole].items()
    return {f"{kind} {label}": n * each for kind, counts in kinds for label, n in counts.items()}


FIVE, SEVEN = (case["counts"] for case in expected("hand_counts")[:2])
AFTER_7C_8D, _, AFTER_AKS, *_ = (case["counts"] for case in expected("odds"))


@pytest.mark.parametrize(
    ("measure", "picked", "wanted"),
    [
        ("Sum Five Equiv", "", FIVE),
        ("Sum Seven Equiv", "", SEVEN),
        ("Share of Five Card Hands", "", shares(FIVE)),
        ("Share of Seven Card Hands", "", shares(SEVEN)),
        ("Hole Card Deals", "AKs", {hand: 4 * count for hand, count in AFTER_AKS.items()}),
        ("Chance by the River", "", shares(SEVEN)),
        ("Chance by the River", "AKs", shares(AFTER_AKS)),
        ("Equity Against Random", "", {"": 0.5}),
        ("Equity Against Random", "AA", {"": 0.852037133}),
        ("Hands With Picked Cards", "", FIVE),
        ("Hands With Picked Cards", "7c 8d", AFTER_7C_8D),
        ("Chance With Picked Cards", "7c 8d", shares(AFTER_7C_8D)),
        ("Flop Deals", "77", flop_counts("7c 7d", 6)),
        ("Flop Deals", "AKo", flop_counts("Ah Kd", 12)),
        ("Share of Flop Deals", "JTs", flop_counts("Js Ts", 1 / 19_600)),
        ("Mean Flop Equity", "", {"": 0.5}),
        ("Mean Flop Equity", "AA", {"": 0.852037133}),
    ],
)
def test_known_figures(powerbi_folder, measure, picked, wanted):
    assert twin(powerbi_folder, measure, picked=picked) == pytest.approx(wanted)


def test_a_texture_weighs_its_flops(powerbi_folder):
    deals = twin(powerbi_folder, "Flop Deals", suits="Monotone")
    assert sum(n for label, n in deals.items() if label.startswith("Made")) == 1_144 * 1_176


def test_the_grid_of_opponents(powerbi_folder):
    grid = twin(powerbi_folder, "Equity Against Class", picked="AKs 22")
    assert len(grid) == 169
    for cell, opponent in [("QQ", "QQ"), ("A5", "A5s"), ("5A", "A5o")]:
        assert grid[cell] == pytest.approx(pokertables.equity(["AKs,22", opponent])["Equity"][0])


@pytest.fixture(scope="module")
def project_of(powerbi_folder, tmp_path_factory):
    projects = {Deck(): powerbi_folder}
    for deck in (Deck(short_deck=True), WILD):
        projects[deck] = tmp_path_factory.mktemp(deck.name)
        pokertables.export("powerbi", projects[deck], "Cards", deck=deck)
    return projects


def best_by_odds(seen, size, deck):
    chances = pokertables.odds(seen, size=size, deck=deck)
    return chances.filter(pl.col("Count") > 0)["Hand"][0]


def dealt(deck, count, seed):
    cards = pokertables.scan("Cards", deck=deck).collect()["Card"].to_list()
    return random.Random(seed).sample(cards, count)


@pytest.mark.parametrize("deck", [Deck(), Deck(short_deck=True)], ids=lambda deck: deck.name)
@pytest.mark.parametrize("seed", range(6))
def test_the_holdem_slicer_agrees_with_odds(project_of, deck, seed):
    cards = dealt(deck, 11, seed)
    holes, board = [" ".join(cards[at : at + 2]) for at in (0, 2, 4)], " ".join(cards[6 : 6 + seed])
    picks = dict(zip(SLICERS[2:], [*holes, board], strict=True))
    assert twin(project_of[deck], "Best Possible Hand", **picks) == {
        player: best_by_odds(f"{hole} {board}", 7, deck)
        for player, hole in zip(("You", "Opponent 1", "Opponent 2"), holes, strict=True)
    }


def test_the_five_card_slicer_agrees_with_odds(powerbi_folder):
    for seen in (" ".join(dealt(Deck(), 1 + seed % 5, seed)) for seed in range(10)):
        found = twin(powerbi_folder, "Best Possible Hand of Five Cards", picked=seen)
        assert found == {"": best_by_odds(seen, 5, Deck())}, seen


@pytest.mark.parametrize("seen", ["2h 7h Jh 9h", "2h 7d Jc Js", "3c 3d Jk Ks", "Jk Jc Jd 4c"])
def test_the_five_card_slicer_with_wild_cards(project_of, seen):
    left = set(dealt(WILD, WILD.size, 0)) - set(seen.split())
    best = pokertables.score([f"{seen} {card}" for card in left], deck=WILD)["Strength"].max()
    assert twin(project_of[WILD], "Best Possible Strength of Five Cards", picked=seen) == {"": best}


def test_best_possible_scores(powerbi_folder):
    picks = {"YourHole": "7c 8d", "Opponent1Hole": "7d 7h", "BoardCards": "9c Kc 2h 2s"}
    # A jack or a ten fills no straight, and four clubs are no flush; sevens can be full.
    scores = {"You": 600 + 2, "Opponent 1": 1200 + 7, "Opponent 2": 1600 + 13}
    assert twin(powerbi_folder, "Best Possible Score", **picks) == scores
    assert twin(powerbi_folder, "Slicer Message", **picks) == {"": ""}
    for picked, score in [("", 1614), ("7c 8d", 1408), ("7c 8c", 1611), ("2c 7c 9c Kc", 1014)]:
        assert twin(powerbi_folder, "Best Possible Score of Five Cards", picked=picked) == {
            "": score
        }


def test_the_short_decks_best_score_is_that_of_its_strongest_hand(project_of):
    picks = {"YourHole": "6h 6c", "BoardCards": "7h 7c Kh Qh"}  # A flush beats a full house here.
    scores = twin(project_of[Deck(short_deck=True)], "Best Possible Score", **picks)
    assert scores["You"] == 1000 + 14


@pytest.mark.parametrize(
    ("picks", "message"),
    [
        ({"YourHole": "Ah Kh Qh"}, "Pick at most 2 hole cards (You)"),
        ({"Opponent2Hole": "Ah Kh Qh"}, "Pick at most 2 hole cards (Opponent 2)"),
        ({"BoardCards": "2c 3c 4c 5c 6c 7c"}, "Pick at most 5 board cards"),
        ({"YourHole": "Ah Kh", "BoardCards": "Ah"}, "A card is picked twice"),
        ({"Opponent1Hole": "Ah", "Opponent2Hole": "Ah"}, "A card is picked twice"),
    ],
)
def test_wrong_picks_show_a_message_and_no_figure(powerbi_folder, picks, message):
    assert twin(powerbi_folder, "Slicer Message", **picks) == {"": message}
    assert any(f'"{message}"' in measure.dax for measure in MEASURES)
    assert twin(powerbi_folder, "Best Possible Score", **picks) == {}


def test_six_cards_in_the_five_card_slicer(powerbi_folder):
    six = "2c 3c 4c 5c 6c 7c"
    assert twin(powerbi_folder, "Five Card Message", picked=six) == {"": "Pick at most 5 cards"}
    assert twin(powerbi_folder, "Best Possible Hand of Five Cards", picked=six) == {}
