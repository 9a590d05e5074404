"""The exported DAX, run in a third party's engine, against figures found another way."""

import copy
import random
from collections import Counter
from datetime import datetime
from functools import wraps

import polars as pl
import pytest

import pokertables
from exports.pbip import Engine, Project
from helpers import expected
from pokertables import Deck
from pokertables.played.statistics import OF_HAND, OF_STREET

pytestmark = pytest.mark.powerbi

SHORT, WILD = Deck(short_deck=True), Deck(wild="J", jokers=1)
HAND, PLAYER = ("Hands.Hand",), ("Players.Player",)
SEATS = {"You": "YourHole", "Opponent 1": "Opponent1Hole", "Opponent 2": "Opponent2Hole"}
FIVE, SEVEN = (case["counts"] for case in expected("hand_counts")[:2])
AFTER_AKS = expected("odds")[2]["counts"]
CHECKED = set()


def checks(*measures):
    """Lists a test's measures before any test runs, and fails it if it does not run them."""
    CHECKED.update(measures)

    def decorate(test):
        @wraps(test)
        def checked(**fixtures):
            Engine.measures_run.clear()
            test(**fixtures)
            assert Engine.measures_run >= set(measures)

        return checked

    return decorate


@pytest.fixture(scope="module")
def project(powerbi_folder):
    return Project(powerbi_folder)


@pytest.fixture(scope="module")
def project_of(project, tmp_path_factory):
    projects = {Deck(): project}
    for deck in (SHORT, WILD):
        pokertables.export("powerbi", folder := tmp_path_factory.mktemp("deck"), "Cards", deck=deck)
        projects[deck] = Project(folder)
    projects[WILD].pages = project.pages  # It has the measures, for a page of the user's own.
    return projects


def shares(counts):
    return {label: count / sum(counts.values()) for label, count in counts.items()}


def classes(*names):
    return {"HoleCards.Class": list(names)}


def of_flops(measure, kind, picks, wanted):
    """The engine gets the rows of five classes, of which the slicer must pick its own."""
    rows = {"FlopHands": pl.col("Class").is_in(["AA", "77", "AKo", "JTs", "72o"])}
    return "Flops", measure, (f"{kind}Labels.Label",) if kind else (), picks, rows, wanted


def flops(hole, kind, each=1):
    counts = expected("boards")["flops_by_hole"][hole][kind]
    return {label: count * each for label, count in counts.items()}


KNOWN = [
    # The page, the measure, its grouping, the picks, the rows that the engine gets, the figures.
    ("HandFrequencies", "Sum Five Equiv", HAND, {}, {}, FIVE),
    ("HandFrequencies", "Sum Seven Equiv", HAND, {}, {}, SEVEN),
    ("HandFrequencies", "Share of Five Card Hands", HAND, {}, {}, shares(FIVE)),
    ("HandFrequencies", "Share of Seven Card Hands", HAND, {}, {}, shares(SEVEN)),
    ("HoleCards", "Hole Card Deals", HAND, {}, {}, {hand: 21 * n for hand, n in SEVEN.items()}),
    ("HoleCards", "Chance by the River", HAND, {}, {}, shares(SEVEN)),
    ("HoleCards", "Chance by the River", HAND, classes("AKs"), {}, shares(AFTER_AKS)),
    ("HoleCards", "Equity Against Random", (), {}, {}, {"": 0.5}),
    ("HoleCards", "Equity Against Random", (), classes("AA"), {}, {"": 0.852037133}),
    of_flops("Flop Deals", "Made", classes("77"), flops("7c 7d", "Made", 6)),
    of_flops("Flop Deals", "FlushDraw", classes("AKo"), flops("Ah Kd", "FlushDraw", 12)),
    *(
        of_flops("Share of Flop Deals", kind, classes("JTs"), shares(flops("Js Ts", kind)))
        for kind in ("Made", "FlushDraw", "StraightDraw")
    ),
    # Three of the eleven spades that are left, or of thirteen in another suit.
    of_flops(
        "Flop Deals", "", classes("JTs") | {"Flops.Suits": ["Monotone"]}, {"": 4 * (165 + 858)}
    ),
    of_flops(  # Three of the four kings.
        "Flop Deals",
        "",
        classes("AA") | {"Flops.Pairing": ["Trips"], "Flops.HighRank": [13]},
        {"": 6 * 4},
    ),
    of_flops(
        "Share of Flop Deals",
        "StraightDraw",
        classes("AA") | {"Flops.Pairing": ["Trips"], "Flops.StraightPossible": [False]},
        {"No Draw": 1},
    ),
    of_flops("Mean Flop Equity", "", classes("AA"), {"": 0.852037133}),
    ("Flops", "Mean Flop Equity", (), {}, {"FlopHands": pl.col("FlopIndex") % 50 == 0}, {"": 0.5}),
]


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case[1])
def test_known_figures(dax, project, case):
    *question, wanted = case
    assert dax.values(project, *question) == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("measure", "right", "wrong"),
    [
        ("Hole Card Deals", " * RELATED", " + RELATED"),
        ("Equity Against Random", "SUM(HoleCards[Combinations])", "COUNTROWS(HoleCards)"),
        ("Mean Flop Equity", " * FlopHands[FlopHandEquiv]", " * 24"),
        ("Share of Five Card Hands", "REMOVEFILTERS()", "REMOVEFILTERS(Five[Type])"),
    ],
)
def test_wrong_arithmetic_gives_a_figure_and_fails(dax, project, measure, right, wrong):
    broken = copy.deepcopy(project)
    broken.measures[measure] = project.measures[measure].replace(right, wrong)
    *question, wanted = next(case for case in KNOWN if case[1] == measure)
    found = dax.values(broken, *question)
    assert found.keys() == wanted.keys() and found != pytest.approx(wanted)


