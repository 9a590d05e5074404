import random
from itertools import groupby
from math import comb, prod

import polars as pl
import pytest

import plain
import plain_games
import pokertables
from reduced_cards import rank_key, real_cards

TOP_WORDS = ["five", "six", "seven", "eight", "nine"]


@pytest.fixture(scope="module")
def lows():
    return pokertables.scan("FiveLows").collect()


@pytest.mark.parametrize(
    ("column", "ranking", "distinct"),
    [
        ("AceToFiveStrength", plain_games.ace_to_five, 6_175),
        ("DeuceToSevenStrength", plain_games.deuce_to_seven, 7_462),
    ],
)
def test_every_row_against_the_plain_evaluator(lows, column, ranking, distinct):
    valued = sorted((ranking(real_cards(text)), n) for text, n in lows["FiveCards", column].rows())
    tied = [{n for _, n in group} for _, group in groupby(valued, lambda pair: pair[0])]
    assert tied == [{n} for n in range(1, distinct + 1)]


def test_eight_or_better(lows):
    for text, qualifies in lows["FiveCards", "IsEightOrBetter"].rows():
        assert qualifies == (plain_games.eight_or_better(real_cards(text)) is not None), text


@pytest.mark.parametrize(
    ("prefix", "counts"),
    [
        ("AceToFive", {"5": 1_024, "6": 5_120, "7": 15_360, "8": 35_840, "9": 71_680}),
        ("DeuceToSeven", {"7": 4_080, "8": 14_280, "9": 34_680}),
    ],
)
def test_published_counts_of_five_cards(lows, prefix, counts):
    top = pl.col(f"{prefix}Ranks").str.head(1)
    unpaired = lows.filter(pl.col(f"{prefix}Hand") == "High Card", top <= "9")
    assert dict(unpaired.group_by(top).agg(pl.sum("FiveEquiv")).rows()) == counts


def test_published_counts_of_seven_cards():
    ways = pl.lit(pl.Series([comb(4, held) for held in range(5)]))
    deals = prod(ways.gather(pl.col("RankKey") // 8**rank % 8) for rank in range(13))
    top = pl.col("Description").str.split("-").list.first()
    sevens = pokertables.scan("LowLookup").filter(CardCount=7).select(top, Deals=deals).collect()
    counts = sevens.group_by("Description").sum().filter(top.is_in(TOP_WORDS))
    published = [781_824, 3_151_360, 7_426_560, 13_171_200, 19_174_400]
    assert dict(counts.rows()) == dict(zip(TOP_WORDS, published, strict=True))


def test_the_lookup_holds_the_best_of_every_five(lows):
    strengths = {
        plain_games.ace_to_five(real_cards(text)): strength
        for text, strength in lows["FiveCards", "AceToFiveStrength"].rows()
    }
    lookup = dict(pokertables.scan("LowLookup").select("RankKey", "Strength").collect().rows())
    chance = random.Random(1)
    for size in [6, 7] * 300:
        hand = chance.sample(plain.DECK[: chance.choice([12, 24, 48])] + plain.DECK[48:], size)
        assert lookup[rank_key(hand)] == strengths[plain_games.values("razz", hand)[0]], hand


@pytest.mark.parametrize(
    ("cards", "ace_to_five", "deuce_to_seven"),
    [
        (".2N|.3N|.4N|.5N|14N", "five-four low 5432A", "ace-five low A5432"),
        (".2S|.3S|.4S|.5S|14S", "five-four low 5432A", "Flush, ace high A5432"),
        (".2N|.3N|.4N|.5N|.7N", "seven-five low 75432", "seven-five low 75432"),
        (".2N|.3N|.4N|.5N|.6N", "six-five low 65432", "Straight, six high 65432"),
        (".2N|.2N|.9N|14N|14N", "Two Pair, twos and aces 22AA9", "Two Pair, aces and twos AA229"),
    ],
)
def test_descriptions_and_ranks(lows, cards, ace_to_five, deuce_to_seven):
    row = lows.row(by_predicate=pl.col("FiveCards") == cards, named=True)
    assert f"{row['AceToFiveDescription']} {row['AceToFiveRanks']}" == ace_to_five
    assert f"{row['DeuceToSevenDescription']} {row['DeuceToSevenRanks']}" == deuce_to_seven
