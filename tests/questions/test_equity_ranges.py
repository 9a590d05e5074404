"""Ranges by holding and by next card, in files, and from the short deck."""

from itertools import combinations, product
from math import prod

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import plain
import pokertables
from helpers import column, refusal, rows, run
from pokertables import Deck

RANGES = {
    "AKs:0.5,JhJs": {("A" + s, "K" + s): 0.5 for s in "cdhs"} | {("Js", "Jh"): 1},
    "AhQh,TcTd:0.25": {("Ah", "Qh"): 1, ("Td", "Tc"): 0.25},
    "98s": {("9" + s, "8" + s): 1 for s in "cdhs"},
}


def plain_deals(ranges, board, dead=()):
    """Each seating's holdings and weight, with its deals and each player's pots."""
    for holes in product(*ranges):
        cards = [*sum(holes, ()), *board, *dead]
        if len(set(cards)) == len(cards):
            weight = prod(weights[hole] for weights, hole in zip(ranges, holes, strict=True))
            deals, _, _, pots = plain.showdowns(holes, board, dead)
            yield holes, weight * deals, [weight * pot for pot in pots]


@pytest.mark.parametrize("board", [["9h", "Th"], ["9h", "Th", "2c", "7h"]], ids=len)
def test_by_holding(board):
    kept = {card for weights in RANGES.values() for hole in weights for card in hole}
    dead = sorted(set(plain.DECK) - kept - {*board})[: 26 * (len(board) < 3)]
    dead += ["Ac", "Ad", "9c", "8c", "9d", "8d", "Kc", "Kd"] * (len(board) < 3)
    wanted = {}
    for holes, deals, pots in plain_deals(list(RANGES.values()), board, dead):
        for player, (hole, pot) in enumerate(zip(holes, pots, strict=True), 1):
            before = wanted.get((player, "".join(hole)), (0, 0))
            wanted[player, "".join(hole)] = (before[0] + deals, before[1] + pot)
    found = pokertables.equity(list(RANGES), board, dead, by="holding")
    assert found.columns == ["Player", "Cards", "Hole", "Deals", "Wins", "Ties", "Equity"]
    assert found.height == len(wanted)
    for player, hole, deals, equity in found.select("Player", "Hole", "Deals", "Equity").rows():
        assert (deals, deals * equity) == pytest.approx(wanted[player, hole])


@pytest.mark.parametrize("board", ["", "9h 8h 2c", "9h 8h 2c Kd 3s"])
def test_players_with_the_same_range_fare_as_if_it_were_written_differently(board):
    same, apart = "AKs:0.5,QQ,JhJs", ["QQ,AKs:0.5,JhJs", "JhJs,QQ,AKs:0.5"]
    found, wanted = (
        pokertables.equity(players, board, by="holding").sort("Player", "Hole").drop("Cards")
        for players in (
            [same, "98s", same, "98s,T9s", same],
            [same, "98s", apart[0], "98s,T9s", apart[1]],
        )
    )
    assert_frame_equal(found, wanted, rel_tol=1e-12)


def test_the_true_outs():
    found = pl.DataFrame(rows("equity", "AhKh", "QsQd", "--board", "Qh7h2c9s", "--by", "next-card"))
    assert found.height == 2 * 44 and set(found["Deals"]) == {1}
    assert " ".join(found.filter(Player=1, Wins=1)["Card"]) == "Jh Th 8h 6h 5h 4h 3h"


def test_next_cards_of_ranges_add_up_to_the_whole():
    whole = pokertables.equity(list(RANGES), "9h Th 2c")
    cards = pokertables.equity(list(RANGES), "9h Th 2c", by="next-card")
    summed = cards.group_by("Player", maintain_order=True).agg(
        pl.sum("Deals", "Wins"), Equity=pl.col("Equity").dot("Deals") / pl.sum("Deals")
    )
    # Either card of a runout can come first.
    assert (summed["Wins"] / 2).to_list() == pytest.approx(whole["Wins"].to_list())
    assert summed["Equity"].to_list() == pytest.approx(whole["Equity"].to_list())
    deals = list(plain_deals(list(RANGES.values()), ["9h", "Th", "2c", "Ks"]))
    assert cards.filter(Card="Ks", Player=3)["Equity"].item() == pytest.approx(
        sum(pots[2] for *_, pots in deals) / sum(count for _, count, _ in deals)
    )


