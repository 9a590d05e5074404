"""Seeded hands against a plain reader, whole and then with their lines cut, doubled and swapped."""

import random
import re

import polars as pl
import pytest

import dealer
import plain
import plain_games
import plain_histories
import plain_statistics
import pokertables
from pokertables.played.statistics import OF_HAND

KINDS = [
    (60, {}),
    (60, {"site": "GGPoker", "tournament": True}),
    (24, {"wild": True}),
    (24, {"wild": True, "site": "GGPoker"}),
    (16, {"wild": True, "tournament": True}),
    (6, {"wild": True, "site": "GGPoker", "game": "omaha"}),
    (3, {"wild": True, "site": "GGPoker", "game": "omaha-6"}),
    (6, {"wild": True, "game": "omaha-hi-lo"}),
    (3, {"wild": True, "game": "omaha-5", "tournament": True}),
]
TEXTS = [t for seed, (count, kind) in enumerate(KINDS) for t in dealer.hands(count, seed, **kind)]


@pytest.fixture(scope="module")
def loaded(shared_loader):
    assert shared_loader.load_text("\n\n".join(TEXTS)) == (len(TEXTS), 0, 0)
    return shared_loader


@pytest.fixture(scope="module")
def hands():
    return list(map(plain_histories.Hand, TEXTS))


def by_hand(loader, name):
    numbers = loader.table("PlayedHands").select("HandKey", "HandId")
    rows = loader.table(name).join(numbers, on="HandKey")
    return rows.rows_by_key("HandId", named=True)


def test_the_hands_hold_every_oddity(hands):
    assert sum(len({seat.live for seat in hand.left.values()}) > 2 for hand in hands) > 10
    oddities = ["SECOND RIVER", "straddle", "small & big", "missed blind", "Cash Drop", "said,"]
    for words in [*oddities, "cashed out", "Cashout Risk", *dealer.AWKWARD_NAMES]:
        assert any(words in text for text in TEXTS), words


def test_seats(loaded, hands):
    seats = by_hand(loaded, "PlayedSeats")
    for hand in hands:
        assert {row["Player"] for row in seats[hand.id]} == hand.seats.keys()
        for row in seats[hand.id]:
            seat = hand.seats[row["Player"]]
            wanted = {
                "Position": seat.position,
                "IsHero": row["Player"] in dealer.HEROES.values(),
                "PutIn": seat.put_in,
                "Net": seat.net,
                "CashedOut": seat.cashed_out,
                "SawFlop": bool(hand.board) and seat.folded_on != "Preflop",
                "WentToShowdown": len(hand.left) > 1 and not seat.folded_on,
            }
            assert {name: row[name] for name in wanted} == wanted, hand.id
            assert sorted(plain_games.cards(row["Hole"] or "")) == sorted(seat.hole)


def test_actions(loaded, hands):
    actions = by_hand(loaded, "PlayedActions")
    for hand in hands:
        found = sorted(actions[hand.id], key=lambda row: row["Step"])
        assert [row["Step"] for row in found] == list(range(1, len(found) + 1))
        assert [(r["Street"], r["Player"], r["Amount"], r["PotBefore"]) for r in found] == [
            action[:4] for action in hand.actions
        ]
    assert loaded.table("PlayedActions")["IsAllIn"].sum() == "".join(TEXTS).count("is all-in")


def test_expected_nets(loaded, hands):
    seats = by_hand(loaded, "PlayedSeats")
    for hand in hands:
        found = {row["Player"]: row["ExpectedNet"] for row in seats[hand.id]}
        assert found == pytest.approx(hand.expected_nets(), abs=1e-7), hand.id


def test_final_hands(loaded, hands):
    seats = by_hand(loaded, "PlayedSeats")
    for hand in hands:
        for row in seats[hand.id]:
            seat, strength = hand.seats[row["Player"]], None
            if seat.hole and hand.board and not seat.folded_on:
                fives = plain_games.legal_fives(hand.game, seat.hole, hand.board)
                strength = max(map(plain.strength, fives))
            assert row["Strength"] == strength


