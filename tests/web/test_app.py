import socket

import pytest
from starlette.testclient import TestClient

import pokertables
from helpers import refusal
from pokertables import Deck
from pokertables.cards.holdings import GRID
from pokertables.errors import on_command_line
from pokertables.web.app import create_app


@pytest.fixture(scope="module")
def client():
    return TestClient(create_app("sesame"), base_url="http://127.0.0.1:8052")


@pytest.fixture
def get(client):
    return lambda route: client.get(f"/api/{route}").json()["value"]


def test_routes_answer_as_the_public_functions(get):
    assert (
        get("odds?cards=7c+8d&size=5&dead=Ah")["rows"]
        == pokertables.odds("7c 8d", 5, "Ah").to_dicts()
    )
    assert get("equity?player=AhKh&player=QsQd") == pokertables.equity(["AhKh", "QsQd"]).to_dicts()
    assert get("draw?cards=7c7dAh9s2c")["rows"] == pokertables.draw("7c7dAh9s2c").to_dicts()
    assert get("return?game=jacks-or-better&pay=Flush=5")["summary"]["Return"] == pytest.approx(
        0.984498, abs=1e-6
    )
    assert get("hold?game=joker-poker&cards=AhKhQhJhJk")["rows"][0]["ExpectedValue"] == 100
    assert get("frequencies?deck=short-deck&size=5")[0]["Count"] == 4
    against = get("starting-hands?class=AKs")["equities"]
    assert len(against) == 169 and against["QQ"] == pytest.approx(
        pokertables.equity(["AKs", "QQ"])["Equity"][0]
    )


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("odds?cards=Ah+Ah", "Ah is repeated"),
        ("showdown?player=AhKh&player=QsQd&board=2c3c4c5c6c&dead=Ah", "Ah is repeated"),
        ("odds?size=six", "hand size"),
        ("equity?player=AhKh", "two to ten"),
        ("draw", "five cards"),
        ("return?game=pyproject.toml", "there is no game"),
        ("return?game=jacks-or-better&pay=Flush=-1", "negative"),
        ("return?game=jacks-or-better&pay=Flush=7,5", "not a number"),
        ("frequencies?deck=wild-2&size=7", "not supported"),
        ("starting-hands?class=x'--", "no class"),
    ],
)
def test_bad_input_is_a_400_that_names_the_cause(client, route, cause):
    reply = client.get(f"/api/{route}")
    assert reply.status_code == 400 and cause in reply.json()["error"]


def test_guards(client):
    assert client.get("/", headers={"host": "elsewhere.example"}).status_code == 400
    assert client.get("/api/odds", headers={"sec-fetch-site": "cross-site"}).status_code == 403
    assert client.get("/api/odds?cards=" + "x" * 5000).status_code == 414
    assert client.post("/api/odds", content=b"x").status_code == 413
    assert client.get("/%2e%2e/app.py").status_code == 404
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]


@pytest.mark.parametrize(("name", "deck"), [("standard", Deck()), ("wild-2", Deck(wild=2))])
def test_frequencies_are_those_of_hand_counts(get, name, deck):
    counted = pokertables.scan("HandCounts", deck=deck).collect()
    for (size,), rows in counted.group_by("Size"):
        wanted = rows.select("Hand", "Count", "Probability").to_dicts()
        assert get(f"frequencies?deck={name}&size={size}") == list(map(pytest.approx, wanted))


def test_five_cards_are_compared_without_the_seven_card_tables(tmp_path):
    client = TestClient(create_app("sesame", tmp_path), base_url="http://127.0.0.1")
    assert client.get("/api/frequencies?deck=short-deck&size=5").json()["value"][0]["Count"] == 4
    assert list(tmp_path.rglob("Five.parquet")) and not list(tmp_path.rglob("Seven*"))


def test_the_next_cards_that_win(get):
    rows = get("next-card?player=AhKh&player=QsQd&board=Qh7h2c9s")
    ahead = {row["Card"] for row in rows if row["IsAhead"]}
    assert len(rows) == 44 and ahead == {"3h", "4h", "5h", "6h", "8h", "Th", "Jh"}
    alike = get("next-card?player=AK:0.3,QJ&player=AK:0.3,QJ&board=Qh7h2c")
    assert len(alike) == 49 and not any(row["IsAhead"] for row in alike)


def test_a_class_has_the_equity_that_it_has_alone(get):
    found = get("class-equity?range=AKs:0.5,AhKh,77&against=QQ,KQs&board=Qh7h2c")
    whole, suited = (
        pokertables.equity([mine, "QQ,KQs"], "Qh7h2c")["Equity"][0]
        for mine in ("AKs:0.5,AhKh,77", "AKs:0.5,AhKh")
    )
    assert (found["equity"], found["classes"]["AKs"]) == pytest.approx((whole, suited))


