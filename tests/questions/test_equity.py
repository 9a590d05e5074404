import random
import shutil
import subprocess
import sys
from itertools import product
from math import prod

import duckdb
import polars as pl
import pytest

import plain
import pokertables
from helpers import column, expected, outside, refusal
from pokertables import Deck
from pokertables.cards.card import NAMES
from pokertables.cards.ranges import parse_range
from pokertables.kernels.equity import methods as kernel
from pokertables.models import catalog
from pokertables.warehouse.folder import MANIFEST


@pytest.fixture(scope="module")
def holdem():
    return pokertables.connect(["Matchups", "MatchupClasses", "HoleCards", "HoleCardOdds"])


@pytest.mark.parametrize("case", expected("equity"), ids=lambda case: " ".join(case["players"]))
def test_known_equities(case):
    found = pokertables.equity(case["players"], case["board"], case["dead"])
    assert found.columns == ["Player", "Cards", "Deals", "Wins", "Ties", "Equity"]
    assert set(found["Deals"]) == {case["deals"]}
    assert [found[name].to_list() for name in ("Wins", "Ties")] == [case["wins"], case["ties"]]
    assert found["Equity"].to_list() == pytest.approx(case["equity"], abs=1e-15)


@pytest.mark.parametrize(("players", "on_board"), list(product([2, 3, 10], [0, 1, 3, 4, 5])))
def test_hands_against_plain_enumeration(players, on_board):
    chance = random.Random(players * 10 + on_board)
    cards = sorted(plain.DECK, key=lambda card: chance.random() - 0.3 * (card[1] == "s"))
    live, board, holes = (
        cards[:9],
        cards[9 : 9 + on_board],
        [cards[15 + 2 * n : 17 + 2 * n] for n in range(players)],
    )
    dead = sorted(set(cards) - {*live, *board, *cards[15 : 15 + 2 * players]})
    deals, wins, ties, pots = plain.showdowns(holes, board, dead)
    found = pokertables.equity(holes, board, dead)
    assert found.select("Deals", "Wins", "Ties").rows() == [
        (deals, *each) for each in zip(wins, ties, strict=True)
    ]
    assert found["Equity"].to_list() == pytest.approx([pot / deals for pot in pots])


def test_the_highest_terms_of_ten_players():
    """Their keys come nearest to 63 bits."""
    holes = [[rank + one, rank + other] for rank in "AKQJT" for one, other in ("sh", "dc")]
    live = ["9s", "8s", "7s", "6s", "5h", "5d", "2s"]
    dead = sorted(set(plain.DECK[:32]) - set(live))
    _, wins, ties, _ = plain.showdowns(holes, [], dead)
    assert pokertables.equity(holes, "", dead)["Wins", "Ties"].rows() == list(
        zip(wins, ties, strict=True)
    )


@pytest.mark.parametrize("board", ["", "Qh", "Qh 9h 2c", "Qh 9h 2h Th", "Qh 9h 2h Th 3h"])
@pytest.mark.parametrize(
    "texts", [["AKs,JJ:0.5", "AhJh,KQs:0.25,AdKd"], ["AKs", "JhJs,AhQd:0.5", "KdKs,AcQc"]], ids=len
)
def test_ranges_against_plain_enumeration(texts, board):
    ranges = [
        {tuple(NAMES[f] for f in hole): w for hole, w in parse_range(text).items()}
        for text in texts
    ]
    kept = {c for weights in ranges for hole in weights for c in hole} - {
        "Jc",
        "Jd",
        "Qs",
        "Kc",
        "As",
        "Ad",
    }
    dead = sorted(set(plain.DECK) - kept - {*board.split(), "8h", "Ts", "9h"})
    deals, wins, pots = 0, [0] * len(texts), [0] * len(texts)
    for holes in product(*ranges):
        cards = [*sum(holes, ()), *board.split(), *dead]
        if len(set(cards)) == len(cards):
            weight = prod(weights[hole] for weights, hole in zip(ranges, holes, strict=True))
            count, won, _, shares = plain.showdowns(holes, board.split(), dead)
            deals += weight * count
            wins = [total + weight * each for total, each in zip(wins, won, strict=True)]
            pots = [total + weight * each for total, each in zip(pots, shares, strict=True)]
    found = pokertables.equity(texts, board, dead)
    assert (found["Deals"][0], found["Wins"].to_list()) == (deals, wins)
    assert found["Equity"].to_list() == pytest.approx([pot / deals for pot in pots])


