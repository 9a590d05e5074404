"""One table of spellings, through the typed, Polars and SQL parsers."""

import random

import polars as pl
import pytest
from hypothesis import given, strategies as st

import plain
import pokertables
from pokertables import Deck, PokerError
from pokertables.cards import hand_text, spellings
from pokertables.cards.card import card, spell

ROYAL = 7462
SPELLED = [
    "Ah Kh Qh Jh Th",
    "ah kh qh jh 10h",
    "AHKHQHJH10H",
    "AhKhQhJhTh",
    "A♥ K♡ Q♥️ J❤️ 10♥",
    "HA HK HQ HJ H10",
    "♥A♥K♥Q♥J♥10",
    "Ace of Hearts, king of heart, Q of Hearts, jack_of_hearts, Ten Hearts",
    "Ah,Kh,Qh,Jh,Th",
    "Ah|Kh|Qh|Jh|Th",
    "Ah-Kh-Qh-Jh-Th",
    "[Ah Kh] [Qh Jh Th]",
    "['Ah', 'Kh', 'Qh', 'Jh', 'Th']",
    '["Ah","Kh","Qh","Jh","Th",null]',
    " Ah\u00a0Kh\tQh  Jh Th ",
    "🂱🂾🂽🂻🂺",
    "Ah Kh Qh Jh Th ?? ??",
    "14h 13H 12♥ 11_of_hearts 10h",
    "Ah Kh Qh Jh Th fold Sat Out",
]
BAD = {
    "Ah Kh Qh Jh 1h": "'1h' is not a card",
    "Ah Kh Qh Jh Thx2": "'Thx2' is not a card",
    "Ah Kh Qh Jh 15h": "'15h' is not a card",
    "Ah Kh Qh Steve": "'Steve' is not a card",
    "Ah Kh Qh Jh h": "'h' is not a card",
    "Ah Kh Qh Jh T": "'T' is not a card",
    "Ah*Kh*Qh*Jh*Th": "is not a card",
    "Ah Kh Qh Jh Ah": "Ah is repeated",
    "Ah ace of hearts": "Ah is repeated",
    "AKs": "class of hands",
    "Ah Kh Qh Jh Jk": "this deck has none",
    "2c 3c 4c 5c 6c 7c 8c 9c": "8 cards",
    "'); drop table Five; --": "is not a card",
}
SHORT = [None, "", "Ah Kh", "Ah Kh Qh Jh empty", "?? ?? Ah Kh Qh Jh Th", "—"]
SHORT += ["fold", "sat out", "SITTING_OUT", "not shown", "Muck"]


def in_sql(db, expression, texts):
    frame = pl.DataFrame({"Hand": texts}, {"Hand": pl.String}).with_row_index().to_arrow()
    return [
        row[0]
        for row in db.from_arrow(frame)
        .query("t", f"select {expression} from t order by index")
        .fetchall()
    ]


def in_polars(texts, **options):
    frame = pl.DataFrame({"Hand": texts}, {"Hand": pl.String})
    return frame.select(pokertables.strength("Hand", **options)).to_series().to_list()


def test_every_spelling_of_every_card(db):
    forms = {
        **{
            f"{r}{s}": card(rank, suit)
            for r, rank in spellings.RANK_SPELLINGS.items()
            for s, suit in spellings.SUIT_SPELLINGS.items()
        },
        **{
            f"{s}{r}": card(rank, suit)
            for r, rank in spellings.SHORT_RANKS.items()
            for s, suit in spellings.SHORT_SUITS.items()
        },
    }
    forms |= {text.upper(): face for text, face in forms.items()}
    texts, wanted = list(forms), [[face // 4 + 2, "cdhs"[face % 4]] for face in forms.values()]
    assert [hand_text.parse(text) for text in texts] == [(face,) for face in forms.values()]
    assert in_sql(db, "[card_ranks(Hand)[1]::varchar, card_suits(Hand)[1]]", texts) == [
        [str(r), s] for r, s in wanted
    ]
    both = pl.DataFrame({"t": texts}).select(
        r=pokertables.card_ranks(pl.col("t")), s=pokertables.card_suits(pl.col("t"))
    )
    assert [ranks + suits for ranks, suits in both.rows()] == wanted


def test_spellings_of_a_hand(db):
    assert (
        in_sql(db, "hand_strength(Hand)", SPELLED) == in_polars(SPELLED) == [ROYAL] * len(SPELLED)
    )
    assert [pokertables.score(text)["Strength"].item() for text in SPELLED] == [ROYAL] * len(
        SPELLED
    )


@pytest.mark.parametrize(("text", "cause"), BAD.items())
def test_a_bad_hand_never_gets_a_score(db, text, cause):
    import duckdb

    with pytest.raises(PokerError, match=cause):
        in_polars([SPELLED[0], text])
    with pytest.raises(duckdb.Error, match="bad cards"):
        in_sql(db, "is_flush(Hand)", [SPELLED[0], text])
    assert in_polars([SPELLED[0], text], strict=False) == [ROYAL, None]
    assert in_sql(db, "try_hand_strength(Hand)", [SPELLED[0], text]) == [ROYAL, None]
    assert cause in in_sql(db, "hand_problem(Hand)", [text])[0]


def test_a_hand_that_ended_early_is_null(db):
    nulls = [None] * len(SHORT)
    assert in_polars(SHORT) == in_sql(db, "hand_strength(Hand)", SHORT) == nulls
    assert in_sql(db, "hand_problem(Hand)", SHORT) == nulls


@pytest.mark.parametrize(
    "deck", [Deck(), Deck(2), Deck(short_deck=True), Deck(jokers=1, wild=2)], ids=lambda d: d.name
)
def test_the_parsers_agree_on_mangled_text(deck):
    chance = random.Random(7)
    pieces = [*"AaKT2591 0chsdx,-?♥[']", "10", "Jk", "of", "empty", "ace", "\ufe0f"]
    texts = []
    for _ in range(3000):
        letters = list(
            chance.choice(" ,|").join(chance.choices(plain.DECK, k=chance.randint(4, 8)))
        )
        for _ in range(chance.randint(0, 2)):
            letters[chance.randrange(len(letters))] = chance.choice(["", *pieces])
        texts.append("".join(letters))
    scored = pokertables.score(pl.DataFrame({"Text": texts}), "Text", strict=False, deck=deck)
    db = pokertables.connect(deck=deck)
    assert in_sql(db, "try_hand_strength(Hand)", texts) == scored["Strength"].to_list()
    without_advice = scored["Problem"].str.replace("(, and a number needs| in Hold'em. For) .*", "")
    assert in_sql(db, "hand_problem(Hand)", texts) == without_advice.to_list()
    assert scored["Strength"].count() > 30 and scored["Problem"].count() > 300


@given(st.lists(st.integers(0, 51), max_size=9), st.sampled_from(["", " ", ",", " | ", "-"]))
def test_spelling_round_trips(faces, separator):
    assert hand_text.parse(spell(faces, separator)) == tuple(faces)
