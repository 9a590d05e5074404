"""What each macro answers, against Python's commands, plain evaluators and known figures."""

import random
from itertools import combinations

import polars as pl
import pytest

import plain
import plain_games
import plain_labels
import pokertables
from helpers import expected
from macro_calls import connection, on_rows, value
from pokertables import Deck

SHORT = Deck(short_deck=True)


def deals(count, sizes, stock=plain.DECK):
    chance = random.Random(3)
    return [chance.sample(stock, chance.choice(sizes)) for _ in range(count)]


def spelt(cards, number):
    """In turn: packed, spaced, and a spelling that takes the slow way."""
    return ["".join(cards), " ".join(cards), ", ".join(cards).lower()][number % 3]


def split(dealt, *ends):
    bounds = list(zip((0, *ends), (*ends, None), strict=True))
    return [
        [spelt(deal[start:end], number // 3**place) for place, (start, end) in enumerate(bounds)]
        for number, deal in enumerate(dealt)
    ]


@pytest.mark.parametrize(
    ("deck", "stock"),
    [
        (Deck(), plain.DECK[:4] + plain.DECK[-28:]),
        (Deck(2), 2 * plain.DECK[-40::2]),
        (Deck(jokers=1, wild=2), ["Jk", *plain.DECK[:4], *plain.DECK[-24::2]]),
    ],
    ids=["standard", "two decks", "wild"],
)
def test_hand_macros_give_what_score_gives(deck, stock):
    rows = [[*parts, " ".join(parts)] for parts in split(deals(1500, [5, 6, 7], stock), 2)]
    scored = pokertables.score(pl.DataFrame({"Cards": [row[2] for row in rows]}), deck=deck)
    wanted = scored.select("Strength", "Hand", "Score", "Description", "BestFive").rows()
    db = connection(deck)
    for arguments in ("whole", "hole, board"):
        names = ("hand_strength", "hand_name", "hand_score", "hand_description", "best_five")
        calls = ", ".join(f"{name}({arguments})" for name in names)
        assert on_rows(db, calls, rows, "hole board whole") == wanted


@pytest.mark.parametrize("deck", [Deck(), SHORT], ids=lambda deck: deck.name)
def test_every_set_of_ranks_has_its_own_slot(deck):
    """Each reduced hand of seven, and its first five and six cards, dealt in real suits."""
    card = pl.element()
    suit = pl.lit("cdh").str.slice(pl.int_range(pl.len()) % 3, 1)
    rank = pl.lit("23456789TJQKA").str.slice(card.str.extract(r"(\d+)").cast(int) - 2, 1)
    real = rank + pl.when(card.str.ends_with("S")).then(pl.lit("s")).otherwise(suit)
    seven = pokertables.scan("Seven", deck=deck).select(pl.col("SevenCards").str.split("|"))
    seven = seven.select(Cards=pl.first().list.eval(real)).collect()
    hands = pl.concat(seven.select(pl.first().list.head(n).list.join(" ")) for n in (5, 6, 7))
    scored = pokertables.score(hands.unique(), strict=False, deck=deck).drop_nulls("Strength")
    assert (
        scored["Strength"].n_unique() > 0.9 * pokertables.scan("Five", deck=deck).collect().height
    )
    wrong = "select count(*) from scored where hand_strength(Cards) is distinct from Strength"
    assert connection(deck).sql(wrong).fetchall() == [(0,)]


def test_dead_cards_leave_a_range_on_a_board(db):
    hero, board = ["Ah", "Kd"], ["Kh", "7h", "2c"]
    others = combinations([card for card in plain.DECK if card not in hero + board], 2)
    beaten = [plain.strength([*hole, *board]) < plain.strength(hero + board) for hole in others]
    query = """select count(*), count_if(Strength < hand_strength('AhKd', 'Kh 7h 2c'))
        from range_on_board('any', 'Kh 7h 2c', dead := 'AhKd')"""
    assert db.sql(query).fetchall() == [(len(beaten), sum(beaten))]


def test_wild_cards_in_six_and_seven_cards():
    db = connection(Deck(jokers=1, wild=2))
    hands = ["2c 8d 9h Js Qc 4d 4h", "Jk 6h 6d 9s 9c 3h", "Jk 2c 2d As Ks 3c 4c"]
    assert on_rows(db, "hand_description(cards)", [[hand] for hand in hands], "cards") == [
        "Straight, queen high",
        "Full House, nines over sixes",
        "Royal Flush",
    ]
    dealt = deals(60, [6, 7], ["Jk", *plain.DECK[:4], *plain.DECK[-40::3]])
    names = on_rows(db, "hand_name(cards)", split(dealt), "cards")
    assert names == [plain_games.best_with_wilds(deal, "2")[2] for deal in dealt]


def test_the_other_hand_macros_take_a_hole_and_a_board(db):
    calls = "hand_order(h, b), is_flush(h, b), try_hand_strength(h, b), hand_problem(h, b)"
    assert on_rows(db, calls, [["AhKh", "Qh Jh Th"]], "h b") == [(10, False, 7462, None)]
    assert on_rows(db, "try_hand_strength(h, b), hand_problem(h, b)", [["AhKh", "Ah"]], "h b") == [
        (None, "Ah is repeated: the deck holds it once")
    ]


def test_hole_class(db):
    holes = [["KhAh"], ["7c 7d"], ["9♠ 10♥"], ["folded"]]
    assert on_rows(db, "hole_class(hole)", holes, "hole") == ["AKs", "77", "T9o", None]


@pytest.mark.parametrize("short", [False, True])
def test_labels(db, short):
    dealt = deals(900, [5, 6, 7], plain.DECK[16:])
    calls = "made_hand(h, b), flush_draw(h, b), straight_draw(h, b), labels(h, b)"
    db = connection(SHORT) if short else db
    wanted = [plain_labels.labels(deal[:2], deal[2:], short) for deal in dealt]
    assert on_rows(db, calls, split(dealt, 2), "h b") == [
        (*row[:3], dict(zip(plain_labels.COLUMNS, row, strict=True))) for row in wanted
    ]


@pytest.mark.parametrize("deck", [Deck(), SHORT], ids=lambda deck: deck.name)
def test_equity_is_pythons(deck):
    sizes = [7, 8, 9] if deck == SHORT else [4, 7, 8, 9]
    rows = split(deals(60, sizes, plain.DECK[16:]) + deals(30, sizes, plain.DECK[16::2]), 2, 4)
    db = connection(deck)
    wanted = [pokertables.equity([a, b], board, deck=deck)["Equity"][0] for a, b, board in rows]
    assert on_rows(db, "equity(a, b, board)", rows, "a b board") == pytest.approx(wanted, abs=1e-12)


def test_equity_in_a_known_spot(db):
    assert value(db, "equity('AhKh', 'QsQd', 'Qh 7h 2c 9s ??')") == 7 / 44


def test_real_cards_are_found_in_the_flop_tables():
    db = connection(Deck())
    spots = [spot for spot in expected("boards")["spots"] if len(spot["board"].split()) == 3]
    rows = [[spot["hole"], spot["board"]] for spot in spots]
    found = on_rows(db, "equity_vs_random(hole, flop)", rows, "hole flop")
    assert found == pytest.approx([spot["Equity"] for spot in spots], abs=1e-12)

    # Where several namings of the suits give one flop, each holding must still be found.
    for flop, holdings in [("7c 5c 2c", 1176), ("9c 9d 9s", 1176), ("Kd Ks 4s", 1176)]:
        mean = f"""select count(e), avg(e) from (
            select equity_vs_random(Hole, '{flop}') as e from range_holdings('any', '{flop}'))"""
        assert db.sql(mean).fetchall()[0] == (holdings, pytest.approx(0.5))


def test_every_real_flop_has_its_index(db):
    counted = """
        select flop_index(a.Card || b.Card || c.Card) as FlopIndex, count(*) as FlopEquiv
        from Cards a join Cards b on a.CardId < b.CardId join Cards c on b.CardId < c.CardId
        group by all order by all"""
    kept = db.sql(
        "select FlopIndex, FlopEquiv, flop_index(ExampleFlop) from Flops order by all"
    ).fetchall()
    assert [(*row, row[0]) for row in db.sql(counted).fetchall()] == kept


@pytest.mark.parametrize("size", [4, 5, 6])
def test_omaha(db, size):
    dealt = deals(100, [size + 3, size + 4, size + 5], plain.DECK[-44::2])
    bests = [
        max(plain_games.legal_fives("omaha", deal[:size], deal[size:]), key=plain.best)
        for deal in dealt
    ]
    found = on_rows(db, "omaha_strength(h, b), omaha_name(h, b)", split(dealt, size), "h b")
    assert found == [(plain.strength(five), plain.best(five)[2]) for five in bests]


def test_exactly_two_omaha_hole_cards_play(db):
    rows = [["Ah Ad Ks 2c", "Qh 9h 7h 3h"], ["Ah Kd Qs 2c", "7h 7d 7c Ac 9s"], ["AhKdQs2c", ""]]
    assert on_rows(db, "omaha_name(h, b)", rows, "h b") == ["Pair", "Three of a Kind", None]


@pytest.mark.parametrize(
    ("macro", "game", "sizes", "best"),
    [
        ("ace_to_five_strength", "razz", [5, 6, 7], ("5h 4h 3h 2h Ah", 6175)),
        ("deuce_to_seven_strength", "2-7", [5], ("7h 5h 4h 3h 2c", 7462)),
    ],
)
def test_lows(db, macro, game, sizes, best):
    dealt = deals(600, sizes, plain.DECK[:28:2] + plain.DECK[-4:])
    strengths = on_rows(db, f"{macro}(cards)", split(dealt), "cards")
    values = [plain_games.values(game, deal)[0] for deal in dealt]
    ordered = sorted(set(zip(values, strengths, strict=True)))
    assert [strength for _, strength in ordered] == sorted(set(strengths))
    assert len(ordered) == len(set(values))
    assert value(db, f"{macro}('{best[0]}')") == best[1]


def test_odds_of_six_cards(db):
    counts = [count for (count,) in db.sql("select Count from odds('', size := 6)").fetchall()]
    assert counts == [188, 1656, 14664, 165984, 205792, 361620, 732160, 2532816, 9730740, 6612900]
