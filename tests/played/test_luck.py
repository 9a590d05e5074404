from collections import Counter
from math import comb, sqrt

import polars as pl
import pytest

import dealer
import plain
import plain_games
import pokertables
from helpers import SAMPLES, refusal
from pokertables import PokerError

HOLES = {  # How many of the 1,326 holdings, and which classes.
    "Pocket Pair": (78, lambda name: len(name) == 2),
    "Suited": (312, lambda name: name.endswith("s")),
    "AA": (6, "AA".__eq__),
    "KK": (6, "KK".__eq__),
    "QQ": (6, "QQ".__eq__),
    "AK": (16, lambda name: name.startswith("AK")),
}


@pytest.fixture(scope="module")
def loaded(shared_loader):
    dealer.save(shared_loader.folder, 1200)
    shared_loader.write(dealer.history(60, 9, wild=True))
    shared_loader.load(shared_loader.folder, SAMPLES / "histories")
    return shared_loader


@pytest.fixture(scope="module")
def heroes(loaded):
    return loaded.table("PlayedSeats").filter("IsHero")


@pytest.fixture(scope="module")
def luck(loaded):
    return {row[:2]: row[2:] for row in pokertables.luck(played=loaded.store).rows()}


def test_hole_cards_cover_every_hero_in_holdem(heroes, luck):
    classes = heroes.filter(Game="holdem")["Class"]
    assert set(heroes["Player"]) == {"Ada", "Hero", "me"}
    assert len(classes) == 1063
    for label, (holdings, holds) in HOLES.items():
        chance, observed = holdings / comb(52, 2), sum(map(holds, classes))
        z = (observed - 1063 * chance) / sqrt(1063 * chance * (1 - chance))
        wanted = (1063, observed, 1063 * chance, z if 1063 * chance >= 5 else None)
        assert luck["Hole Cards", label] == pytest.approx(wanted)


def test_flops_are_expected_by_the_class_held(loaded, heroes, luck):
    streets = loaded.table("PlayedStreets").filter(Street="Flop")
    flops = heroes.filter("SawFlop", Game="holdem").join(streets, on=["HandKey", "Player"])
    pairs, suited = (sum(map(HOLES[name][1], flops["Class"])) for name in ("Pocket Pair", "Suited"))
    # Suited cards need two more of their suit on the flop; others need three of either suit.
    flush_draws = [comb(11, 2) * 39] * suited + [2 * comb(12, 3)] * (flops.height - suited)
    for key, ways in {
        ("Made", "Set"): [2112] * pairs,
        ("FlushDraw", "Flush Draw"): flush_draws,
    }.items():
        chances, observed = pl.Series(ways) / comb(50, 3), (flops[key[0]] == key[1]).sum()
        z = (observed - chances.sum()) / sqrt((chances * (1 - chances)).sum())
        wanted = (flops.height, observed, chances.sum(), z if chances.sum() >= 5 else None)
        assert luck[key] == pytest.approx(wanted)
    totals = Counter()
    for (kind, _), (_, observed, expected, _) in luck.items():
        totals.update({(kind, "observed"): observed, (kind, "expected"): expected})
    for kind in ("Made", "FlushDraw", "StraightDraw"):
        assert totals[kind, "observed"] == flops.height == pytest.approx(totals[kind, "expected"])


def test_all_ins_leave_out_cash_outs_and_keep_chips_from_cash(heroes, luck):
    all_ins = heroes.drop_nulls("AllInEquity")
    assert all_ins["CashedOut"].any()
    all_ins = all_ins.filter(~pl.col("CashedOut"))
    won, equity = all_ins["AllInShare"].sum(), all_ins["AllInEquity"].sum()
    z = (won - equity) / sqrt((all_ins["AllInShareSd"] ** 2).sum())
    assert luck["All-In", "Main Pots Won"] == pytest.approx((all_ins.height, won, equity, z))
    for label, currency in [("Cash", "USD"), ("Tournaments", "Tournament Chips")]:
        own = all_ins.filter(Currency=currency)
        sums = own.select(pl.col("Net", "ExpectedNet").cast(float) / pl.col("BigBlind").cast(float))
        wanted = (own.height, *sums.sum().row(0))
        assert luck["All-In", f"Big Blinds Won, {label}"][:3] == pytest.approx(wanted)


def test_a_heads_up_all_ins_deviation_is_that_of_its_rivers(loaded):
    hands = loaded.table("PlayedHands").filter(AllInStreet="Turn", Runs=1, Game="holdem")
    seats = loaded.table("PlayedSeats").drop_nulls("AllInEquity").join(hands, on="HandKey")
    heads_up = [own for _, own in seats.group_by("HandKey") if own.height == 2]
    assert heads_up
    for own in heads_up:
        holes, board = list(map(plain_games.cards, own["Hole"])), own["Board"][0].split()
        rivers = set(plain.DECK) - {*holes[0], *holes[1], *board[:4]}
        shares = [plain_games.shares("holdem", holes, [*board[:4], river])[0] for river in rivers]
        deviation = pl.Series(map(float, shares)).std(ddof=0)
        assert own["AllInShareSd"][0] == pytest.approx(deviation, abs=1e-7)
        assert own["AllInShare"][0] == plain_games.shares("holdem", holes, board)[0]


def test_an_opponent_has_only_all_ins(loaded):
    assert set(pokertables.luck("o'mara", played=loaded.store)["Kind"]) == {"All-In"}
    assert pokertables.luck("1a2b3c4d", played=loaded.store).rows() == [
        ("All-In", "Main Pots Won", 0, 0, 0, None)
    ]


def test_an_unknown_player_is_told_whom_to_choose_from(loaded):
    said = refusal("luck", "--player", "Eve", "--played", loaded.store)
    assert "nobody is called 'Eve'. Choose a --player" in said
    assert "'Ada', 660 hands" in said
    with pytest.raises(PokerError, match="Choose a player="):
        pokertables.luck("", played=loaded.store)


def test_luck_takes_the_filters_but_not_an_opponents_shown_cards(loaded, heroes):
    own = heroes.filter(Site="GGPoker", Game="holdem", Position="BTN")
    rows = pokertables.luck(site="GGPoker", position="BTN", played=loaded.store)
    assert rows.filter(Label="Suited").select("Trials", "Observed").row(0) == (
        own.height,
        own["Class"].str.ends_with("s").sum(),
    )
    shown = pokertables.hands("o'mara", where="Showed", game="holdem", played=loaded.store)
    once = dict.fromkeys(["since", "until"], shown["PlayedAt"][0])
    assert set(pokertables.luck("o'mara", **once, played=loaded.store)["Kind"]) == {"All-In"}
