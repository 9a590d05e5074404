"""Two players on every flop."""

from itertools import permutations

import polars as pl
import pytest

import plain
import pokertables
from helpers import refusal, rows

# Few cards are left, so that ranges with no symmetry sweep few boards.
LOW_CARDS = " ".join(plain.DECK[:18])
SPOTS = {
    "classes": (["QQ+,AK", "22-55,AQs,76s"], ""),
    "weights": (["AA:0.3,AKs,KQo:0.7", "AA:0.1,KK,AQs:0.0001"], ""),
    "dead cards": (["TT+,AK", "KQs,AJo:0.5"], "Ah Kh"),
    "suits": (["AhKh,QQ:0.3,Js9d", "KsTs,AcQh:0.6,99"], LOW_CARDS),
    "hands": (["AhAs", "AdAc"], LOW_CARDS),
    "wide": (["random", "22+,A2+:0.5"], " ".join(plain.DECK[:24])),
}


@pytest.fixture(scope="module", params=SPOTS.values(), ids=SPOTS)
def spot(request):
    players, dead = request.param
    return players, dead, pokertables.equity(players, dead=dead, by="flop")


def test_the_flops_add_up_to_the_preflop_equity(spot):
    players, dead, found = spot
    summed = found.group_by("Player", maintain_order=True).agg(
        pl.sum("Deals", "Wins", "Ties") / 10,  # A board has ten flops.
        Equity=(pl.col("Equity") * pl.col("Deals")).sum() / pl.sum("Deals"),
    )
    whole = pokertables.equity(players, dead=dead)
    for name in ("Deals", "Wins", "Ties", "Equity"):
        assert summed[name].to_list() == pytest.approx(whole[name].to_list(), rel=1e-12)


def test_a_row_covers_every_real_flop_of_its_kind(spot):
    players, dead, found = spot
    for example in found.filter(pl.col("Deals") > 0)["ExampleFlop"].sample(3, seed=1):
        renamed = (str.maketrans("cdhs", "".join(suits)) for suits in permutations("cdhs"))
        real_flops = {frozenset(example.translate(names).split()) for names in renamed}
        counted = pl.concat(
            pokertables.equity(players, list(flop), dead).select("Player", "Deals", "Wins", "Ties")
            for flop in real_flops
            if not flop & set(dead.split())
        )
        wanted = counted.group_by("Player").sum().sort("Player")
        own = found.filter(ExampleFlop=example)
        for name in wanted.columns:
            assert own[name].to_list() == pytest.approx(wanted[name].to_list(), rel=1e-12)


def test_every_flop_has_its_rows_though_it_cannot_be_dealt():
    found = pl.DataFrame(rows("equity", "AA:0.3", "AA:0.1,AKs:0.7", "--by", "flop"))
    flops = pokertables.scan("Flops").drop("FlopEquiv").collect()
    figures = ["Deals", "Wins", "Ties", "Equity"]
    assert found.columns == ["Player", "Cards", *flops.columns, *figures]
    assert found.select(flops.columns).rows() == flops.rows() * 2
    has_two_aces = found["MiddleRank"] == 14
    assert (found["Deals"] == 0).equals(has_two_aces) and found["Equity"].is_null().equals(
        has_two_aces
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("AA KK QQ", "two players"),
        ("AA KK --board Qh7h2c", "leave out --board"),
        ("AhKhQhJh 2c2d3c3d --game omaha", "Hold'em"),
        ("AA KK --short-deck", "standard deck"),
        ("AhKh:0.5 AhQh:0.5", "cannot all be dealt"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal("equity", *arguments.split(), "--by", "flop")