@checks("Equity Against Class")
def test_the_grid_of_opponents(dax, project):
    by = ("OpponentClasses.RowRank", "OpponentClasses.ColumnRank")
    grid = dax.values(project, "HoleCards", "Equity Against Class", by, classes("AKs", "22"))
    assert len(grid) == 169
    for cell, opponent in [("QQ", "QQ"), ("A5", "A5s"), ("5A", "A5o")]:
        assert grid[cell] == pytest.approx(pokertables.equity(["AKs,22", opponent])["Equity"][0])


def counts_by_odds(seen, size, deck=None):
    """The best hand comes first."""
    chances = pokertables.odds(seen, size=size, deck=deck).filter(pl.col("Count") > 0)
    return dict(chances.select("Hand", "Count").rows())


def of_five_cards(dax, project, measure, seen, by=(), **rows):
    picks = {"Cards.Card": seen.split()} if seen else {}
    return dax.values(project, "FiveCardSlicer", measure, by, picks, rows)


@pytest.mark.parametrize("seen", ["7c 8d 8h", "Th Jh Qh Kh", "2c 3c 4c 5c 6c 7c"])
@checks("Hands With Picked Cards", "Chance With Picked Cards")
def test_the_hands_that_hold_the_picked_cards(dax, project, seen):
    """The engine gets every such hand, and a thousand others."""
    holds = pl.all_horizontal(pl.col("Cards").str.contains(card) for card in seen.split())
    hands = project.scan("Five_Full").filter(holds | (pl.col("FiveFullIndex") % 2_500 == 0))
    is_kept = pl.col("FiveFullIndex").is_in(hands.collect()["FiveFullIndex"].implode())
    counts, chances = (
        of_five_cards(dax, project, measure, seen, HAND, Five_Full=is_kept, FiveExp_Full=is_kept)
        for measure in ("Hands With Picked Cards", "Chance With Picked Cards")
    )
    wanted = counts_by_odds(seen, 5) if len(seen.split()) <= 5 else {}
    assert counts == wanted and chances == pytest.approx(shares(wanted))


def test_with_no_card_picked_every_hand_counts(dax, project):
    is_kept = pl.col("FiveFullIndex") % 500 == 0
    hands = project.scan("Five_Full").filter(is_kept).collect()["Cards"]
    found = of_five_cards(
        dax, project, "Hands With Picked Cards", "", HAND, Five_Full=is_kept, FiveExp_Full=is_kept
    )
    assert found == Counter(pokertables.score(hands.to_list())["Hand"])


def dealt(deck, count, seed):
    cards = pokertables.scan("Cards", deck=deck).collect()["Card"].to_list()
    return random.Random(seed).sample(cards, count)


