import pytest

from pokertables import Deck, PokerError
from pokertables.cards.ranges import class_name, parse_range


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
