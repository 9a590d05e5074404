import random
from itertools import combinations

import polars as pl
import pytest

import plain
import plain_games
import pokertables
from helpers import expected, refusal, rows

CASES = expected("games")["equity"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join([case["game"], *case["players"]]))
def test_known_equities(case):
    found = pokertables.equity(case["players"], case["board"], case["dead"], game=case["game"])
    assert set(found["Deals"]) == {case["deals"]}
    assert found["Wins"].to_list() == case["scoops"]
    assert found["Equity"].to_list() == pytest.approx(case["equity"], abs=1e-14)


def test_published_matchups():
    [high, _] = rows("equity", "AsAhKsKh", "JdTd9c8c", "--game", "omaha")
    assert (high["Deals"], high["Wins"], high["Ties"]) == (1_086_008, 667_649, 86)
    [split, _] = rows("equity", "AsAh2s3h", "KdKcQdJc", "--game", "omaha-hi-lo")
    assert split["Equity"] == pytest.approx(0.69375456, abs=5e-9)


@pytest.mark.parametrize(
    ("players", "size", "on_board"),
    [(2, 4, 0), (3, 5, 1), (2, 6, 2), (11, 4, 0), (4, 4, 3), (2, 5, 4)],
)
def test_halves_against_a_plain_evaluator(players, size, on_board):
    chance = random.Random(players + size + on_board)
    cards = sorted(
        plain.DECK, key=lambda c: chance.random() - 0.3 * (c[1] == "s") - 0.3 * (c[0] < "8")
    )
    live, board, rest = cards[:7], cards[7 : 7 + on_board], cards[7 + on_board :]
    holes = [rest[size * seat : size * (seat + 1)] for seat in range(players)]
    halves = [
        plain_games.shares_by_half("omaha-hi-lo", holes, [*board, *runout])
        for runout in combinations(live, 5 - on_board)
    ]
    found = pokertables.equity(holes, board, rest[size * players :], game="omaha-hi-lo")
    for half, name in enumerate(["HighEquity", "LowEquity"]):
        shares = [sum(deal[half][seat] for deal in halves) / len(halves) for seat in range(players)]
        assert found[name].to_list() == pytest.approx(shares)
    scoops = [sum(high[seat] + low[seat] == 1 for high, low in halves) for seat in range(players)]
    assert found["Wins"].to_list() == scoops


def test_a_random_hand_is_counted_on_the_river_and_sampled_before_it():
    hole, board = ["As", "2s", "Kh", "Kd"], ["3s", "7s", "Kc", "8d", "Qh"]
    left = [card for card in plain.DECK if card not in hole + board]
    shares = [
        plain_games.shares("omaha-hi-lo", [hole, list(other)], board)[0]
        for other in combinations(left[::4], 4)
    ]
    dead = sorted(set(left) - set(left[::4]))
    counted = pokertables.equity([hole, "random"], board, dead, game="omaha-hi-lo")
    assert "StandardError" not in counted.columns
    assert counted["Equity"][0] == pytest.approx(sum(shares) / len(shares))
    alike = pokertables.equity(["random"] * 3, board[:3], game="omaha-hi-lo")
    assert ((alike["Equity"] - 1 / 3).abs() < 4 * alike["StandardError"]).all()
    assert alike["StandardError"].max() < 0.001


def test_by_next_card():
    players, board = ["AsAh2s3h", "KdKcQdJc"], "Ks 4s 7d 9c"
    found = pokertables.equity(players, board, by="next-card", game="omaha-hi-lo").filter(Player=1)
    holes = list(map(plain_games.cards, players))
    assert dict(found.select("Card", "Equity").rows()) == {
        card: plain_games.shares("omaha-hi-lo", holes, [*board.split(), card])[0]
        for card in set(plain.DECK) - {*board.split(), *holes[0], *holes[1]}
    }


@pytest.mark.parametrize("game", ["omaha", "omaha-hi-lo"])
def test_every_row_of_a_frame(game):
    cases = [case for case in CASES if case["game"] == game and not case["dead"]]
    seats = {f"p{n + 1}": [[*case["players"], None, None][n] for case in cases] for n in range(4)}
    deals = pl.DataFrame(seats | {"board": [case["board"] for case in cases]})
    found = pokertables.equity(deals, game=game, skip_unknown=True)
    for case, equities in zip(cases, found.select(r"^Equity\d$").rows(), strict=True):
        assert [e for e in equities if e is not None] == pytest.approx(case["equity"])
    assert ("LowEquity1" in found.columns) == (game == "omaha-hi-lo")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("AhKh QsQd --game omaha", "four, five or six"),
        ("AhKhQhJh 2c2d3c3d4c --game omaha", "5 hole cards"),
        ("AhKhQhJh AAxx --game omaha", "a player is cards or random"),
        ("AhKhQhJh AhAd2c2d --game omaha", "Ah is repeated"),
        ("AhKhQhJh random --game omaha --by holding", "its holdings are too many"),
        ("AhKhQhJh9h 2c2d3c3d4c --game razz", "it takes holdem, omaha, omaha-hi-lo"),
        ("AhKhQhJh 6c6d7c7d --game omaha-hi-lo --short-deck", "standard deck"),
        ("AhKhQhJh 2c2d3c3d", "--game omaha"),
        ("random " * 12 + "--game omaha", "two to 11 players"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal("equity", *arguments.split())
