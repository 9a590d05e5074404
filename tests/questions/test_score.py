import json
import random
from collections import Counter

import pandas as pd
import polars as pl
import pytest
from hypothesis import given, strategies as st

import plain
import plain_labels
import pokertables
from helpers import outside, refusal, rows
from pokertables import Deck, PokerError
from pokertables.cards.card import NAMES

PREDICATES = {"is_" + hand.lower().replace(" ", "_"): hand for hand in plain.HANDS[1:10]}


def deals(deck, count, sizes):
    """Half of them from a few ranks or two suits, so that the rare hands turn up."""
    chance, cards = random.Random(deck.name), [NAMES[face] for face in deck.cards]
    pools = [
        cards,
        cards,
        [c for c in cards if c[1] in "hsk"],
        [c for c in cards if c[0] in "2TJQKA"],
    ]
    return [chance.sample(chance.choice(pools), chance.choice(sizes)) for _ in range(count)]


def test_every_interface_agrees_with_the_plain_evaluator(db):
    hands = deals(Deck(), 3000, [5, 6, 7])
    wanted = [(plain.best(h)[2], plain.strength(h), plain.score(plain.best(h))) for h in hands]
    assert {hand for hand, *_ in wanted} == set(plain.HANDS[:10])
    strengths = [strength for _, strength, _ in wanted]
    frame = pl.DataFrame({"Text": map(" ".join, hands), "List": hands}).with_row_index()
    scored = pokertables.score(frame, "Text")
    assert scored.select("Hand", "Strength", "Score").rows() == wanted
    assert scored["CardCount"].to_list() == list(map(len, hands))
    for hand, best in zip(hands, scored["BestFive"], strict=True):
        assert set(best.split()) <= set(hand) and plain.best(best.split()) == plain.best(hand)
    card_columns = [pl.col("List").list.get(n, null_on_oob=True).alias(f"c{n}") for n in range(7)]
    ids = [c.replace_strict(plain.DECK, range(52), return_dtype=pl.Int8) for c in card_columns]
    codes = [(c.cast(pl.Int64) // 4 + 2) * 10 + c % 4 + 1 for c in ids]
    for expression in [
        pokertables.strength("Text"),
        pokertables.strength("List"),
        pokertables.strength(pl.col("Text").cast(pl.Categorical)),
        pokertables.strength(*card_columns),
        pokertables.strength(*ids, notation="id"),
        pokertables.strength(*codes, notation="code"),
    ]:
        assert frame.lazy().select(expression).collect().to_series().to_list() == strengths
    relation = db.from_arrow(frame.to_arrow())
    query = "select hand_name(Text), hand_strength(List), hand_score(Text) from t order by index"
    assert relation.query("t", query).fetchall() == wanted
    orders = relation.query("t", "select hand_order(Text) from t order by index").fetchall()
    assert orders == [(plain.HANDS.index(hand) + 1,) for hand, *_ in wanted]
    for name, category in PREDICATES.items():
        holds = [hand == category for hand, *_ in wanted]
        assert (
            relation.query("t", f"select list({name}(Text) order by index) from t").fetchall()[0][0]
            == holds
        )
        assert (
            frame.select(getattr(pokertables, name)(pl.col("Text"))).to_series().to_list() == holds
        )
        assert getattr(pokertables, name)(hands[holds.index(True)]) is True
        assert getattr(pokertables, name)(hands[holds.index(False)]) is False


@pytest.mark.parametrize(
    "deck",
    [
        Deck(short_deck=True),
        Deck(2),
        Deck(6),
        Deck(jokers=2),
        Deck(wild=2),
        Deck(jokers=1, wild="J"),
    ],
    ids=lambda deck: deck.name,
)
def test_other_decks_rank_as_the_plain_evaluator(deck):
    hands = deals(deck, 1500, [5] if deck.has_wilds else [5, 6, 7])
    wild = deck.wild and plain.RANKS[deck.wild - 2]

    def value(hand):
        return (
            plain.best_with_wilds(hand, wild)
            if deck.has_wilds
            else plain.best(hand, deck.short_deck)
        )

    values, scored = list(map(value, hands)), pokertables.score(hands, deck=deck)
    assert scored["Hand"].to_list() == [name for *_, name in values]
    places = {each: place for place, each in enumerate(sorted(set(values)), 1)}
    assert scored["Strength"].rank("dense").to_list() == [places[each] for each in values]
    for hand, best in zip(hands, scored["BestFive"], strict=True):
        assert Counter(best.split()) <= Counter(hand) and value(best.split()) == value(hand)


@given(st.permutations(plain.DECK), st.integers(5, 7), st.permutations("cdhs"), st.randoms())
def test_card_order_and_suit_names_change_nothing(deck, size, suits, chance):
    hand = deck[:size]
    renamed = [card[0] + suits["cdhs".index(card[1])] for card in chance.sample(hand, size)]
    assert pokertables.score([hand, renamed])["Strength"].to_list() == [plain.strength(hand)] * 2


def test_a_thousand_published_hands():
    published = json.loads(outside("phe_7cards.json").read_text())
    assert pokertables.score(list(published))["Strength"].to_list() == [
        7463 - v for v in published.values()
    ]


def test_a_lazy_frame_stays_lazy_and_in_order():
    hands = [" ".join(hand) for hand in deals(Deck(), 500, [7])] * 500
    frame = pl.DataFrame({"hand": hands, "score": range(len(hands))})
    lazy = pokertables.score(frame.lazy())
    assert isinstance(lazy, pl.LazyFrame)
    assert lazy.collect().equals(pokertables.score(frame))
    assert lazy.collect_schema().names()[:5] == [
        "hand",
        "score",
        "Hand_scored",
        "Strength",
        "Score_scored",
    ]
    with pytest.raises(PokerError, match="repeated"):
        pokertables.score(pl.LazyFrame({"cards": ["Ah Ah 2c 3c 4c"]}), "cards").collect()


def test_what_score_takes():
    full_house = "7c 7d 7h 8s 8c"
    for hands in [
        full_house,
        [full_house],
        full_house.split(),
        pl.Series([full_house]),
        pd.DataFrame({"c": [full_house]}),
    ]:
        assert pokertables.score(hands)["Description"].to_list() == [
            "Full House, sevens over eights"
        ]
    assert (
        pokertables.score([123, 121, 122, 81, 84], notation="code")["Hand"].item() == "Full House"
    )
    assert pokertables.score([full_house, None])["Strength"].to_list() == [7206, None]
    assert pokertables.score([]).height == 0


def test_one_expression_for_several_columns():
    frame = pl.DataFrame({"hole": ["Ah Kh"], "board": ["Qh Jh Th"]})
    assert frame.select(pokertables.strength(pl.all())).item() == 7462


def test_a_named_pandas_index_is_kept():
    frame = pd.DataFrame({"cards": ["Ah Kh Qh Jh Th"]}, index=pd.Index(["007"], name="id"))
    assert pokertables.score(frame)["id"].item() == "007"


@pytest.mark.parametrize("series", [pl.Series, pd.Series])
def test_a_series_is_a_hand_a_row(series):
    hands = series(["Ah Kh 2c 2d 9s", "2d 3c", None])
    assert pokertables.is_pair(hands).to_list() == [True, None, None]
    assert pokertables.card_ranks(hands).to_list() == [[14, 13, 2, 2, 9], [2, 3], None]
    assert pokertables.is_flush(series(["Ah", "Kh", "9h", "4h", "2h"])) is True


def test_ranks_and_suits_leave_the_column_that_they_read():
    cards = pl.col("cards")
    both = pl.DataFrame({"cards": ["Ah"]}).with_columns(
        pokertables.card_ranks(cards), pokertables.card_suits(cards)
    )
    assert both.to_dicts() == [{"cards": "Ah", "cards_ranks": [14], "cards_suits": ["h"]}]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pokertables.is_flush("cards"), r"pl\.col"),
        (lambda: pokertables.score({"cards": ["AhKhQhJhTh"]}), "a dict"),
        (lambda: pokertables.equity([{"AA": 1, "KK": 0.1}, "QQ"]), "weights as in"),
        (lambda: pokertables.score("hands.csv"), "as a Path"),
    ],
)
def test_what_is_not_cards_is_named(call, cause):
    with pytest.raises(pokertables.PokerError, match=cause):
        call()


