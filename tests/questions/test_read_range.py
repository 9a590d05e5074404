import polars as pl
import pytest

import pokertables
from pokertables import Deck, PokerError
from pokertables.cards import hand_text
from pokertables.cards.holdings import class_name
from pokertables.cards.ranges import parse_range

SHORT = Deck(short_deck=True)


def read(given, gone="", deck=None):
    held = pokertables.holdings(given, gone, deck=deck)
    return dict(zip(map(hand_text.parse, held["Hole"]), held["Weight"], strict=True))


@pytest.mark.parametrize("share", [0.01, 2.5, 15, 50, 99.9, 100])
def test_a_share_is_the_fewest_top_classes_that_hold_it(share):
    fewest = pokertables.sql(
        "select Class from HoleCards qualify "
        f"sum(Combinations) over (order by Equity desc) - Combinations < {share} * 13.26"
    )
    assert read(f"{share}%") == parse_range(",".join(fewest["Class"]))


def test_a_share_is_a_term_like_any_other():
    assert read("1%:0.5,AA:0,72o") == parse_range("KK:0.5,QQ:0.5,72o")


def test_a_band_is_one_share_without_another():
    assert read("5%-15%").keys() == read("15%").keys() - read("5%").keys()
    assert read("AA,15%-5%") == read("AA") | read("5%-15%")


def test_an_ace_with_any_card():
    equity = pokertables.equity(["KhKd", "Ax"], "2c 7d 9h")["Equity"][0]
    assert equity == pytest.approx(0.806997, abs=5e-7)


def test_a_json_file_of_classes(saved):
    assert sum(read(saved('{"AA": 0.5, "AKs": 1.0}', "range.json"), "2c3d8h").values()) == 7


def test_two_holdings_are_told_from_four_cards():
    assert len(read("AsKs AdKd")) == 2
    for text in ("AsKsAdKd", "As Ks Ad Kd"):
        with pytest.raises(PokerError, match="4 hole cards"):
            read(text)


def test_a_cell_is_read_and_refused_as_a_typed_range_is():
    def typed(text):
        try:
            return pokertables.equity(["KhKd", text], "2c 7d 9h")["Equity"][0], None
        except PokerError as error:
            return None, str(error)

    texts = ["Ax", "As??", "(AK)", "5%-15%", "AsKs,AdKc", "76s+", "AA@0.5", "QQ+,AKx"]
    deals = pl.DataFrame({"hero": "KhKd", "villain": texts, "board": "2c 7d 9h"})
    found = pokertables.equity(deals, strict=False)
    assert found.select("Equity1", "Problem").rows() == list(map(typed, texts))


def test_a_frame_is_no_range():
    with pytest.raises(PokerError, match="a frame is not cards"):
        read(pl.DataFrame({"Range": ["AA"]}))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_range_in_a_file(saved, encoding):
    path = saved("AA,KK:0.5,\r\nAQs:0.25\r\n".encode(encoding), "range.txt")
    assert read(path) == parse_range("AA,KK:0.5,AQs:0.25")
    assert read(saved("AhKh\nQsQd\n", "holdings.txt")) == parse_range("AhKh,QsQd")


def test_text_never_opens_a_file(saved):
    path = saved("AA", "range.txt")
    for text in (str(path), f"@{path}"):
        with pytest.raises(PokerError, match="range"):
            read(text)


def test_only_cards_that_can_be_dealt():
    assert len(read("random", "Qh 7h 2c")) == 49 * 48 // 2
    assert {class_name(hole) for hole in read("22-77,A5s", deck=SHORT)} == {"66", "77"}
    assert read("7c 7d") == {hand_text.parse("7d 7c"): 1}


@pytest.mark.parametrize(
    ("given", "gone", "deck", "cause"),
    [
        ("AA", "Ah Ad Ac", None, "the known cards leave it empty"),
        ("AA:0", "", None, "weights are all 0"),
        ("0%", "", None, "has no hand"),
        ("101%", "", None, "from 0% to 100%"),
        ("AhKh", "Ah", None, "Ah is repeated"),
        ("22-55", "", SHORT, "not in this deck"),
        ("2c2d", "", SHORT, "not in the short deck"),
        ("15%", "", SHORT, "standard deck only"),
    ],
)
def test_a_range_with_no_hand(given, gone, deck, cause):
    with pytest.raises(PokerError, match=cause):
        read(given, gone, deck)
