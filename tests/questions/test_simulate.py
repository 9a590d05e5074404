from collections import Counter
from math import comb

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


WINNING_HANDS_HEADS_UP = {
    "Royal Flush": 175_511_160,
    "Straight Flush": 1_503_722_248,
    "Four of a Kind": 8_679_934_464,
    "Full House": 130_800_383_136,
    "Flush": 145_956_609_752,
    "Straight": 223_032_153_384,
    "Three of a Kind": 199_977_030_024,
    "Two Pair": 873_847_077_192,
    "Pair": 1_032_473_672_280,
    "High Card": 164_934_908_760,
}
"""Over every board and every two holdings."""


def test_heads_up_against_the_exact_count():
    every_deal = comb(52, 5) * comb(47, 2) * comb(45, 2)
    assert sum(WINNING_HANDS_HEADS_UP.values()) == every_deal
    found = pokertables.simulate(500_000, seed=1, players=2)
    assert found.columns == ["Hand", "Count", "Share", "StandardError"]
    assert found["Hand"].to_list() == list(WINNING_HANDS_HEADS_UP)
    for hand, _, share, error in found.rows():
        chance = WINNING_HANDS_HEADS_UP[hand] / every_deal
        assert abs(share - chance) < 4 * error
        assert error == pytest.approx((chance * (1 - chance) / 500_000) ** 0.5, rel=0.3)


@pytest.mark.parametrize(("players", "short"), [(2, False), (10, False), (6, True)])
def test_raw_seats_against_a_plain_evaluator(players, short):
    dealing = {"seed": 5, "players": players, "deck": Deck(short_deck=short)}
    winning = Counter()
    for seats in pokertables.simulate(60, raw=True, **dealing).partition_by("Deal"):
        [board] = map(str.split, set(seats["Board"]))
        holes = [[hole[:2], hole[2:]] for hole in seats["Hole"]]
        assert len(set(sum(holes, board))) == 2 * players + 5
        assert seats["Player"].to_list() == list(range(1, players + 1))
        values = [plain.best(hole + board, short=short) for hole in holes]
        best = max(values)
        assert seats.select("Hand", "Share").rows() == [
            (value[2], (value == best) / values.count(best)) for value in values
        ]
        winning[best[2]] += 1
    assert winning == +Counter(dict(pokertables.simulate(60, **dealing)["Hand", "Count"].rows()))


def test_a_table_on_the_command_line():
    dealing = ["simulate", "--players", 3, "--deals", 20, "--seed", 1]
    assert rows(*dealing) == pokertables.simulate(20, seed=1, players=3).to_dicts()
    seats = rows(*dealing, "--raw", "--notation", "id")
    cards = [f"{seat['Hole']} {seat['Board']}" for seat in seats]
    scored = pokertables.score(cards, notation="id")
    assert scored["Strength"].to_list() == column("Strength", *dealing, "--raw")
    assert "leave out --size 5" in refusal(*dealing, "--size", 5)
    for players in (0, 1, 11):
        assert "from 2 to 10" in refusal("simulate", "--players", players)
