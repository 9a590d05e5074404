import random
from functools import partial
from itertools import combinations, product

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import plain
import plain_games
import pokertables
from helpers import expected, refusal, rows
from pokertables.cards import hand_text
from pokertables.cards.games import OMAHA
from pokertables.kernels.equity import methods, runouts, sampling
from pokertables.questions import spots
from pokertables.warehouse.folder import Folder

CASES = expected("games")["equity"]


@pytest.fixture
def few_samples(monkeypatch):
    monkeypatch.setattr(methods, "SAMPLES", 20_000)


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


@pytest.mark.parametrize("case", expected("omaha")["equities"], ids=lambda case: case["Board"])
def test_two_ranges_against_brute_force(case):
    found = pokertables.equity(case["Players"], case["Board"], game="omaha")
    deals, wins, ties = case["Deals"], case["Wins"], case["Ties"]
    assert found.drop("Player", "Cards", "Equity").rows() == [
        (deals, wins, ties),
        (deals, deals - wins - ties, ties),
    ]


def pair_by_pair(ranges, board, live):
    """For each player, holding and runout: its weight of deals, wins and ties."""
    counted = []
    for runout in combinations(live, 5 - len(board)):
        seats = [[hole for hole in each if not {*hole} & {*runout}] for each in ranges]
        best = {hole: best_of(hole, [*board, *runout]) for seat in seats for hole in seat}
        for holes in product(*seats):
            if len({*holes[0], *holes[1]}) == 8:
                weight = ranges[0][holes[0]] * ranges[1][holes[1]]
                for player, (own, other) in enumerate([holes, holes[::-1]], 1):
                    won, tied = best[own] > best[other], best[own] == best[other]
                    counted.append(
                        (player, "".join(own), runout, weight, weight * won, weight * tied)
                    )
    return pl.DataFrame(counted, ["Player", "Hole", "Card", "Deals", "Wins", "Ties"], orient="row")


def best_of(hole, board):
    picks = product(combinations(hole, 2), combinations(board, 3))
    return max(plain.strength([*two, *three]) for two, three in picks)


@pytest.mark.parametrize("seed", range(6))
def test_small_weighted_ranges_against_plain_pairwise_counts(seed):
    chance, on_board = random.Random(seed), 3 + seed % 3
    cards = sorted(plain.DECK, key=lambda c: chance.random() - 0.4 * (c[1] == "s"))
    board, live, dead = cards[:on_board], cards[on_board : on_board + 13], cards[on_board + 13 :]
    holes = list(combinations(sorted(live, key=plain.DECK.index, reverse=True), 4))
    holes = chance.sample(holes, 16)  # So few that the ranges share some.
    ranges = [{h: chance.choice([100, 50, 33.3]) for h in chance.sample(holes, n)} for n in (12, 9)]
    texts = [
        ",".join(f"{''.join(hole)}@{share}" for hole, share in each.items()) for each in ranges
    ]
    counted = pair_by_pair([{h: n / 100 for h, n in each.items()} for each in ranges], board, live)
    breakdowns = {None: ["Player"], "holding": ["Player", "Hole"]}
    for by, keys in (
        breakdowns | {"next-card": ["Player", "Card"]} if on_board < 5 else breakdowns
    ).items():
        rows = counted.explode("Card") if by == "next-card" else counted
        due = rows.group_by(keys).agg(pl.sum("Deals", "Wins", "Ties"))
        found = pokertables.equity(texts, board, dead, by=by, game="omaha").select(due.columns)
        assert_frame_equal(found, due, check_row_order=False, check_dtypes=False, rel_tol=1e-12)


@pytest.mark.parametrize("deck", [None, pokertables.Deck(short_deck=True)])
def test_a_random_hand_on_a_flop_is_the_sum_of_known_hands(deck):
    hole, board, live = "AsAhKsTh", "Qs Js 7h", plain_games.cards("AdKdKhTsTc9s9h8s7d7c6h")
    cards = plain.DECK[16:] if deck else plain.DECK
    dead = [card for card in cards if card not in " ".join([hole, board, *live])]
    ask = partial(pokertables.equity, board=board, dead=dead, game="omaha", deck=deck)
    each = pl.concat(ask([other, hole]) for other in combinations(live, 4))
    due = each.group_by("Player", maintain_order=True).agg(pl.sum("Deals", "Wins", "Ties"))
    assert ask(["random", hole]).select(due.columns).equals(due)


def test_before_the_flop_a_random_hand_is_read_from_the_ranking():
    known = expected("omaha")["against_random"]
    found = rows("equity", "AsAhKsKh", "random", "--game", "omaha")[0]
    assert known["AsAhKsKh"].items() < found.items()
    found = pokertables.equity(["*", "(AK)(AK),(AT)(AT)@50"], game="omaha")
    assert found["Wins"][1] == 6 * known["AsAhKsKh"]["Wins"] + 3 * known["AsAhTsTh"]["Wins"]
    assert "StandardError" not in found.columns
    assert "StandardError" in pokertables.equity(["AA", "*"], dead="2c", game="omaha").columns


