import tomllib
from itertools import combinations
from unittest import mock

import polars as pl
import pytest

import plain
from helpers import column, expected, refusal, rows, run
from pokertables import video_poker

GAMES = expected("video_poker")


@pytest.fixture
def game(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_text("format_version = 1\n" + text, encoding=encoding)
        return tmp_path / "mine.toml"

    return write


def pay(game, cards, pays=None):
    """What the hand pays as it stands."""
    return video_poker.hold(game, cards, pays).filter(Discard="")["ExpectedValue"].item()


def test_the_games_that_ship():
    assert set(column("Game", "video-poker", "games")) == set(GAMES)


@pytest.mark.parametrize(("name", "known"), GAMES.items())
def test_returns(name, known, capsys):
    lines, summary = (
        video_poker.analyze(name),
        video_poker.analyze(name, summary=True).row(0, named=True),
    )
    assert dict(lines.select("Line", "Pays").rows()) == known["pays"] | {"Nothing": 0}
    assert lines["Return"].sum() == pytest.approx(known["return"], abs=1e-9)
    assert summary["Return"] == pytest.approx(known["return"], abs=1e-9) == 1 - summary["HouseEdge"]
    assert summary["Variance"] == pytest.approx(known["variance_about"], abs=0.051)
    even = video_poker.analyze(name, {"Royal Flush": round(summary["BreakEvenRoyal"], 4)})
    assert even["Return"].sum() == pytest.approx(1, abs=1e-8)
    assert "pays" not in capsys.readouterr().err


def test_the_published_combinations_of_jacks_or_better():
    counts = video_poker.analyze("jacks-or-better")["Combinations"]
    assert (counts[0], counts.sum()) == (493_512_264, 19_933_230_517_200)
    [summary] = rows("video-poker", "analyze", "jacks-or-better", "--summary")
    assert summary["Variance"] == pytest.approx(19.51468, abs=1e-5)
    assert summary["HitFrequency"] == pytest.approx(1 - counts[-1] / counts.sum())


def test_changed_pays_and_a_five_coin_file(game):
    changed = rows(
        "video-poker", "analyze", "jacks-or-better", "--pay", "full house=8", "--pay", "Flush = 5"
    )
    assert sum(row["Return"] for row in changed) == pytest.approx(0.972984, abs=1e-6)
    text = """coins = 5
        [lines]
        "Royal Flush" = 4000
        "Straight Flush" = 250
        "Four of a Kind" = 125
        "Full House" = 40
        Flush = 25
        Straight = 20
        "Three of a Kind" = 15
        "Two Pair" = 10
        "Jacks or Better" = { pays = 5, hand = "pair", rank = ["J", "Q", "K", 14] }
    """
    assert rows("video-poker", "analyze", game(text, "utf-16")) == changed


def test_holds_against_plain_enumeration():
    pays, hand = GAMES["deuces-wild"]["pays"], ["2c", "2d", "Ah", "Kh", "9s"]
    left = [card for card in plain.DECK if card not in hand]

    def paid(cards):
        deuces, name = sum(card[0] == "2" for card in cards), plain.best_with_wilds(cards, "2")[2]
        wild_royal = name == "Royal Flush" and deuces
        return pays.get(
            "Four Deuces" if deuces == 4 else "Wild Royal Flush" if wild_royal else name, 0
        )

    holds = video_poker.hold("deuces-wild", hand)
    assert holds.height == 32 and holds["Cost"].is_sorted()
    for held, draws, value, cost in holds.filter(pl.col("Draws") < 2000).drop("Discard").rows():
        total = sum(
            paid([*held.split(), *new]) for new in combinations(left, 5 - len(held.split()))
        )
        assert (value, cost) == pytest.approx((total / draws, holds["ExpectedValue"][0] - value))


def test_tied_holds_keep_more_cards():
    holds = video_poker.hold("jacks-or-better", "7c 7d 7h 7s 2c")
    assert holds.select("Discard", "Cost").head(2).rows() == [("", 0), ("2c", 0)]


def test_a_hand_gets_the_highest_line_that_it_fits():
    assert pay("jacks-or-better", "5h 6h 7h 8h 9h", {"Straight": 60}) == 60
    assert pay("jacks-or-better", "5h 6h 7h 8h 9h", {"Flush": 70}) == 70
    assert pay("jacks-or-better", "Th Jh Qh Kh Ah", {"Royal Flush": 1}) == 50
    assert pay("jacks-or-better", "5h 5c 5d 8h 8c", {"Three of a Kind": 60}) == 9
    assert pay("joker-poker", "Th Jh Qh Kh Jk") == 100
    assert pay("joker-poker", "5h 5c 5d 8h Jk", {"Full House": 30.5}) == 30.5
    assert pay("bonus-deuces", "2c 2d 2h 2s Ah") == 400
    assert pay("bonus-deuces", "2c 2d 2h 2s Kh") == 200


@pytest.mark.parametrize(
    "deck", ["{ decks = 5 }", "{ short_deck = true }", '{ jokers = 1, wild = "2" }']
)
def test_the_strategy_of_any_deck_earns_its_return(game, deck):
    path = game(f'deck = {deck}\n[lines]\n"Four of a Kind" = 10\nFlush = 4.5\n"Two Pair" = 1')
    lines, strategy = video_poker.analyze(path), video_poker.strategy(path)
    mean = (strategy["ExpectedValue"] * strategy["Deals"]).sum() / strategy["Deals"].sum()
    assert mean == pytest.approx(lines["Return"].sum(), abs=1e-12)
    for example, held, value in (
        strategy.sample(5, seed=1).select("Example", "Hold", "ExpectedValue").rows()
    ):
        assert video_poker.hold(path, example).select("Hold", "ExpectedValue").row(0) == (
            held,
            pytest.approx(value),
        )


def test_a_wild_card_can_leave_a_high_card(game):
    path = game('deck = { jokers = 1 }\n[lines]\n"High Card" = { pays = 7, rank = "K" }')
    assert (pay(path, "Kh 9c 7d 4s Jk"), pay(path, "Ah 9c 7d 4s Jk")) == (7, 0)


def test_remarks_on_lines_that_never_pay_and_hands_that_no_line_pays(game):
    path = game("[lines]\n'Four of a Kind' = 25\nFlush = 6\n'Straight Flush' = 5")
    said = run("video-poker", "analyze", path, "--summary").stderr
    assert "'Straight Flush' never pays" in said and "No line pays for Full House, although" in said


def test_a_command_reads_its_game_once():
    with mock.patch("tomllib.loads", wraps=tomllib.loads) as parse:
        said = run("video-poker", "hold", "jacks-or-better", "2h 5h 7h 9h Jh", "--pay", "Flush=7")
    assert said.stdout.splitlines()[2].split()[5:] == ["1", "7", "0"]
    assert parse.call_count == 1


def test_the_strategy_as_a_file(tmp_path):
    run("video-poker", "strategy", "jacks-or-better", "-o", tmp_path / "s.parquet")
    assert pl.read_parquet(tmp_path / "s.parquet").height == 134_459


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[lines\nFlush = 6", "not TOML"),
        ("coin = 5\n[lines]\nFlush = 6", "line 2: there is no key 'coin'"),
        ("[lines]\nFlush = 6\nStraight = -4", "line 4: the pay of 'Straight' is negative"),
        ('[lines]\n"Full Huose" = 9', "line 3: "),
        ('[lines]\n"Full Huose" = 9', "Did you mean 'Full House'"),
        ("[lines]\nFlush = { pay = 6 }", "no 'Flush' key 'pay'"),
        ('[lines]\nFlush = "six"', "not a number"),
        ("[lines]\nFlush = nan", "the limit"),
        ('[lines]\nFlush = { pays = 6, kicker = "A" }', "a Flush has none"),
        ('[lines]\nHigh = { pays = 1, hand = "Pair", rank = "Z" }', "'Z' is not a rank"),
        ('[lines]\n"Five of a Kind" = 9', "no hand of the deck standard fits"),
        ("deck = { joker = 1 }\n[lines]\nFlush = 6", "Did you mean 'jokers'"),
        ("", "[lines]"),
        ("[lines]\nFlush = 6\ncoins = 5", "line 4: move coins above [lines]"),
        ('[lines]\n"Jacks or Better" = 1', 'hand = "Pair", rank = ['),
        ('deck = { short_deck = "no" }\n[lines]\nFlush = 6', "true or false"),
        ('[lines]\n"Five of a Knd" = { pays = 9, wilds = 1 }', "Did you mean 'Five of a Kind'"),
    ],
)
def test_bad_game_files(game, text, cause):
    assert cause in refusal("video-poker", "analyze", game(text))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["jacks-or-beter"], "Did you mean 'jacks-or-better'"),
        (["Jacks or Better 9/6"], "Did you mean 'jacks-or-better'"),
        (["missing.toml"], "cannot read missing.toml"),
        (["jacks-or-better", "--pay", "Ful House=8"], "Did you mean 'Full House'"),
        (["jacks-or-better", "--pay", "Flush=-1"], "negative"),
        (["jacks-or-better", "--pay", "Flush"], "is not a line and its pay"),
    ],
)
def test_bad_options(arguments, cause):
    assert cause in refusal("video-poker", "analyze", *arguments)
