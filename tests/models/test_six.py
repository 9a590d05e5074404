import random

import polars as pl
import pytest

import plain
import pokertables
from pokertables import Deck, PokerError
from reduced_cards import real_cards


def test_published_counts():
    counts = pokertables.sql(
        "select sum(SixEquiv)::bigint from Six group by Hand order by max(Strength) desc"
    )
    assert counts.to_series().to_list() == [
        *(188, 1_656, 14_664, 165_984, 205_792),
        *(361_620, 732_160, 2_532_816, 9_730_740, 6_612_900),
    ]


def test_a_sample_against_the_plain_evaluator():
    rows = pokertables.sql(
        "select SixCards, Six.Hand, Six.Strength, Five.Strength "
        "from Six join Five using (FiveIndex) order by SixIndex"
    ).rows()
    for text, *results in random.Random(1).sample(rows, 1000):
        cards = real_cards(text)
        assert results == [plain.best(cards)[2], *[plain.strength(cards)] * 2], text


def test_two_decks_have_it_and_wild_cards_do_not():
    six = pokertables.scan("Six", deck=Deck(2)).filter(Hand="Five of a Kind")
    assert six.select(pl.sum("SixEquiv")).collect().item() == 13 * (56 * 96 + 28)
    with pytest.raises(PokerError, match=r"Six is not supported with Deck\(jokers=1\)"):
        pokertables.scan("Six", deck=Deck(jokers=1))
