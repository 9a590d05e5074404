"""Each statistic, and each decision's and street's columns, against a plain reader."""

from collections import Counter

import polars as pl
import pytest

import dealer
import plain_histories
import plain_statistics
import pokertables
from pokertables.played.statistics import OF_HAND, OF_STREET

KINDS = [
    (900, {}),
    (200, {"wild": True}),
    (300, {"wild": True, "site": "GGPoker"}),
    (100, {"wild": True, "tournament": True}),
    (12, {"wild": True, "game": "omaha"}),
    (8, {"wild": True, "game": "omaha-hi-lo"}),
]
TEXTS = [t for seed, (n, kind) in enumerate(KINDS, 40) for t in dealer.hands(n, seed, **kind)]


@pytest.fixture(scope="module")
def hands():
    return {hand.id: hand for hand in map(plain_histories.Hand, TEXTS)}


@pytest.fixture(scope="module")
def table(shared_loader):
    assert shared_loader.load_text("\n\n".join(TEXTS)) == (len(TEXTS), 0, 0)
    numbers = shared_loader.table("PlayedHands").select("HandKey", "HandId", Variant="Game")
    return lambda name: shared_loader.table(name).join(numbers, on="HandKey")


def test_every_statistic(table, hands):
    found = {}
    for statistics, name in [(OF_HAND, "PlayedSeats"), (OF_STREET, "PlayedStreets")]:
        for row in table(name).iter_rows(named=True):
            for each in statistics:
                if row[each.name] is not None:
                    key = row["HandId"], row["Player"], each.street or row["Street"], each.name
                    found[key] = row[each.name]
    right = {
        (number, *key): taken
        for number, hand in hands.items()
        for key, taken in plain_statistics.statistics(hand).items()
    }
    assert found.items() ^ right.items() == set()
    met = Counter((key[-1], taken) for key, taken in right.items())
    assert min(met[each.name, taken] for each in OF_HAND + OF_STREET for taken in (0, 1)) > 1
    assert len(OF_HAND + OF_STREET) == 22


def test_what_each_decision_faced(table, hands):
    for (number,), rows in table("PlayedActions").sort("Step").group_by("HandId"):
        hand = hands[number]
        for row, it in zip(rows.to_dicts(), plain_statistics.decisions(hand), strict=True):
            right = dict.fromkeys(list(row)[9:16])
            if it:
                last = max(it.chips, key=hand.turn)
                right |= {"ToCall": it.to_call, "RaisesBefore": len(it.raisers)}
                right |= {"PlayersLeft": len(it.chips), "InPosition": last == it.player}
                right |= {"EffectiveStack": it.effective}
            if it and it.verb in plain_statistics.RAISES:
                share = max(row["Amount"] - it.to_call, 0) / (row["PotBefore"] + it.to_call)
                right |= {"RaiseTo": it.total, "PotFraction": pytest.approx(float(share))}
            assert {name: row[name] for name in right} == right, number


def test_each_street_that_a_player_saw(table, hands):
    found = table("PlayedStreets").rows_by_key(["HandId", "Street"], named=True)
    for number, hand in hands.items():
        for place, street in enumerate(
            plain_statistics.STREETS[1 : max(len(hand.board) - 1, 1)], 1
        ):
            before = [a for a in hand.actions if a[0] in plain_statistics.STREETS[:place]]
            left = set(hand.seats) - {a[1] for a in before if a[4] == "folds"}
            chips = {n: hand.seats[n].stack - sum(a[2] for a in before if a[1] == n) for n in left}
            has_betting = any(action[0] == street for action in hand.actions)
            pot = hand.added + sum(action[2] for action in before) if has_betting else hand.pot
            rows = found.pop((number, street))
            assert {row["Player"] for row in rows} == left
            for row in rows:
                name = row["Player"]
                verbs = [a[4][:-1].title() for a in hand.actions if a[:2] == (street, name)]
                effective = min(chips[name], max(chips[other] for other in left - {name}))
                right = {
                    "Board": " ".join(hand.board[: place + 2]),
                    "Pot": pot,
                    "Spr": pytest.approx(float(effective / pot)),
                    "PlayersLeft": len(left),
                    "InPosition": name == max(left, key=hand.turn),
                    "Line": "-".join(verbs) or None,
                }
                assert {column: row[column] for column in right} == right, number
                is_known = all(hand.seats[other].hole for other in left)
                assert (row["Equity"] is not None) == is_known
    assert not found


def test_equity_on_every_street_is_exact(table, hands):
    streets = table("PlayedStreets").drop_nulls("Equity")
    by_kind = streets.group_by("Variant", "Street", pl.col("PlayersLeft").clip(0, 4))
    some = by_kind.agg(pl.min("HandId")).select("HandId", "Street")
    assert some.height > 15
    for (number, _), rows in streets.join(some, on=some.columns).group_by(some.columns):
        hand, board = hands[number], rows["Board"][0].split()
        right = hand.equities(rows["Player"].to_list(), board, dead=[])
        assert rows["Equity"].to_list() == pytest.approx(list(right))


def test_labels_and_classes_are_those_of_the_exact_tables(table, shared_loader):
    [(known, same)] = shared_loader.rows("""
        select count(*), count_if(
            (Made, FlushDraw, StraightDraw) = (Found.Made, Found.FlushDraw, Found.StraightDraw)
        )
        from (
            select *, labels(Hole, Board) as Found
            from PlayedStreets join PlayedSeats using (HandKey, Player)
            where Game = 'holdem' and Hole is not null
        )""")
    assert known == same == table("PlayedStreets")["Made"].count() > 1000
    omaha = table("PlayedSeats").filter(pl.col("Game") != "holdem").drop_nulls("Hole")
    assert (
        omaha["Class"]
        .is_in(pokertables.scan("OmahaHoleCards").collect()["Class"].implode())
        .all(ignore_nulls=False)
    )
    assert omaha.height > 20


def test_rake_is_shared_by_what_was_put_in(table, hands):
    for row in table("PlayedSeats").iter_rows(named=True):
        hand = hands[row["HandId"]]
        share = hand.fees * hand.seats[row["Player"]].put_in / (hand.pot - hand.added)
        assert row["Rake"] == pytest.approx(float(share))
        lines = (row["Net"], 0) if row["WentToShowdown"] else (0, row["Net"])
        assert (row["ShowdownNet"], row["NonShowdownNet"]) == lines


def test_pot_types(table, hands):
    for number, kind in table("PlayedHands").select("HandId", "PotType").rows():
        verbs = [action[4] for action in hands[number].actions if action[0] == "Preflop"]
        right = ["Limped", "Raised", "3-Bet", "4-Bet+"][min(verbs.count("raises"), 3)]
        is_walk = not hands[number].board and not {"calls", "raises", "checks"} & {*verbs}
        assert kind == ("Walk" if is_walk else right)