def test_two_wide_ranges_are_exact():
    """The figure is OMPEval's."""
    found = pokertables.equity(["QQ+,AK", "22+,AT+"])
    assert "StandardError" not in found.columns
    assert found["Equity"][0] == pytest.approx(0.6470877030143142, abs=1e-15)


@pytest.mark.parametrize(
    "players",
    [["AA,AKs:0.3", "KK+,AQ", "AK,QQ:0.5"], ["random,72o:0.1", "22+,A2+:0.5", "AsKs"]],
    ids=["drawn from what fits", "drawn blind"],
)
@pytest.mark.parametrize("by", [None, "holding"])
def test_sampling_is_seeded_and_unbiased(monkeypatch, capsys, players, by):
    exact = pokertables.equity(players, "Kd 7h 2c", by=by)
    monkeypatch.setattr(kernel, "MOST_WORK", 0)
    monkeypatch.setattr(kernel, "SAMPLES", 100_000)
    sampled = pokertables.equity(players, "Kd 7h 2c", seed=3, by=by)
    assert "seed=3" in capsys.readouterr().err
    assert sampled.equals(pokertables.equity(players, "Kd 7h 2c", seed=3, by=by))
    assert not sampled.equals(pokertables.equity(players, "Kd 7h 2c", seed=4, by=by))
    assert sampled["Deals"].sum() == pytest.approx(3 * kernel.SAMPLES, rel=1e-3)
    errors, missed = sampled["StandardError"], (sampled["Equity"] - exact["Equity"]).abs()
    if by:  # A holding that seldom wins has a poorly known error.
        assert 0.4 < (missed / errors).filter(errors > 0).median() < 1
    else:
        assert (missed < 4 * errors).all() and errors.max() < 0.004


def test_the_preflop_tables(holdem):
    sizes = [
        holdem.table(name).shape[0]
        for name in ("Matchups", "MatchupClasses", "HoleCards", "HoleCardOdds")
    ]
    assert sizes == [93_769, 169 * 169, 169, 1690]
    grid = holdem.sql("select Class, Combinations, GridRow, GridColumn from HoleCards").fetchall()
    assert {("AA", 6, 1, 1), ("AKs", 4, 1, 2), ("AKo", 12, 2, 1), ("22", 6, 13, 13)} <= set(grid)
    classes = holdem.sql(
        "select Wins, Ties from MatchupClasses where Class = 'AKs' and OpponentClass = 'QQ'"
    )
    assert classes.fetchall()[0] == pokertables.equity(["AKs", "QQ"]).select("Wins", "Ties").row(0)
    odds = holdem.sql("select Hand, Count from HoleCardOdds where Class = 'AKs'")
    assert dict(odds.fetchall()) == expected("odds")[2]["counts"]


def test_every_class_against_a_random_hand(holdem):
    published = pl.read_csv(outside("equity_vs_random.csv"), schema_overrides={"hand": pl.String})
    assert set(holdem.sql("select Class, Wins, Losses, Ties from HoleCards").fetchall()) == set(
        published.rows()
    )


def test_preflop_equity_looks_up_any_holdings(holdem):
    chance = random.Random(8)
    deals = [chance.sample(plain.DECK, 4) for _ in range(150)]
    holes = pl.DataFrame(
        [("".join(d[:2]), " ".join(d[2:])) for d in deals], ["a", "b"], orient="row"
    )
    found = holdem.from_arrow(holes.to_arrow()).query(
        "t", "select a, b, preflop_equity(a, b) from t"
    )
    for a, b, equity in found.fetchall():
        assert equity == pytest.approx(pokertables.equity([a, b])["Equity"][0], abs=1e-15)
    assert holdem.sql("select preflop_equity(null, 'AhKh')").fetchall()[0] == (None,)
    for a, cause in [
        ("AhQd", "Ah is repeated"),
        ("AKs", "class of hands"),
        ("2c3c4c", "exactly two"),
    ]:
        with pytest.raises(duckdb.Error, match=cause):
            holdem.sql("select preflop_equity(?, 'AhKh')", params=[a]).fetchall()


