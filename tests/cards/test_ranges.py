import random
from itertools import product

import polars as pl
import pytest

from pokertables import Deck, PokerError
from pokertables.cards.holdings import HOLDINGS, class_name, classes
from pokertables.cards.ranges import (
    are_ranges,
    is_range,
    other_reading,
    parse_range,
    terms,
    write_range,
)


@pytest.mark.parametrize(
    ("text", "classes", "holdings"),
    [
        ("QQ+", "QQ KK AA", 18),
        ("ak", "AKs AKo", 16),
        ("KAs", "AKs", 4),
        ("A10o+", "ATo AJo AQo AKo", 48),
        ("A2s-A5s", "A2s A3s A4s A5s", 16),
        ("A5s - A2s", "A2s A3s A4s A5s", 16),
        ("55-33", "33 44 55", 18),
        ("T9s-76s", "76s 87s 98s T9s", 16),
        ("AhKh, QsQd", "AKs QQ", 2),
        ("KK+ AA:0", "KK", 6),
        ("AsKs AdKd", "AKs", 2),
        ("J9s+", "J9s JTs", 8),
    ],
)
def test_ranges(text, classes, holdings):
    found = parse_range(text)
    assert ({class_name(hole) for hole in found}, len(found)) == (set(classes.split()), holdings)


def test_weights():
    assert sum(parse_range("random").values()) == 1326
    assert sum(parse_range("AK,AKo:0.5,22:25%").values()) == 4 + 6 + 1.5


@pytest.mark.parametrize(
    ("written", "means"),
    [
        ("KK,[50]AQs[/50]", "KK,AQs:0.5"),
        ("[12.5]AQs, KQ,AhKh[/12.5][100]22[/100]", "AQs:0.125,KQ:0.125,AhKh:0.125,22"),
        ("{ JJ+, AKs }", "JJ+,AKs"),
        ("{JJ+,[50]AKs[/50]}\n{22}", "JJ+,AKs:0.5,22"),
        ("JJ@40,55", "JJ:0.4,55"),
        ("AsKs @ 40%", "AsKs:0.4"),
        ("QJ-98s", "QJs-98s"),
        ("Ax", "AA,A2+"),
        ("Kxs", "AKs,K2s+"),
        ("10xo", "AT,KT,QT,JT,T2+,(Tx):0"),
        ("(AK)", "AKs"),
        ("QQ+,AK,KQs+", "QQ+,AK,KQs"),
        ("KQs+,AK:0.5", "KQs,AK:0.5"),
        ("AK+", "AK"),
        ("AA@0.5,KK@50", "AA:0.005,KK:0.5"),
        ("AA@0.5%,[0.5]KK[/0.5],QQ@1,JJ@0", "KK+:0.005,QQ:0.01"),
        ("AKs:33.3%,AA:1e-05", "AKs:0.333,AA:0.00001"),
        ('{"AA": 0.5, "AKs": 1.0}', "AA:0.5,AKs"),
        ("['AA', 'AhKh']", "AA,AhKh"),
        ("A5-A2o", "A2o-A5o"),
        ("AA,KK:0.5,\r\nAQs:0.25\n", "AA,KK:0.5,AQs:0.25"),
    ],
)
def test_ranges_as_other_tools_write_them(written, means):
    assert parse_range(written) == parse_range(means)
    assert is_range(written)


def test_a_card_with_any_other():
    holdings = parse_range("As??")
    assert len(holdings) == 51 and {high for high, _ in holdings} == {51}
    assert parse_range("??A♠") == holdings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[50]AQs[/25]", "no partner"),
        ("[50]AQs", "no partner"),
        ("[AhKh,22", "no partner"),
        ("{ JJ+, AKs", "no partner"),
        ("[50][25]AQs[/25][/50]", "no partner"),
        ("[150]AQs[/150]", "from 0% to 100%"),
        ("[50]AQs:0.5[/50]", "one weight"),
        ("JJ@101", "from 0% to 100%"),
        ("JJ:0,55", "with a point"),
        ("76s+", "write 76s or 76s-AKs"),
        ("AK,KQ+,j10+", "write j10 or JT-AK"),
        ("AK:0.5,KQs+", "write KQs or KQs-AKs"),
        ("AA@0.5", "write AA:0.5 or AA:0.5%"),
        ("KK@1,AA@0.25,QQ:50%", "write AA:0.25 or AA:0.25%"),
        ("QQ-99s", "not two cards or part of a range"),
        ("@range.txt", "as a Path"),
        ("AA," * 40_000, "limited to 100,000"),
    ],
    ids=lambda text: text[:24],
)
def test_a_malformed_range_is_told_why(text, cause):
    with pytest.raises(PokerError, match=cause):
        parse_range(text)


def test_what_is_a_range():
    are = ["22", "15%", "5% - 15%", "random", "As??", "AhKh:0.5", "AhKh, AdKd", "76s+", "AK:2"]
    are += ["AsKs AdKd AhKh AcKc", *terms()]
    are_not = ["", "AhKh", "[AhKh]", "Ah Kh", "AsKs AdKd", "As ??", "xx", "HJ", "AA won", "2.5"]
    are_not += ["AA@50," * 5_000 + "z"]
    expected = [True] * len(are) + [False] * len(are_not)
    assert list(map(is_range, are + are_not)) == expected
    assert are_ranges(pl.Series([*are, *are_not, None])).to_list() == [*expected, False]


def test_a_written_range_is_read_back_exactly():
    chance = random.Random(3)
    for _ in range(100):
        choices = [0, *chance.randrange(9) * [1], 1 / 3, chance.random() ** 9]
        weights = {}
        for holes in classes().values():
            weights |= dict.fromkeys(holes, chance.choice(choices))
        weights |= {hole: chance.choice(choices) for hole in chance.sample(HOLDINGS, 10)}
        assert parse_range(write_range(weights)) == {hole: w for hole, w in weights.items() if w}


def test_a_percentage_is_written_with_no_noise():
    for tenths in range(1, 1000):
        assert write_range(parse_range(f"AKs:{tenths / 10}%")) == f"AKs:{tenths / 1000}"


def test_the_list_of_terms_is_the_grammar():
    listed = terms()
    assert listed["qj-t9s"] == listed["9ts-jqs"] == ["T9s", "JTs", "QJs"]
    assert (listed["kk+"], len(listed["random"])) == (["KK", "AA"], 169)
    classes = ["".join(parts) for parts in product("29ta", "239tka", ["", "s", "o"])]
    for text in [*classes, *(f"{c}+" for c in classes), *map("-".join, product(classes, classes))]:
        try:
            named = {class_name(hole) for hole in parse_range(text)}
        except PokerError:
            named = set()
        assert set(() if other_reading(text) else listed.get(text, ())) == named, text


@pytest.mark.parametrize(
    "text",
    ["", "AKx", "AAs", "A", "AK++", "A2s-K5s", "A2s-A5o", "AK-AA", "AK:2", "AK:-1", "AK:", "AhKh+"],
)
def test_malformed_ranges(text):
    with pytest.raises(PokerError, match="range"):
        parse_range(text)


@pytest.mark.parametrize(
    "options",
    [
        {"decks": 0},
        {"decks": 9},
        {"jokers": 3},
        {"wild": "1"},
        {"decks": 2, "jokers": 1},
        {"short_deck": True, "wild": 6},
    ],
)
def test_decks_that_are_refused(options):
    with pytest.raises(PokerError):
        Deck(**options)