@pytest.mark.parametrize("ranges", [("AhKh", "22+,AT+"), ("QQ,AhKh:0.5", "JdTd,77"), ("AA", "KQs")])
def test_each_listed_flop_can_be_dealt_and_has_its_equity(client, ranges):
    query = dict(zip(("range", "against"), ranges, strict=True))
    found = client.get("/api/flop-equity", params=query).json()["value"]
    assert found["equity"] == pytest.approx(pokertables.equity(ranges)["Equity"][0])
    for row in found["best"] + found["worst"]:
        assert row["Equity"] == pytest.approx(pokertables.equity(ranges, row["Flop"])["Equity"][0])


def test_a_bar_names_its_classes(get):
    rows = get("hits?range=AKs,77,AQ&board=Qh7h2c")["rows"]
    lit = {row["Label"]: row["Classes"] for row in rows}
    assert (lit["Set"], lit["Flush Draw"], lit["Flush"]) == ({"77": 1}, {"AKs": 0.25}, {})


def test_a_painted_range_is_shortened_and_keeps_its_weights(get):
    found = get("range?text=[50]AQs[/50],7h6h,QQ%2B,+JJ,+KK:0")
    assert found["text"] == "AA, QQ-JJ, AQs:0.5, 7h6h" and found["holdings"] == 21
    assert (found["weights"]["76s"], found["weights"]["KK"], found["cards"]) == (0.25, 0, [])
    assert get("range?text=AA,+AA:0")["text"] == ""


def test_what_an_omaha_range_holds(get):
    found = get("omaha-range?text=AsKs")
    assert (found["holdings"], found["cards"]) == (1225, ["As", "Ks"])  # Any two of the other 50.
    assert found["share"] == 1225 / 270_725
    assert dict(found["Suits"])["Monotone"] == pytest.approx(55 / 1225)  # Two of eleven spades.
    assert get("omaha-range?text=AAAA@50")["holdings"] == 0.5
    assert get("omaha-range?text=+")["share"] == 1


def test_the_pages_of_omaha_hands_hold_each_class_of_a_range_once_and_in_order(get):
    pages = [get(f"omaha-hands?range=AsAhK&page={page}") for page in (1, 2, 3, 4, 999)]
    last = pages[0]["pages"]
    rows = [row for page in pages[:last] for row in page["rows"]]
    held = pokertables.holdings("AsAhK", game="omaha")
    ranking = pokertables.scan("OmahaRanking").collect()
    wanted = ranking.filter(ranking["Class"].is_in(set(held["Class"])))
    assert [(row["Class"], row["Equity"], row["TopShare"]) for row in rows] == wanted.select(
        "Class", "Equity", "TopShare"
    ).rows()
    assert {(row["Hole"], row["Class"]) for row in rows} <= set(held["Hole", "Class"].rows())
    assert sum(row["Weight"] for row in rows) == held.height
    assert last > 1 and pages[-1] == pages[last - 1]


def test_a_remark_comes_with_every_answer_that_it_is_about(client, capsys):
    for _ in range(2):
        reply = client.get("/api/return?game=jacks-or-better&pay=Straight+Flush=1").json()
        assert "'Straight Flush' never pays" in reply["remarks"][0]
    assert "never pays" not in capsys.readouterr().err
    assert client.get("/api/return?game=jacks-or-better").json()["remarks"] == []


def test_the_grid_is_laid_out_as_the_table():
    table = pokertables.scan("HoleCards").sort("GridRow", "GridColumn").collect()
    assert table["Class"].to_list() == [name for row in GRID for name in row]


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("range?text=AhKhQhJh", "4 hole cards"),
        ("range?text=@pyproject.toml", "is no range"),
        ("omaha-range?text=AhKhQhJhTh", "four-card hands"),
        ("omaha-range?text=AA!AA", "has no hand"),
        ("omaha-hands?range=KK,AAxx", "'AAxx' at character 4"),
        ("omaha-hands?page=-1", "whole number"),
        ("hits?range=QQ&dead=2c", "dead cards"),
        ("frequencies?deck=wild-2&size=7", "deuces wild"),
    ],
)
def test_no_message_advises_the_command_line(client, route, cause):
    with on_command_line():
        said = client.get(f"/api/{route}").json()["error"]
    assert cause in said and not any(word in said for word in ("--", "=", "FILE", "Path"))


def test_ranges_may_be_long(get):
    assert get("range?text=" + "AhKh," * 5000)["holdings"] == 1


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: it is in use" in refusal("serve", "--port", port, "--no-browser")