@pytest.mark.parametrize("seats", [2, 3])
def test_every_row_of_a_file(tmp_path, seats):
    chance, lines = random.Random(9), []
    for number in range(2100 if seats == 2 else 60):
        cards = chance.sample(plain.DECK, 11)
        holes = ["".join(cards[2 * n : 2 * n + 2]) for n in range(seats)]
        lines.append([*holes, " ".join(cards[6 : 6 + [0, 3, 4, 5][number % 4]])])
    file = tmp_path / "deals.csv"
    header = [*(f"p{n}" for n in range(seats)), "board"]
    file.write_text("\n".join(map(",".join, [header, *lines, ["", *lines[0][1:]]])))
    found = pokertables.equity(file).select(r"^Equity\d$").rows()
    assert found[-1] == (None,) * seats
    assert column("Equity2", "equity", "--file", file) == [row[1] for row in found]
    for (*holes, board), equities in zip(lines[:120], found, strict=False):
        assert equities == pytest.approx(pokertables.equity(holes, board)["Equity"].to_list())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["AhKh", "AhQd"], "Ah is repeated"),
        (["AhKh", "QsQd", "--dead", "Qs"], "Qs is repeated"),
        (["AhKh", "QsQd", "--board", "2c3c4c5c6c7c"], "6 board cards"),
        (
            ["AhKh", "QsQd", "--dead", " ".join(plain.DECK[:40]), "--dead", "QcQhKcKd"],
            "too few cards",
        ),
        (["AhKh", "QQ+,AKx"], "'AKx'"),
        (["AhAd", "AA", "--board", "As 2c 3c"], "the known cards leave it empty"),
        (["AA", "AA", "AA"], "cannot all be dealt"),
        (["AhKh:0.5", "AhQh:0.5"], "cannot all be dealt"),
        (["AhKhQhJh", "2c2d"], "Omaha"),
        (["AhKh+", "QsQd"], "'AhKh+'"),
        (["AKo:0,25", "QsQd"], "with a point"),
        (["AhKh"], "two to ten"),
        (["AhKh", "QsQd", "--decks", "2"], "--decks 2 is not supported"),
        (["AhKh", "2s2d", "--short-deck"], "2s is not in the short deck"),
        (["AhKh", "22-55", "--short-deck"], "not in this deck"),
        (["AA", "AA", "AA", "--board", "2c 3c 4c"], "cannot all be dealt"),
        (["AA", "AA", "AA", "--by", "next-card"], "cannot all be dealt"),
        (["AhKh", "QQ", "--board", "2c3c4c5c6c", "--by", "next-card"], "the board is full"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal("equity", *arguments)


def test_sql_builds_a_table_when_the_query_needs_it(db, tables_folder, tmp_path, monkeypatch):
    for name in (MANIFEST, *(f"{table.name}.parquet" for table in catalog.defaults(Deck()))):
        shutil.copy(tables_folder / name, tmp_path)
    monkeypatch.setenv("POKERTABLES_DIR", str(tmp_path))
    assert column("n", "sql", "select flop_index('2c 2d 2h') as n") == [1]
    assert (tmp_path / "Flops.parquet").exists()
    assert column("n", "sql", "select count(*) as n from holecardodds") == [1690]


def test_weights_never_round_past_certainty():
    [row, _] = pokertables.equity(["AKo:0.0001", "2c2d"], "3c 3d 3h 3s 2h").to_dicts()
    assert row["Equity"] == 1 and row["Wins"] == row["Deals"]


@pytest.mark.parametrize("seed", range(12))
def test_known_hands_are_counted_alike_with_numba_and_without(seed, monkeypatch):
    deck = pokertables.Deck(short_deck=seed % 4 == 0)
    cards = random.Random(seed).sample(plain.DECK[52 - deck.size :], 30)
    players = [cards[2 * seat : 2 * seat + 2] for seat in range(2 + seed % 9)]
    found = []
    for is_compiled in (True, False):
        monkeypatch.setattr(kernel, "is_worth_compiling", lambda _, answer=is_compiled: answer)
        found.append(pokertables.equity(players, cards[20:][: seed % 6], cards[28:], deck=deck))
    assert found[0].equals(found[1])


def test_one_deal_does_not_load_numba():
    program = "import sys, pokertables; pokertables.equity(['AhKh', 'QsQd']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "polars" in loaded
    assert "numba" not in loaded
