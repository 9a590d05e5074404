import random
from collections import Counter

import duckdb
import pytest

import pokertables
from macro_calls import connection
from pokertables import Deck, PokerError
from pokertables.cards import hand_text, ranges
from pokertables.cards.card import spell


@pytest.fixture(scope="module")
def db():
    return connection(Deck())


@pytest.fixture(scope="module")
def in_python():
    best_first = pokertables.sql("select Class from HoleCards order by Equity desc")["Class"]

    def holdings(text, dead=""):
        weights, gone = ranges.parse_range(text, best_first.to_list), set(hand_text.parse(dead))
        return {spell(hole, ""): w for hole, w in weights.items() if gone.isdisjoint(hole)}

    return holdings


def random_ranges(count):
    """Every kind of term, weight and bracket, and now and then a slip of the keyboard."""
    chance = random.Random(5)
    bodies = chance.sample(sorted(ranges.terms()), 25)
    bodies += ["AhKh", "k♠a♠", "10c9c", "SAHK", "As??", "??10♥", "A10s+", "99 – 66", "QQ+", "AK"]
    bodies += ["15%", "2.5%", "5%-15%", "50% - 40%", "Ax", "Kxs", "10xo", "(AK)", "(7x)", "JK"]
    bodies += ["KQs+", "KQ+", "QJo+", "AK", "AK", "AQ+", "any"]
    weights = [*6 * [""], ":0.5", ":33.3%", " : .1", ":0", ":1e-05", "@40", "@0.5", "@1", " @ .5%"]
    wrappers = [*8 * ["{}"], "[50]{}[/50]", "[12.5] {} [/12.5]", "{{ {} }}", '"{}"']

    def some(make):
        gap = chance.choice([",", " ", "; ", "\r\n", ",\u00a0"])
        return gap.join(make() for _ in range(chance.randint(1, 3)))

    def group():
        wrapper = chance.choice(wrappers)
        endings = [""] if "[" in wrapper else weights
        return wrapper.format(some(lambda: chance.choice(bodies) + chance.choice(endings)))

    for _ in range(count):
        text = some(group)
        at = chance.randrange(len(text))
        slip = text[:at] + chance.choice("[]{}()/+-:@%?,.0Axsh ") + text[at + chance.randrange(2) :]
        yield slip if chance.random() < 0.3 else text


def test_it_agrees_with_the_python_parser(db, in_python):
    read, refused = {}, {}
    whole = ["100%", "Ah Kh", "ace of hearts, Kd", "[Ah Kh]", "AsKs AdKd", "0%", '{"AA": 0.5}']
    for text in [*whole, *random_ranges(600)]:
        try:
            read[text] = in_python(text, "7h 2c")
        except PokerError as error:
            refused[text] = str(error)
    query = "select Text, map(list(Hole), list(Weight)) from unnest(?) as t (Text), "
    query += "range_holdings(Text, dead := '7h 2c') group by Text"
    found = dict(db.execute(query, [list(read)]).fetchall())
    assert len(found) > 300 and found == {text: held for text, held in read.items() if held}

    # A query stops at its first refusal, so a few of each kind stand for the rest.
    kinds = Counter()
    for text, cause in refused.items():
        kinds[kind := " ".join(cause.rpartition("'")[2].split()[:4])] += 1
        if kinds[kind] <= 3 and "no file is read" not in cause:
            with pytest.raises(duckdb.Error) as raised:
                db.execute("from range_holdings(?)", [text]).fetchall()
            assert cause in str(raised.value), text
    assert len(kinds) > 4


def test_its_columns_and_that_the_later_term_wins(db):
    found = db.sql("from range_holdings('AKs,AhKh:0.25,AdKd:0', dead := 'Ac')")
    assert found.columns == ["Hole", "Class", "CardMask", "Weight"]
    assert found.fetchall() == [("AsKs", "AKs", 17 << 47, 1), ("AhKh", "AKs", 17 << 46, 0.25)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AKx,AAs", "'AKx' is not two cards or part of a range"),
        ("AhKh+", r"'AhKh\+' is not"),
        ("AA,AhAh", "Ah is repeated"),
        ("AK:2", "'AK:2': a term of a range has one weight"),
        ("AK:0,25", "'AK:0,25': write a weight in a range with a point"),
        ("5%-101%", "'5%-101%': a range's share"),
        ("[50]AQs[/25]", "no partner"),
        ("AA,76s+", "write 76s or 76s-AKs"),
        ("AA@0.5", "write AA:0.5 or AA:0.5%"),
        (" ", "no cards"),
        ("AA," * 40_000, "limited to 100,000"),
    ],
    ids=lambda text: text[:24],
)
def test_it_refuses_as_python_does_whatever_the_filter(db, in_python, text, cause):
    with pytest.raises(duckdb.Error, match=cause):
        db.execute("select count(*) from range_holdings(?) where Class = 'AA'", [text]).fetchall()
    with pytest.raises(PokerError, match=cause):
        in_python(text)


def test_bad_dead_cards_are_named(db):
    with pytest.raises(duckdb.Error, match="'Zz' is not a card"):
        db.sql("from range_holdings('AA', dead := 'Ah Zz')").fetchall()
