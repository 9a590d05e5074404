import random
from collections import Counter
from itertools import combinations

import duckdb
import pytest

import plain
import pokertables
from helpers import ROOT, expected, refusal, run
from pokertables import Deck
from pokertables.cards.card import NAMES


def counts(frame):
    return {hand: count for hand, count in frame.select("Hand", "Count").rows() if count}


@pytest.mark.parametrize("case", expected("odds"), ids=lambda case: case["seen"])
def test_known_odds_in_python_and_sql(db, case):
    found = pokertables.odds(case["seen"], case["size"], case["dead"])
    assert counts(found) == case["counts"]
    for call in ("odds($seen, size := $size, dead := $dead)", "odds($seen, $size, dead := $dead)"):
        given = {name: case[name] for name in ("seen", "size", "dead")}
        assert db.sql(f"from {call}", params=given).fetchall() == found.rows()


@pytest.mark.parametrize("case", expected("hand_counts"), ids=str)
def test_with_nothing_seen_they_are_the_hand_counts(case):
    deck = Deck(case["decks"], short_deck=case["short_deck"])
    assert counts(pokertables.odds("", case["size"], deck=deck)) == case["counts"]


@pytest.mark.parametrize(
    "deck", [Deck(), Deck(short_deck=True), Deck(2)], ids=lambda deck: deck.name
)
def test_against_plain_enumeration(deck):
    chance, db = random.Random(5), pokertables.connect(deck=deck)
    for size, held in [(5, 0), (5, 2), (5, 4), (5, 5), (7, 0), (7, 3), (7, 5), (7, 6), (7, 7)]:
        cards = [NAMES[face] for face in deck.cards]
        cards.sort(key=lambda card: chance.random() - 0.4 * (card[1] == "h"))
        seen, live, dead = cards[:held], cards[held : held + 12], cards[held + 12 :]
        values = [
            plain.best([*seen, *rest], deck.short_deck) for rest in combinations(live, size - held)
        ]
        found = pokertables.odds(seen, size, dead, deck=deck)
        assert counts(found) == Counter(name for *_, name in values)
        for hand, at_least, best in found.select("Hand", "AtLeast", "BestScore").rows():
            place = (plain.SHORT_HANDS if deck.short_deck else plain.HANDS).index(hand)
            assert at_least == pytest.approx(
                sum(value[0] >= place for value in values) / len(values)
            )
            if hand != "Five of a Kind":
                assert best == max((plain.score(v) for v in values if v[2] == hand), default=None)
        in_sql = db.sql("from odds(?, ?, dead := ?)", params=[" ".join(seen), size, " ".join(dead)])
        assert in_sql.fetchall() == found.rows()


@pytest.mark.parametrize(("table", "size"), [("Five", 5), ("Seven", 7)])
def test_the_slicers_search_finds_the_best_score(db, table, size):
    example = (ROOT / "sql/examples/best_possible_score.sql").read_text().replace("Seven", table)
    chance = random.Random(6)
    for held in [*range(size + 1)] * 2:
        seen = " ".join(chance.sample(plain.DECK, held))
        found = db.sql(example.replace("7c 8d 9c Kc 2h", seen)).fetchall()[0][0]
        assert found == pokertables.odds(seen, size)["BestScore"].max(), seen


def test_search_patterns(db):
    patterns = db.sql(
        "select search_pattern('8d 7c'), search_pattern('Tc 8d 7c', flush_suit := 'c')"
    )
    assert patterns.fetchall()[0] == ("%.7N%.8N%", "%.7S%.8N%10S%")


def test_what_it_says_to_people():
    said = run("odds", "Ah Kh Qh Jh", "--size", 5, "--dead", "Th").stderr
    assert (
        "5 cards; possible deals: 47" in said and "Flush, ace high" in said and "(23): As" in said
    )
    assert (
        "Cards that raise the category, win or lose (4): 9h 9d 5s 5h."
        in run("odds", "9c 9s 5c 5d Ah 2h", "--dead", "").stderr
    )


@pytest.mark.parametrize(
    ("seen", "size", "dead", "cause"),
    [
        ("Ah Ah", 7, "", "Ah is repeated"),
        ("Ah", 7, "Ah", "Ah is repeated"),
        ("Ah", 6, "", "5 or 7"),
        ("2c 3c 4c 5c 6c 7c", 5, "", "more than a hand of 5"),
        ("2c", 7, " ".join(plain.DECK[6:]), "too few cards"),
        ("7c xx", 5, "", "card"),
        ("AKs", 7, "", "class of hands"),
    ],
)
def test_refusals(db, seen, size, dead, cause):
    assert cause in refusal("odds", seen, "--size", size, "--dead", dead)
    with pytest.raises(duckdb.Error, match=cause):
        db.sql("from odds(?, ?, dead := ?)", params=[seen, size, dead]).fetchall()
