"""The routes behind My hands: their figures, their uploads and who may ask them."""

import io
import json
import tempfile
import zipfile
from datetime import datetime

import numpy as np
import polars as pl
import pytest
from starlette.testclient import TestClient

import dealer
import pokertables
from helpers import SAMPLES
from pokertables.web import my_hands
from pokertables.web.app import create_app

SITE = "http://127.0.0.1:8052"
FROM_THE_PAGE = {"authorization": "Bearer sesame", "sec-fetch-site": "same-origin"}
UPLOAD = "/api/played/upload"


def packed(*files):
    listing = json.dumps([[name, len(content)] for name, content in files])
    return b"".join([listing.encode(), b"\n", *(content for _, content in files)])


def page_of(store):
    return TestClient(create_app("sesame", played=store), base_url=SITE, headers=FROM_THE_PAGE)


@pytest.fixture(scope="module")
def page(dealt_store):
    return page_of(dealt_store)


def answer(page, route, **query):
    reply = page.get(f"/api/played/{route}", params=query)
    assert reply.status_code == 200, reply.text
    return reply.json()["value"]


FILTERS = {"site": "GGPoker", "game": "holdem", "currency": "USD", "stake": "NL 0.50/1.00"}
FILTERS |= {"position": "BB", "since": "2026-01", "until": "2026-01-06", "player": " hero"}


def test_every_route_takes_every_filter(page, dealt_store):
    seats = pokertables.scan("PlayedSeats", played=dealt_store).collect()
    own = seats.filter(Player="Hero", Game="holdem", Position="BB")
    [total], graphs = answer(page, "results", **FILTERS), answer(page, "graphs", **FILTERS)
    assert (total["Hands"], total["Net"]) == (own.height, float(own["Net"].sum()))
    for line in ("Hands", "Net", "ExpectedNet", "ShowdownNet", "NonShowdownNet"):
        assert graphs["money"][-1][line] == pytest.approx(total[line])
    assert graphs["bb"][-1]["Net"] == pytest.approx(own["NetBigBlinds"].sum())
    assert answer(page, "stats", **FILTERS)[0]["Chances"] == own["Vpip"].count()
    assert len(answer(page, "hands", count=999, **FILTERS)) == own.height
    assert max(row["Trials"] for row in answer(page, "luck", **FILTERS)["rows"]) == own.height
    for name in FILTERS:
        assert (
            answer(page, "results", **FILTERS | {name: "2030" if name == "since" else "2020"}) == []
        )


def test_the_hands_behind_a_figure_are_those_that_it_counts(page):
    def behind(**query):
        return len(answer(page, "hands", game="holdem", currency="USD", count=999, **query))

    for by in ("session", "class"):
        row = answer(page, "results", game="holdem", currency="USD", by=by)[0]
        assert behind(**{by: row[by.title()]}) == row["Hands"]
    stats = answer(page, "stats", game="holdem", currency="USD")
    for name, street, statistic in [("Steal", "Preflop", "Steal"), ("FlopCBet", "Flop", "CBet")]:
        [row] = (row for row in stats if (row["Street"], row["Statistic"]) == (street, statistic))
        assert behind(statistic=name) == row["Chances"]
        assert behind(statistic=name, taken="yes") == row["Taken"]
    assert behind(**{"class": "x' or true or ''='"}) == 0
    for query in ("count=5&statistic=true or Steal", "count=many"):
        assert page.get(f"/api/played/hands?{query}").status_code == 400


def test_no_made_up_name_is_offered(tmp_path):
    pokertables.load(SAMPLES / "histories/gg.txt", played=tmp_path)
    assert [row["Player"] for row in answer(page_of(tmp_path), "overview")["players"]] == ["Hero"]


def test_luck_is_judged_by_the_chance_of_any_row_so_far_out(page, dealt_store):
    rows = answer(page, "luck")["rows"]
    assert rows == list(map(pytest.approx, pokertables.luck(played=dealt_store).to_dicts()))
    twenty = pl.DataFrame({"Z": [None, -1.959964, *[0.5] * 19]})
    assert pokertables.luck_verdict(twenty)["chance"] == pytest.approx(1 - 0.95**20)


def test_a_long_graph_keeps_real_points_its_ends_and_its_extremes():
    lines = np.random.default_rng(1).integers(-999, 1000, (4, 20_011)).cumsum(axis=1)
    names = ["Net", "ExpectedNet", "ShowdownNet", "NonShowdownNet"]
    running = pl.DataFrame(dict(zip(names, lines, strict=True))).with_row_index("Hands", 1)
    points = my_hands.thinned(running.with_columns(PlayedAt=datetime(2026, 1, 1)))
    assert len(points) <= 2402 and {1, 20_011} <= {*points["Hands"]}
    for name, line in zip(names, lines, strict=True):
        assert list(points[name]) == list(line[points["Hands"] - 1])
        assert (points[name].min(), points[name].max()) == (line.min(), line.max())


