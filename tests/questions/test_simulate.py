from collections import Counter

import pytest

import plain
import pokertables
from helpers import column, refusal, rows, run
from pokertables import Deck


@pytest.mark.parametrize(
    "deck", [Deck(), Deck(short_deck=True), Deck(2)], ids=lambda deck: deck.name
)
def test_simulation_repeats_and_is_fair(deck):
    counts = pokertables.simulate(300_000, 7, 1, deck=deck)
    assert counts.equals(pokertables.simulate(300_000, 7, 1, deck=deck))
    assert not counts.equals(pokertables.simulate(300_000, 7, 2, deck=deck))
    assert counts["Count"].sum() == 300_000
    assert counts["Z"].abs().max() < 4


def test_raw_deals_are_the_ones_counted():
    counts, raw = pokertables.simulate(2000, 5, 3), pokertables.simulate(2000, 5, 3, raw=True)
    dealt = Counter(plain.best(cards.split())[2] for cards in raw["Cards"])
    assert dealt == +Counter(dict(counts.select("Hand", "Count").rows()))
    assert all(len(set(cards.split())) == 5 for cards in raw["Cards"])
    assert (counts["Z"].is_null() == (counts["Expected"] < 5)).all()


@pytest.mark.parametrize("notation", ["code", "id", "uci"])
def test_raw_deals_in_a_notation_are_read_back(tmp_path, notation):
    file, dealing = tmp_path / "dealt.csv", ["simulate", "--raw", "--deals", 40, "--seed", 1]
    run(*dealing, "--notation", notation, "-o", file)
    scored = rows("score", "-f", file, "--notation", notation)
    assert not any(map(str.isalpha, scored[0]["Cards"]))
    assert [row["BestFive_scored"] for row in scored] == column("BestFive", *dealing)
    assert "goes with --raw" in refusal("simulate", "--notation", notation)