@pytest.mark.parametrize(
    ("players", "board", "equities"),
    [
        ("AA KK QQ", "", [0.6697932913807535, 0.17745732154225582]),
        ("QQ+,AK TT,99,88,AQs 76s,65s", "", [0.51180038823781, 0.28021246043323644]),
        ("QQ+,AK 22+,AT+ 87s,76s,65s,KQs", "Qh7h2c", [0.4587152146799382, 0.26810338139124795]),
        (
            "QQ+,AK 22+,AT+ 87s,76s,65s,KQs JJ,TT",
            "Qh7h2c",
            [0.40469415873508846, 0.202411016042859],
        ),
        ("22+,A2+ 22+,A2+,K9+ 22+,A2+", "Qh7h2c3d9s", [0.33997592809202093, 0.32004814381595814]),
        ("AA KK QQ JJ TT 99", "", [0.36680344945147575, 0.18309301204038045]),
    ],
)
def test_many_ranges_are_exact(players, board, equities):
    """The figures are OMPEval's."""
    found = pokertables.equity(players.split(), board)
    assert "StandardError" not in found.columns
    assert found["Equity"].to_list()[:2] == pytest.approx(equities, abs=1e-13)


def test_a_range_among_many_known_hands():
    known = ["2c2d", "3h4h", "5s6s", "7c8d", "9h9s", "TcJc", "QdKd"]
    found = pokertables.equity([*known, "AhAs,AcAd:0.5"])["Equity"]
    one, other = (pokertables.equity([*known, hole])["Equity"] for hole in ("AhAs", "AcAd"))
    assert found.to_list() == pytest.approx(((one + other / 2) / 1.5).to_list())


@pytest.mark.parametrize("board", [[], ["Kh", "9h", "6s"]], ids=len)
def test_the_short_deck(board):
    holes = [["Ah", "7h"], ["Ks", "Kd"], ["8c", "Ac"]]
    live = ["6h", "8h", "Th", "9c", "9d", "6d", "7c", "7s", "Jd", "Qh", "Kc"]
    dead = sorted(set(plain.DECK[16:]) - {*live, *board, *holes[0], *holes[1], *holes[2]})
    pots = [0, 0, 0]
    for rest in (runouts := list(combinations(live, 5 - len(board)))):
        values = [plain.best([*hole, *board, *rest], short=True) for hole in holes]
        for seat, value in enumerate(values):
            pots[seat] += (value == max(values)) / values.count(max(values)) / len(runouts)
    found = pokertables.equity(holes, board, dead, deck=Deck(short_deck=True))
    assert found["Equity"].to_list() == pytest.approx(pots)
    assert column("Deals", "equity", "AA", "KK", "--short-deck")[0] == 36 * 201_376


def test_a_range_kept_in_a_file(saved):
    path = saved("AA,KK:0.5,\nAQs:0.25\n", "range.txt")
    found = pokertables.equity([path, "TsTd"], "Qc 7h 2d")
    assert found["Equity"][0] == pytest.approx(0.916058, abs=5e-7)
    assert found.to_dicts() == rows("equity", f"@{path}", "TsTd", "--board", "Qc 7h 2d")


def test_ranges_in_the_cells_of_a_file(saved):
    deals = [
        ("QQ+,AK", "JJ", "Qh 7h 2c"),
        ("AhKh", "QsQd", "Qh 7h 2c"),
        ("AhKh", "random", "2c3c4d"),
    ]
    deals += [("AhKh,AdKd", "22", ""), ("{ JJ+, AKs }", "88", "9d 6c 2h")]
    path = saved("hero;villain;board\n" + "".join(";".join(deal) + "\n" for deal in deals))
    wanted = [pokertables.equity(players, board)["Equity"][0] for *players, board in deals]
    assert column("Equity1", "equity", "--file", path) == pytest.approx(wanted)


def test_a_bad_range_in_a_file_is_a_problem_of_its_row(saved):
    path = saved("hero;villain;board\nAKs;QQ;2c 3c 4d\nAA;JJ;Ah As Ad\nAKx,QQ;JJ;\nKK;;2c 3c 4d\n")
    assert "line 3" in refusal("equity", "--file", path)
    found = pokertables.equity(path, strict=False)
    assert found["Equity1"].is_null().to_list() == [False, True, True, True]
    [first, empty, misspelt, last] = found["Problem"]
    assert (first, last) == (None, None) and "leave it empty" in empty and "'AKx'" in misspelt
    assert "1 of 4 rows have no result" in run("equity", "--file", path, "--keep-going").stderr