def test_the_figures_follow_each_upload_and_an_unload(tmp_path):
    page = page_of(tmp_path)
    for count in (3, 7):
        page.post(UPLOAD, content=packed((f"{count}.txt", dealer.history(count).encode())))
        assert answer(page, "graphs")["money"][-1]["Hands"] == count
        assert max(row["Trials"] for row in answer(page, "luck")["rows"]) == count
    assert page.get("/api/played/unload?file=7.txt").status_code in (404, 405)
    assert page.post("/api/played/unload?file=").status_code == 400
    assert page.post("/api/played/unload?file=7.txt").json()["value"]["Unloaded"] == 4
    assert [(row["File"], row["Hands"]) for row in answer(page, "files")] == [("3.txt", 3)]


def test_an_upload_keeps_its_names_in_the_tables_and_off_the_disk(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    on_disk, load = [], pokertables.load
    monkeypatch.setattr(
        pokertables, "load", lambda paths, **more: on_disk.extend(paths) or load(paths, **more)
    )
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("gg.txt", dealer.history(3, 1, site="GGPoker"))
    body = packed(
        ("../up.txt", dealer.history(5).encode()),
        ("../up.txt", dealer.history(2, 2).encode()),
        ("empty.txt", b""),
        ("all.ZIP", zipped.getvalue()),
        ("other.txt", b"Some other site\nBo posts the big blind"),
    )
    page = page_of(store := tmp_path / "store")
    reply = page.post(UPLOAD, content=body).json()
    assert reply["value"]["Loaded"] == 10 and "other.txt was not" in " ".join(reply["remarks"])
    files = pokertables.scan("PlayedHands", played=store).collect()["File"]
    assert {*files} == {"../up.txt", "all.ZIP/gg.txt"}
    assert [path.name for path in on_disk] == [*"01234"] and not any(scratch.iterdir())


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "ended before"),
        (packed(("a.txt", b"12345"))[:-1], "ended before"),
        (b"PokerStars Hand #1\n", "names and sizes"),
        (b'[["a.txt", -1]]\n', "names and sizes"),
        (packed(*[("a.txt", b"")] * 20_001), "limited to 20,000 files"),
        (packed(("notes.txt", b"no hands")), "found no hand"),
    ],
    ids=range(6),
)
def test_a_bad_upload_names_its_cause_and_stores_nothing(tmp_path, body, cause):
    reply = page_of(tmp_path).post(UPLOAD, content=body)
    assert reply.status_code == 400 and cause in reply.json()["error"]
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    "headers",
    [
        {},  # A link or a tag, in a browser that says nothing of where it is.
        {"content-type": "text/plain", "origin": SITE, "sec-fetch-site": "same-origin"},  # A form.
        *(FROM_THE_PAGE | {"authorization": guess} for guess in ("", "Bearer ", "Bearer sesam")),
        {"authorization": "Bearer sésame".encode()},
        {"cookie": "secret=sesame"},
        FROM_THE_PAGE | {"sec-fetch-site": "cross-site"},
        FROM_THE_PAGE | {"sec-fetch-site": "same-site"},
        FROM_THE_PAGE | {"origin": "http://127.0.0.1:8053"},
        FROM_THE_PAGE | {"origin": "null"},
        FROM_THE_PAGE | {"host": "elsewhere.example:8052"},
    ],
)
def test_only_the_page_may_upload_or_read(tmp_path, headers):
    client = TestClient(create_app("sesame", played=tmp_path), base_url=SITE, headers=headers)
    replies = [
        client.post(UPLOAD, content=packed(("a.txt", dealer.history(1).encode()))),
        client.post("/api/played/unload?file=a.txt"),
        client.options(UPLOAD, headers={"access-control-request-method": "POST"}),
        *(client.get(f"/api/played/{route}") for route in my_hands.ALL),
    ]
    assert {reply.status_code for reply in replies} == {400 if "host" in headers else 403}
    assert not any("access-control-allow-origin" in reply.headers for reply in replies)
    assert not any(tmp_path.iterdir())


def test_private_answers_are_not_cached_and_an_upload_states_its_length(page):
    assert page.get("/api/played/overview").headers["cache-control"] == "no-store"
    assert page.post(UPLOAD, content=iter([b"[]\n"])).status_code == 411