def as_good_as(project, hand):
    """A search for the best needs no rows of a weaker category, and the engine's is slow."""
    weakest = project.scan("Five").filter(Hand=hand).select(pl.min("Strength"))
    return pl.col("Strength") >= weakest.collect().item()


@pytest.mark.parametrize(
    ("seen", "hand", "score"),
    [
        ("", "Royal Flush", 1614),
        ("7c 8d", "Four of a Kind", 1408),
        ("7c 8c", "Straight Flush", 1611),
        ("2c 7c 9c Kc", "Flush", 1014),
    ],
)
@checks("Best Possible Hand of Five Cards", "Best Possible Score of Five Cards")
def test_the_best_of_five_cards(dax, project, seen, hand, score):
    assert next(iter(counts_by_odds(seen, 5))) == hand
    rows = as_good_as(project, hand)
    for column, wanted in [("Hand", hand), ("Score", score)]:
        measure = f"Best Possible {column} of Five Cards"
        assert of_five_cards(dax, project, measure, seen, Five=rows) == {"": wanted}


@pytest.mark.parametrize("seen", ["2h 7h Jh 9h", "2h 7d Jc Js", "3c 3d Jk Ks", "Jk Jc Jd 4c"])
@checks("Best Possible Strength of Five Cards")
def test_the_best_of_five_cards_with_wild_ones(dax, project_of, seen):
    left = set(dealt(WILD, WILD.size, 0)) - set(seen.split())
    best = pokertables.score([f"{seen} {card}" for card in left], deck=WILD)["Strength"].max()
    ranks = [card[0] for card in seen.split() if card[0] != "J"]
    rows = (pl.col("Strength") >= best) & (holds("Five", ranks) | (pl.col("FiveIndex") % 20 == 0))
    measure = "Best Possible Strength of Five Cards"
    assert of_five_cards(dax, project_of[WILD], measure, seen, Five=rows) == {"": best}


def holds(table, ranks):
    """Whether a reduced hand has these ranks, in whatever suits."""
    return pl.all_horizontal(
        pl.col(f"{table}Cards").str.count_matches(rf"\b0?{'23456789TJQKA'.index(rank) + 2}[NS]")
        >= n
        for rank, n in Counter(ranks).items()
    )


def in_holdem(dax, project, measure, holes, board, deck=None):
    """Of Seven, the engine gets the rows that could be someone's best, and two hundred others."""
    rows = pl.col("SevenIndex") % 1_000 == 0
    for seen in (f"{hole} {board}" for hole in holes):
        best = next(iter(counts_by_odds(seen, 7, deck)))
        rows |= as_good_as(project, best) & holds("Seven", [card[0] for card in seen.split()])
    picked = dict(zip([*SEATS.values(), "BoardCards"], [*holes, board], strict=True))
    picks = {f"{table}.Card": cards.split() for table, cards in picked.items() if cards}
    return dax.values(project, "HoldemSlicer", measure, PLAYER, picks, {"Seven": rows})


@pytest.mark.parametrize(("deck", "size"), [(Deck(), 2), (Deck(), 5), (SHORT, 4)])
@checks("Best Possible Hand")
def test_the_holdem_slicer_agrees_with_odds(dax, project_of, deck, size):
    cards = dealt(deck, 6 + size, seed=size)
    holes, board = [" ".join(cards[at : at + 2]) for at in (0, 2, 4)], " ".join(cards[6:])
    assert in_holdem(dax, project_of[deck], "Best Possible Hand", holes, board, deck) == {
        player: next(iter(counts_by_odds(f"{hole} {board}", 7, deck)))
        for player, hole in zip(SEATS, holes, strict=True)
    }


@checks("Best Possible Score", "Best Possible Strength")
def test_best_possible_scores_and_strengths(dax, project):
    deal = ["7c 8d", "7d 7h", "Qc Jc"], "9c Kc 2h 2s"
    # A jack or a ten fills no straight, and four clubs are no flush; sevens can be full.
    scores = in_holdem(dax, project, "Best Possible Score", *deal)
    assert list(map(scores.get, SEATS)) == [600 + 2, 1200 + 7, 1600 + 13]
    best = pokertables.score(["2h 2s 2d Kc 9c", "7d 7h 7s 2h 2s", "9c Tc Jc Qc Kc"])["Strength"]
    strengths = in_holdem(dax, project, "Best Possible Strength", *deal)
    assert list(map(strengths.get, SEATS)) == best.to_list()


