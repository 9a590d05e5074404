"""Wild cards in six and seven cards."""

import random
from itertools import combinations

import pytest

import plain
import plain_games
import pokertables
from pokertables import Deck
from reduced_cards import rank_key

DECK = Deck(jokers=2, wild=2)
WILDS = ["Jk", "Jk", "2c", "2d", "2h", "2s"]
NATURAL = [card for card in plain.DECK if card not in WILDS]


@pytest.fixture(scope="module")
def looked_up():
    """A hand's best Strength, Hand and Description: by its ranks, or in any one suit."""
    results = ["Strength", "Hand", "Description"]
    ranks, flushes = (
        {key: tuple(rest) for key, *rest in lookup.collect().rows()}
        for lookup in (
            pokertables.scan("RankLookup", deck=DECK).select("RankKey", *results),
            pokertables.scan("FlushLookup", deck=DECK).select("FlushKey", *results),
        )
    )

    def best(hand):
        natural = [card for card in hand if card not in WILDS]
        wilds = (len(hand) - len(natural)) * 8**13
        suited = (wilds + rank_key(c for c in natural if c[1] == suit) for suit in "cdhs")
        return max(ranks[wilds + rank_key(natural)], *(flushes.get(key, ()) for key in suited))

    return best


@pytest.mark.parametrize("wilds", range(7))
def test_the_lookups_hold_the_best_of_every_five(looked_up, wilds):
    chance = random.Random(wilds)
    for size in [6, 7] * 200:
        hand = WILDS[:wilds] + chance.sample(NATURAL, size - wilds)
        assert looked_up(hand) == max(map(looked_up, combinations(hand, 5))), hand


@pytest.mark.parametrize("wilds", [1, 2])
def test_against_the_plain_evaluator(looked_up, wilds):
    chance = random.Random(wilds)
    for size in [6, 7] * 10:
        hand = WILDS[:wilds] + chance.sample(NATURAL, size - wilds)
        assert looked_up(hand)[1] == plain_games.best_with_wilds(hand, "2")[2], hand


@pytest.mark.parametrize(
    ("hand", "description"),
    [
        ("2c 8d 9h Js Qc 4d 4h", "Straight, queen high"),
        ("Jk 6h 6d 9s 9c 3h", "Full House, nines over sixes"),
        ("Jk 2c 2d 2h Kc 3s 9d", "Five of a Kind, kings"),
        ("Jk Jk 2c 2d 2h 3s", "Five of a Kind, aces"),
        ("Jk 2c 2d Ac Kc 3s 4s", "Royal Flush"),
    ],
)
def test_known_hands(looked_up, hand, description):
    assert looked_up(hand.split())[2] == description