@pytest.mark.parametrize(
    ("players", "board", "game"),
    [("AA KK", "", "omaha"), ("AA KK", "2c3d9h", "omaha-hi-lo"), ("AA KK QQ", "2c3d9h", "omaha")],
)
def test_what_is_sampled_says_so(players, board, game, few_samples):
    found = pokertables.equity(players.split(), board, game=game)
    assert 0 < found["StandardError"].max() < 0.005


def test_a_sample_of_wide_weighted_ranges_agrees_with_the_count():
    texts, board = ["AA,A@2,KsQs@30", "Ks,A[K-T]@10"], hand_text.parse("Kd 8s 3s")
    spot = spots.seated(texts, board, (), OMAHA, Folder.find())
    found = sampling.sampled(spot, False, 1, 100_000)
    equities = spots.equities(found.records, found.deals, OMAHA)["Equity"]
    exact = pokertables.equity(texts, "Kd 8s 3s", game="omaha")["Equity"].to_numpy()
    assert (abs(equities - exact) < 4 * found.standard_errors).all()


def test_a_full_table_of_ranges_can_be_dealt(few_samples):
    found = pokertables.equity(["*$np"] * 9, game="omaha")
    assert ((found["Equity"] - 1 / 9).abs() < 4 * found["StandardError"]).all()
    assert found["StandardError"].max() < 0.02


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("AhKhQhJh9h8h7h random --game omaha", "four, five or six"),
        ("AhKhQhJh 2c2d3c3d4c --game omaha", "5 hole cards"),
        ("AhKhQhJh AAxx --game omaha", "write AA** or AAyy"),
        ("AhKhQhJh9h AA --game omaha", "'AA' is a range of four-card hands"),
        ("AsAh AsAd --game omaha --board 2c3c4c", "cannot all be dealt at once"),
        ("AsAh AsAd --game omaha", "cannot all be dealt at once"),
        ("AAA KK --game omaha --board AsAh2c", "the known cards leave it empty"),
        ("AA!A KK --game omaha", "rule out every hand"),
        ("AA 15% --game omaha --short-deck", "standard deck only"),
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


def test_a_files_cells_may_be_ranges(saved):
    cases = expected("omaha")["equities"][1:]
    lines = [f"2024-01-01T20:00,{','.join(case['Players'])},{case['Board']},245" for case in cases]
    path = saved("\n".join(["when,hero,villain,board,pot", *lines]))
    found = rows("equity", "--file", path, "--game", "omaha")
    assert [(row["Deals"], row["Equity1"]) for row in found] == [
        (c["Deals"], pytest.approx((c["Wins"] + c["Ties"] / 2) / c["Deals"])) for c in cases
    ]


@pytest.mark.parametrize("third", ["KQJT-T987", "9876$ds", "RRON", "*", "[9-6]xx"])
def test_a_column_of_ranges_is_never_passed_over(third):
    deals = pl.DataFrame({"bb": "AsAhKsKh", "co": "QQJJ", "btn": third, "board": "2c3d4h9s9d"})
    try:
        found = pokertables.equity(deals, game="omaha").columns
    except pokertables.PokerError as error:
        found = str(error)
    assert "Equity3" in found or "btn is not in use" in found


@pytest.mark.parametrize(
    ("hero", "cause"), [("AsKs", "2 hole cards"), ("AAxx", "may mean two things")]
)
def test_a_cell_that_may_be_a_slip_is_refused(hero, cause):
    deals = pl.DataFrame({"hero": [hero], "villain": "2c2d3c3d", "board": "9h6h2h"})
    with pytest.raises(pokertables.PokerError, match=cause):
        pokertables.equity(deals, game="omaha")


def test_only_holdings_that_can_be_dealt_are_scored(monkeypatch):
    scored, sizes = runouts._scored, []

    def noting(pool):
        sizes.append(pool.holes.shape[1])
        return scored(pool)

    monkeypatch.setattr(runouts, "_scored", noting)
    found = pokertables.equity(["AAAA", "A,KKKK"], "7s 6d 2h", game="omaha-hi-lo")
    assert sizes == [2]
    known = pokertables.equity(["AsAhAdAc", "KsKhKdKc"], "7s 6d 2h", game="omaha-hi-lo")
    assert found.drop("Cards").equals(known.drop("Cards"))
    with pytest.raises(pokertables.PokerError, match="cannot all be dealt"):
        pokertables.equity(["AAAA", "AAAA", "$np"], "7s 6d 2h", game="omaha-hi-lo")
    assert not any(sizes[2:])