def test_the_short_decks_best_score_is_that_of_its_strongest_hand(dax, project_of):
    deal = ["6h 6c", "As Ad", "Ts Td"], "7h 7c Kh Qh"  # A flush beats a full house here.
    assert in_holdem(dax, project_of[SHORT], "Best Possible Score", *deal, SHORT)["You"] == 1014


@pytest.mark.parametrize(
    ("picked", "message"),
    [
        ({}, ""),
        ({"YourHole": "Ah Kh", "BoardCards": "2c 3c 4c 5c 6c"}, ""),
        ({"YourHole": "Ah Kh Qh"}, "Pick at most 2 hole cards (You)"),
        ({"Opponent2Hole": "Ah Kh Qh"}, "Pick at most 2 hole cards (Opponent 2)"),
        ({"BoardCards": "2c 3c 4c 5c 6c 7c"}, "Pick at most 5 board cards"),
        ({"YourHole": "Ah Kh", "BoardCards": "Ah"}, "A card is picked twice"),
        ({"Opponent1Hole": "Ah", "Opponent2Hole": "Ah"}, "A card is picked twice"),
    ],
)
@checks("Slicer Message")
def test_wrong_picks_show_a_message_and_no_figure(dax, project, picked, message):
    picks = {f"{table}.Card": cards.split() for table, cards in picked.items()}
    assert dax.values(project, "HoldemSlicer", "Slicer Message", (), picks) == {"": message}
    rows = {"Seven": pl.col("SevenCards") == "10S|11S|12S|13S|14N|14N|14S"}
    scores = dax.values(project, "HoldemSlicer", "Best Possible Score", PLAYER, picks, rows)
    assert scores == ({} if picked else dict.fromkeys(SEATS, 1614))


@pytest.mark.parametrize(
    ("seen", "message"), [("2c 3c 4c 5c 6c", ""), ("2c 3c 4c 5c 6c 7c", "Pick at most 5 cards")]
)
@checks("Five Card Message")
def test_too_many_cards_in_the_five_card_slicer(dax, project, seen, message):
    assert of_five_cards(dax, project, "Five Card Message", seen) == {"": message}
    rows = as_good_as(project, "Straight Flush")
    best = of_five_cards(dax, project, "Best Possible Hand of Five Cards", seen, Five=rows)
    assert best == ({} if message else {"": "Straight Flush"})


@pytest.fixture(scope="module")
def mine(dax, my_powerbi_folder):
    """Evaluates a measure of a page of played hands. Keywords pick from its slicers."""
    project = Project(my_powerbi_folder)

    def values(measure, *by, page="MyHands", rows=None, **picked):
        table = "PlayedTournaments" if page == "MyTournaments" else "PlayedSeats"
        picks = {
            f"{'PlayedPlayers' if column == 'PlayerName' else table}.{column}": pick
            for column, pick in picked.items()
        }
        return dax.values(project, page, measure, by, picks, rows)

    values.project = project
    return values


@pytest.fixture(scope="module")
def seats(store):
    return pokertables.scan("PlayedSeats", played=store).collect()


USUAL = {"Game": ["holdem"], "Currency": ["USD"]}
IS_USUAL = (pl.col("Game") == "holdem") & (pl.col("Currency") == "USD")
LINES = {
    "Winnings": "Net",
    "Expected Winnings": "ExpectedNet",
    "Showdown Winnings": "ShowdownNet",
    "Non-Showdown Winnings": "NonShowdownNet",
}
RESULTS = LINES | {
    "Hands Played": "Hands",
    "BB per 100": "BigBlindsPer100",
    "Expected BB per 100": "ExpectedBigBlindsPer100",
}
TOURNAMENTS = {
    "Tournaments": "Tournaments",
    "Buy-Ins": "BuyIn",
    "Net Prizes": "Net",
    "ROI": "Roi",
    "ITM": "InTheMoney",
    "No Result": "WithoutResult",
}
STATISTICS = [*OF_HAND, *OF_STREET]


