import random

import duckdb
import pytest

from macro_calls import connection
from pokertables import Deck, PokerError
from pokertables.cards import hand_text, ranges
from pokertables.cards.card import spell
from pokertables.questions.player_range import read_range
from pokertables.warehouse.folder import Folder


@pytest.fixture(scope="module")
def db():
    return connection(Deck())


def in_python(text, dead=""):
    weights = read_range(text, Folder.find(), hand_text.parse(dead))
    return {spell(hole, ""): weight for hole, weight in weights.items()}


def test_it_agrees_with_the_python_parser(db):
    chance = random.Random(5)
    terms = chance.sample(sorted(ranges.terms()), 300)
    terms += 10 * ["AhKh", "k♠a♠", "10c9c", "15%", "2.5%", "50%", "A10s+", "99 – 66", "QQ+", "AK"]
    weights = ["", "", ":0.5", ":25%", " : .1", ":0"]
    texts = ["random", "any:0.5", "100%", "Ah Kh", "ace of hearts, Kd", "0%,AA", "22+\n\tAK;"] + [
        chance.choice([",", " ", "; "]).join(
            ["AA", *(term + chance.choice(weights) for term in chance.sample(terms, 4)), "72o"]
        )
        for _ in range(150)
    ]
    query = "select Text, map(list(Hole), list(Weight)) from unnest(?) as t (Text), "
    query += "range_holdings(Text, dead := '7h 2c') group by Text"
    found = dict(db.execute(query, [texts]).fetchall())
    assert found == {text: in_python(text, "7h 2c") for text in texts}


def test_its_columns_and_that_the_later_term_wins(db):
    found = db.sql("from range_holdings('AKs,AhKh:0.25,AdKd:0', dead := 'Ac')")
    assert found.columns == ["Hole", "Class", "CardMask", "Weight"]
    assert found.fetchall() == [("AsKs", "AKs", 17 << 47, 1), ("AhKh", "AKs", 17 << 46, 0.25)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("QQ+,AKx", "'AKx' is not two cards or part of a range"),
        ("AAs", "'AAs' is not"),
        ("AK-72", "'AK-72' is not"),
        ("AhKh+", r"'AhKh\+' is not"),
        ("AA,Ah", "'Ah' is"),
        ("AA,AhAh", "Ah is repeated"),
        ("AK:2", "'AK:2': a term of a range has one weight"),
        ("AK:0.5:0.5", "one weight"),
        ("AK:", "one weight"),
        ("AK:0,25", "'AK:0,25': write a weight in a range with a point"),
        ("101%", "'101%': a range's share"),
        (" ", "no cards"),
    ],
)
def test_a_bad_term_is_named_as_in_python(db, text, cause):
    with pytest.raises(duckdb.Error, match=cause):
        db.execute("select count(*) from range_holdings(?)", [text]).fetchall()
    with pytest.raises(PokerError, match=cause):
        in_python(text)


def test_bad_dead_cards_are_named(db):
    with pytest.raises(duckdb.Error, match="'Zz' is not a card"):
        db.sql("from range_holdings('AA', dead := 'Ah Zz')").fetchall()