def test_a_literal_board():
    holes = pl.DataFrame({"hole": ["Ah Kh", None, "2c 2d"]})
    found = holes.select(pokertables.strength("hole", pl.lit("Qh Jh Th 3c 4d")))
    assert found.to_series().to_list() == [
        7462,
        None,
        plain.strength(["2c", "2d", "Qh", "Jh", "Th", "3c", "4d"]),
    ]


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ("Ah Kh Qh Jh", "too few"),
        ("123 121 122 81 84", 'notation="code"'),
        ("0 5 9 13 51", 'notation="id"'),
    ],
)
def test_typed_hands_that_are_refused(hands, cause):
    with pytest.raises(PokerError, match=cause):
        pokertables.score(hands)


@pytest.mark.parametrize("number", [-1, 52, 256, 2**40, 1.5])
def test_numbers_that_are_no_cards(number):
    frame = pl.DataFrame({"a": [number], "b": 10, "c": 20, "d": 30, "e": 40})
    with pytest.raises(PokerError, match="not a card in the notation id"):
        frame.select(pokertables.strength(*"abcde", notation="id"))
    with pytest.raises(PokerError, match="never guessed"):
        frame.select(pokertables.strength(*"abcde"))


@pytest.mark.parametrize(
    ("notation", "hand"),
    [
        ("code", [103, 113, 123, 133, 23]),
        ("id", [34, 38, 42, 46, 2]),
        ("uci", [1, 10, 1, 11, 1, 12, 1, 13, 1, 2]),
    ],
)
def test_the_predicates_take_a_notation(notation, hand):
    assert pokertables.is_flush(hand, notation=notation) is True
    assert pokertables.card_ranks(hand, notation=notation) == [10, 11, 12, 13, 2]
    assert pokertables.card_suits(hand, notation=notation) == ["h"] * 5
    assert pokertables.is_pair(pl.Series([hand]), notation=notation).to_list() == [False]
    with pytest.raises(PokerError, match=f'give notation="{notation}"'):
        pokertables.is_flush(hand)


def test_labels():
    spots = {
        "hole": ["Ah Kh", "7c 7d", "Ah Kh", "Ah Ah"],
        "board": ["Qh Jh 2c", "7h Ks 2d", "", "2c 3c 4c"],
    }
    scored = pokertables.score(pl.DataFrame(spots), labels=True, strict=False)
    labelled = scored.select(plain_labels.COLUMNS)
    assert labelled.rows() == [
        plain_labels.labels(["Ah", "Kh"], ["Qh", "Jh", "2c"]),
        plain_labels.labels(["7c", "7d"], ["7h", "Ks", "2d"]),
        *[(None,) * 7] * 2,
    ]
    for typed in [["Ah Kh Qh Jh 2c"], ["AhKh", "--board", "QhJh2c"]]:
        assert labelled.row(0, named=True).items() <= rows("score", *typed, "--labels")[0].items()
    assert "is not supported" in refusal("score", "AhKhQhJh2c", "--labels", "--decks", 2)


@pytest.mark.parametrize("keyword", ["stret", "player_columns"])
def test_a_keyword_that_is_not_taken(keyword):
    with pytest.raises(TypeError, match=keyword):
        pokertables.score("Ah Kh Qh Jh Th", **{keyword: None})