@pytest.mark.parametrize("player", [None, "Bob", "bob", "=1+1"])
@checks(*RESULTS)
def test_my_hands_agree_with_results(mine, store, player):
    site = player and "PokerStars"
    names = (
        mine.project.scan("PlayedPlayers").filter(Player=player or "", Site=site or "").collect()
    )
    for row in pokertables.results(player, site=site, played=store).to_dicts():
        picks = {column: [row[column]] for column in ("Game", "Currency")}
        picks |= {"PlayerName": names["PlayerName"].to_list()} if player else {}
        found = {measure: mine(measure, **picks)[""] for measure in RESULTS}
        assert found == pytest.approx({m: float(row[column]) for m, column in RESULTS.items()})


@pytest.mark.parametrize(
    ("filters", "picks"),
    [
        ({}, USUAL),
        ({"site": "GGPoker", "game": "omaha"}, USUAL | {"Site": ["GGPoker"], "Game": ["omaha"]}),
        (
            {"player": "=1+1", "site": "PokerStars", "stake": "NL 0.50/1.00"},
            USUAL | {"PlayerName": ["=1+1 (PokerStars)"], "Stake": ["NL 0.50/1.00"]},
        ),
    ],
)
@checks(*(f"{each.title} {kind}" for each in STATISTICS for kind in ("Share", "Chances")))
def test_statistics_agree_with_stats(mine, store, filters, picks):
    filters = {"game": "holdem", "currency": "USD", "played": store} | filters
    whole, placed = (pokertables.stats(by=by, **filters) for by in (None, "position"))
    assert whole["Statistic"].n_unique() > 10
    for each in STATISTICS:
        street = [] if each.street else ["PlayedStreets.Street"]
        for rows, by in [(whole, street), (placed, [*street, "PlayedSeats.Position"])]:
            label = pl.concat_str(pl.lit(""), *(column.partition(".")[2] for column in by))
            for kind in ("Share", "Chances"):
                wanted = dict(rows.filter(Statistic=each.name).select(label, kind).rows())
                found = mine(f"{each.title} {kind}", *by, page="MyStatistics", **picks)
                assert found == pytest.approx(wanted), each.name


@checks(*TOURNAMENTS)
def test_tournaments_agree_with_results(mine, store):
    rows = pokertables.results(tournaments=True, played=store)
    assert rows.height == 4 and rows["WithoutResult"].sum()
    for row in rows.to_dicts():
        picks = {column: [row[column] or "Unknown"] for column in ("Game", "Currency")}
        found = {m: mine(m, page="MyTournaments", **picks)[""] for m in TOURNAMENTS}
        assert found == pytest.approx({m: float(row[column]) for m, column in TOURNAMENTS.items()})
    stakes = pokertables.results(tournaments=True, by="stake", site="PokerStars", played=store)
    wanted = stakes.filter(IS_USUAL).select(pl.col("Stake").cast(float), "Roi").drop_nulls()
    by_stake = mine(
        "ROI", "PlayedTournaments.Stake", page="MyTournaments", Site=["PokerStars"], **USUAL
    )
    assert by_stake == pytest.approx(dict(wanted.rows()))


@checks("Running Net Prizes")
def test_running_prizes_start_from_the_first_chosen_day(mine, store):
    played = pokertables.scan("PlayedTournaments", played=store).filter(IS_USUAL).collect()
    for first in (datetime(2026, 3, 1), datetime(2026, 3, 2)):
        picks = USUAL | {"PlayedOn": {"between": [first, datetime(2027, 1, 1)]}}
        line = mine(
            "Running Net Prizes", "PlayedTournaments.ChartTime", page="MyTournaments", **picks
        )
        assert line == pytest.approx(
            running(played.rename({"StartedAt": "PlayedAt"}), "Net", first)
        )


def running(rows, column, first):
    nets = rows.filter(pl.col("PlayedAt") >= first).group_by("PlayedAt").agg(pl.sum(column))
    return dict(nets.sort("PlayedAt").with_columns(pl.col(column).cast(float).cum_sum()).rows())