def test_flops_join_the_exact_table(loaded):
    flops = "select FlopIndex = flop_index(Board[:8]) from PlayedHands where Board is not null"
    assert set(loaded.rows(flops)) == {(True,)}


def test_stats(loaded, hands):
    own = [(hand, hand.seats["Ada"]) for hand in hands[:60] + hands[120:144]]
    [stats] = (
        loaded.table("PlayerStats").filter(Player="Ada", Game="holdem", Currency="USD").to_dicts()
    )
    net = sum(seat.net for _, seat in own)
    assert (stats["Hands"], stats["Net"]) == (len(own), net)
    wanted = {
        "BigBlindsPer100": 100 * float(net) / len(own),
    }
    figures = [plain_statistics.statistics(hand) for hand, _ in own]
    for each in OF_HAND:
        taken = [f[key] for f in figures if (key := ("Ada", each.street, each.name)) in f]
        wanted[each.share.name] = sum(taken) / len(taken) if taken else None
    assert {name: stats[name] for name in wanted} == pytest.approx(wanted)


def damaged(text, rng):
    header, *lines = text.splitlines()
    one, other = rng.randrange(len(lines)), rng.randrange(len(lines))
    match rng.choice(["drop", "double", "swap", "shorten", "end"]):
        case "drop":
            del lines[one]
        case "double":
            lines.insert(other, lines[one])
        case "swap":
            lines[one], lines[other] = lines[other], lines[one]
        case "shorten":
            lines[one] = lines[one][: rng.randrange(len(lines[one]))]
        case "end":
            return text[: rng.randrange(len(header) + 2, len(text))]
    return "\n".join([header, *lines])


def seat_lines(text):
    return set(re.findall(r"(?m)^Seat .* in chips\)$", text))


def test_a_damaged_hand_balances_or_is_a_problem(loader):
    rng = random.Random(1)
    whole = [
        *dealer.hands(500, 20),
        *dealer.hands(300, 21, site="GGPoker", tournament=True),
        *dealer.hands(100, 22, wild=True),
        *dealer.hands(100, 23, wild=True, site="GGPoker"),
    ]
    texts = [damaged(damaged(t, rng) if rng.random() < 0.2 else t, rng) for t in whole]
    loaded, again, problems = loader.load_text("\n\n".join(texts))
    assert (loaded + problems, again) == (len(texts), 0)
    assert min(loaded, problems) > 300

    hands, seats = loader.table("PlayedHands"), loader.table("PlayedSeats")
    totals = seats.group_by("HandKey").agg(pl.sum("PutIn", "Collected"), pl.any("CashedOut"))
    totals = hands.join(totals, on="HandKey")
    assert totals.height == loaded
    assert totals.filter(pl.col("PutIn") + pl.col("Added") != pl.col("Pot")).is_empty()
    is_unpaid = pl.col("Collected") + pl.col("Fees") != pl.col("Pot")
    assert totals.filter(is_unpaid, ~pl.col("CashedOut")).is_empty()
    aside = loader.table("PlayedProblems")["HandKey"]
    for name in ("PlayedHands", "PlayedSeats", "PlayedActions"):
        assert not set(loader.table(name)["HandKey"]) & set(aside)

    # The whole texts then take the problems' places. A sound one that lost a seat is another hand.
    sound = [text.split("#")[1].split(":")[0] in hands["HandId"] for text in whole]
    other = sum(
        seat_lines(a) != seat_lines(b) for a, b, s in zip(texts, whole, sound, strict=True) if s
    )
    counts = loader.load_text("\n\n".join(whole), "whole.txt")
    assert counts == (problems + other, loaded - other, 0)
    assert pokertables.scan("PlayedProblems", played=loader.store).collect().is_empty()
