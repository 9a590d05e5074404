import random
from collections import Counter
from itertools import combinations

import duckdb
import pytest

import plain
import pokertables
from helpers import ROOT, column, expected, refusal, rows, run
from pokertables import Deck, PokerError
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
    for size, held in [
        (5, 0),
        (5, 2),
        (5, 4),
        (5, 5),
        (6, 2),
        (6, 5),
        (7, 0),
        (7, 3),
        (7, 5),
        (7, 6),
        (7, 7),
    ]:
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


def test_the_best_five_of_six_cards():
    published = [188, 1656, 14664, 165984, 205792, 361620, 732160, 2532816, 9730740, 6612900]
    assert column("Count", "odds", "--size", 6) == published


@pytest.mark.parametrize("case", expected("games")["omaha_odds"], ids=lambda case: case["board"])
def test_known_omaha_odds(case):
    found = rows("odds", case["hole"], "--board", case["board"], "--game", "omaha")
    assert {row["Hand"]: row["Count"] for row in found if row["Count"]} == case["counts"]


@pytest.mark.parametrize("deck", [Deck(), Deck(short_deck=True)], ids=lambda deck: deck.name)
def test_omaha_against_plain_enumeration(deck):
    chance = random.Random(7)
    for held, dealt in [(4, 0), (4, 2), (5, 3), (6, 4), (4, 5)]:
        cards = [NAMES[face] for face in deck.cards]
        cards.sort(key=lambda card: chance.random() - 0.4 * (card[1] == "h"))
        hole, board, live, dead = cards[:held], cards[6 : 6 + dealt], cards[11:19], cards[19:]
        dead += cards[held:6] + cards[6 + dealt : 11]
        best = [
            max(
                plain.best([*two, *three], deck.short_deck)
                for two in combinations(hole, 2)
                for three in combinations([*board, *rest], 3)
            )
            for rest in combinations(live, 5 - dealt)
        ]
        found = pokertables.odds(hole, dead=dead, board=board, game="omaha", deck=deck)
        assert counts(found) == Counter(name for *_, name in best)


@pytest.mark.parametrize(
    ("name", "rest", "dead", "holes"),
    [
        ("AKs", "", "", ["AhKh"]),
        ("22", "", "", ["2c2d"]),
        ("t9o", "", "", ["Tc9d"]),
        ("AKs", "Qh 7h 2c", "Kd", ["AhKh", "AcKc", "AsKs"]),
        ("77", "7h 8h 9h Th", "", ["7c7d", "7c7s", "7d7s"]),
        ("2A", "", "", [f"A{one}2{other}" for one in "cdhs" for other in "cdhs"]),
    ],
)
def test_a_class_counts_its_live_holdings(db, name, rest, dead, holes):
    found = pokertables.odds(name, dead=dead, board=rest)
    each = (Counter(counts(pokertables.odds(hole, dead=dead, board=rest))) for hole in holes)
    assert counts(found) == sum(each, Counter())
    assert rows("odds", name, *rest.split(), "--dead", dead) == found.to_dicts()
    in_sql = db.sql("from odds(?, dead := ?)", params=[f"{name} {rest}", dead])
    assert in_sql.fetchall() == found.rows()


def test_a_column_in_sql_needs_little_memory():
    chance = random.Random(8)
    hands = [" ".join(chance.sample(plain.DECK, chance.choice([5, 6]))) for _ in range(2000)]
    hands[:4] = ["AKs Qh 7h 2c", "Ah Kh", "2h 3h 4h 5h 6h 7h 8h", hands[4]]
    with pokertables.connect() as db:
        db.execute("create table t as select unnest(?) as Cards", [hands])
        db.execute("set memory_limit = '300MB'; set temp_directory = ''")
        found = db.sql("select t.rowid as Row, o.* from t, odds(t.Cards) as o").pl()
    assert found.height == 10 * len(hands)
    for row, hand in enumerate(hands[:100]):
        assert set(found.filter(Row=row).drop("Row").rows()) == set(pokertables.odds(hand).rows())


def test_a_holdem_board_is_more_seen_cards():
    assert rows("odds", "Ah Kh", "--board", "Qh 7h 2c") == rows("odds", "Ah Kh Qh 7h 2c")


@pytest.mark.parametrize(
    ("cards", "options", "cause"),
    [
        ("AhKhQdJd", {"board": "2c 3c 4c"}, 'game="omaha"'),
        ("AhKh", {"game": "omaha"}, "four, five or six"),
        ("AhKhQdJd 2c3c4c", {"game": "omaha"}, "go in board="),
        ("AhKhQdJd", {"game": "omaha", "board": "2c 3c 4c 5c 6c 7c"}, "at most five"),
        ("AhKhQdJd", {"game": "omaha", "board": "Ah 3c 4c"}, "Ah is repeated"),
        ("AhKhQdJd", {"game": "omaha", "size": 5}, "counts to the river"),
        ("AhKhQdJd", {"game": "omaha", "deck": Deck(2)}, "standard deck or the short one"),
        ("AKs 2c 3c", {"game": "omaha"}, "class of hands"),
        ("AKs", {"deck": Deck(2)}, "one deck"),
        ("22", {"deck": Deck(short_deck=True)}, "no holding"),
        ("AhKh", {"game": "razz"}, 'it takes game="holdem" or game="omaha"'),
    ],
)
def test_a_game_says_what_it_supports(cards, options, cause):
    with pytest.raises(PokerError, match=cause):
        pokertables.odds(cards, **options)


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
        ("Ah", 8, "", "size must be 5, 6 or 7"),
        ("2c 3c 4c 5c 6c 7c", 5, "", "more than a hand of 5"),
        ("2c", 7, " ".join(plain.DECK[6:]), "too few cards"),
        ("7c xx", 5, "", "card"),
        ("AKs+", 7, "", "class of hands"),
        ("2c AKs", 7, "", "class of hands"),
        ("AAs", 7, "", "'AAs'"),
        ("AA", 7, "Ah Ad Ac", "no holding of 'AA'"),
        ("AK 2c 3c 4c 5c", 5, "", "6 seen cards"),
    ],
)
def test_refusals(db, seen, size, dead, cause):
    assert cause in refusal("odds", seen, "--size", size, "--dead", dead)
    with pytest.raises(duckdb.Error, match=cause):
        db.sql("from odds(?, ?, dead := ?)", params=[seen, size, dead]).fetchall()