def test_with_no_player_picked_the_heroes_results_by_position_and_class(mine, store):
    def rates(by):
        rows = pokertables.results(by=by.lower(), played=store).filter(IS_USUAL)
        return dict(rows.select(by, "BigBlindsPer100").drop_nulls().rows())

    assert mine("BB per 100", "PlayedSeats.Position", **USUAL) == pytest.approx(rates("Position"))
    grid = ("PlayedSeats.RowRank", "PlayedSeats.ColumnRank")
    assert mine("BB per 100", *grid, **USUAL) == pytest.approx(
        {name[1::-1] if name.endswith("o") else name[:2]: v for name, v in rates("Class").items()}
    )


@checks(*(f"Running {line}" for line in LINES))
def test_running_winnings_start_from_the_first_chosen_hand(mine, seats):
    first, heroes = datetime(2026, 1, 6), seats.filter("IsHero", IS_USUAL)
    assert heroes["PlayedAt"].min() < first < heroes["PlayedAt"].max()
    days = {"between": [first, datetime(2027, 1, 1)]}
    for line, column in LINES.items():
        found = mine(f"Running {line}", "PlayedSeats.ChartTime", PlayedOn=days, **USUAL)
        assert found == pytest.approx(running(heroes, column, first))


@pytest.mark.parametrize(
    ("picks", "message"),
    [
        ({"Currency": ["USD"]}, "Pick one game"),
        ({"Currency": ["USD"], "Game": ["holdem", "omaha"]}, "Pick one game"),
        ({"Game": ["holdem"]}, "Pick one currency"),
        ({"Game": ["holdem"], "Currency": ["USD", "EUR", "Tournament Chips"]}, "Pick one currency"),
    ],
)
@checks("My Hands Message", "My Tournaments Message")
def test_no_figure_pools_games_or_currencies(mine, picks, message):
    assert mine("My Hands Message", **picks) == {"": message}
    assert mine("My Tournaments Message", page="MyTournaments", **picks) == {"": message}
    for measure in (*RESULTS, "VPIP Share", "C-bet Chances"):
        assert mine(measure, **picks) == {}
    assert mine("Running Winnings", "PlayedSeats.ChartTime", **picks) == {}
    assert not any(mine(measure, page="MyTournaments", **picks) for measure in TOURNAMENTS)


def test_the_message_names_the_currency_or_what_to_pick(mine):
    assert mine("My Hands Message", **USUAL) == {"": "In USD"}
    only_chips = {"PlayedSeats": pl.col("Currency") == "Tournament Chips"}
    assert mine("My Hands Message", rows=only_chips, Game=["holdem"]) == {"": "In Tournament Chips"}
    no_hero = {"PlayedSeats": ~pl.col("IsHero")}
    assert mine("My Hands Message", rows=no_hero, **USUAL) == {"": "Pick a player"}
    nothing = {"PlayerName": ["Ada (PokerStars)"], "Game": ["omaha"]}
    assert mine("My Hands Message", **nothing) == {"": "Nothing matches"}


@pytest.mark.parametrize("kind", ["Made", "FlushDraw", "StraightDraw"])
@checks("Flops Hit", "Expected Flops Hit")
def test_flops_agree_with_luck(mine, store, seats, kind):
    def by_luck(column, player=None):
        rows = pokertables.luck(player, currency="USD", played=store)
        return dict(rows.filter(pl.col(column) > 0, Kind=kind).select("Label", column).rows())

    label = f"{kind}Labels.Label"
    assert mine("Flops Hit", label, **USUAL) == by_luck("Observed")
    assert seats.filter("Showed", Player="=1+1", Site="PokerStars").height  # And at no other time.
    assert mine("Flops Hit", label, PlayerName=["=1+1 (PokerStars)"], **USUAL) == {}
    held = seats.filter("SawFlop", Player="Hero")["Class"].drop_nulls().implode()
    rows = {"FlopHands": pl.col("Class").is_in(held)}
    found = mine("Expected Flops Hit", label, rows=rows, PlayerName=["Hero (GGPoker)"], **USUAL)
    assert found and found == pytest.approx(by_luck("Expected", "Hero"))


def test_no_measure_was_left_out(project, mine):
    checked = CHECKED | {measure for _, measure, *_ in KNOWN}
    assert checked >= project.measures.keys() | mine.project.measures.keys()
