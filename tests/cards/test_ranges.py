from itertools import product

import pytest

from pokertables import Deck, PokerError
from pokertables.cards.holdings import class_name
from pokertables.cards.ranges import other_reading, parse_range, terms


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
        ("A5-A2o", "A2o-A5o"),
        ("AA,KK:0.5,\r\nAQs:0.25\n", "AA,KK:0.5,AQs:0.25"),
    ],
)
def test_ranges_as_other_tools_write_them(written, means):
    assert parse_range(written) == parse_range(means)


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
        ("QQ-99s", "not two cards or part of a range"),
        ("@range.txt", "as a Path"),
        ("AA," * 40_000, "limited to 100,000"),
    ],
    ids=lambda text: text[:24],
)
def test_a_malformed_range_is_told_why(text, cause):
    with pytest.raises(PokerError, match=cause):
        parse_range(text)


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
