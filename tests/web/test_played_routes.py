"""The routes behind My hands: their figures, their uploads and who may ask them."""

import io
import json
import tempfile
import zipfile
from datetime import datetime
from decimal import Decimal
from itertools import accumulate

import numpy as np
import polars as pl
import pytest
from starlette.testclient import TestClient

import dealer
import pokertables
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


def test_the_figures_are_those_of_the_tables(page, dealt_store):
    heroes = pokertables.scan("PlayerStats", played=dealt_store).filter("IsHero").collect()
    choices = page.get("/api/played/results").json()["value"]["choices"]
    assert len(choices) == len(heroes) == 4
    for choice in choices:
        found = page.get("/api/played/results", params={"row": choice["key"]}).json()["value"]
        own = {name: choice[name] for name in ("Player", "Site", "Game", "Currency")}
        stats = heroes.filter(**own).cast({"Net": float}).row(0, named=True)
        assert {name: found["stats"][name] for name in stats} == stats

        money, blinds = found["graphs"]["money"][-1], found["graphs"]["bb"][-1]
        assert (money["Hand"], money["Net"]) == (stats["Hands"], stats["Net"])
        assert money["ExpectedNet"] == pytest.approx(stats["ExpectedNet"])
        assert 100 * blinds["Net"] / stats["Hands"] == pytest.approx(stats["BigBlindsPer100"])
        for rows in filter(None, [found["positions"], found["classes"]]):
            assert sum(row["Hands"] for row in rows) == stats["Hands"]
            assert sum(row["Net"] for row in rows) == pytest.approx(stats["Net"])


def test_an_all_in_opens_as_the_deal_that_gave_its_equity(page):
    games = set()
    for choice in page.get("/api/played/results").json()["value"]["choices"]:
        found = page.get("/api/played/results", params={"row": choice["key"]}).json()["value"]
        pots = [row["Pot"] for row in found["allIns"]]
        assert pots == sorted(pots, reverse=True)
        for row in found["allIns"][:3]:
            counted = pokertables.equity(row["holes"], row["board"], game=row["game"])
            assert counted["Equity"][0] == pytest.approx(row["AllInEquity"])
            games.add(row["game"])
    assert games == {"holdem", "omaha"}


def test_luck_is_judged_by_the_chance_of_any_row_so_far_out(page, dealt_store):
    rows = page.get("/api/played/luck").json()["value"]["rows"]
    assert rows == list(map(pytest.approx, pokertables.luck(played=dealt_store).to_dicts()))
    twenty = pl.DataFrame({"Z": [None, -1.959964, *[0.5] * 19]})
    assert my_hands.judged(twenty)["chance"] == pytest.approx(1 - 0.95**20)


def test_a_long_graph_keeps_real_points_its_ends_and_its_extremes():
    cents = np.random.default_rng(1).integers(-999, 1000, 20_011).tolist()
    nets = [Decimal(each).scaleb(-2) for each in cents]
    other = pl.col("Net").cast(float).reverse()
    hands = pl.DataFrame({"Net": nets}).with_columns(
        PlayedAt=datetime(2026, 1, 1), ExpectedNet=other, BigBlinds=other, ExpectedBigBlinds=other
    )
    points = {point["Hand"]: point["Net"] for point in my_hands.graphs(hands)["money"]}
    running = dict(enumerate(map(float, accumulate(nets)), 1))
    assert len(points) <= 1202 and points.items() <= running.items()
    assert {1, len(nets), min(running, key=running.get), max(running, key=running.get)} <= {*points}


def test_the_figures_follow_each_upload(tmp_path):
    page = page_of(tmp_path)
    for count in (3, 7):
        page.post(UPLOAD, content=packed(("a.txt", dealer.history(count).encode())))
        results, luck = (page.get(f"/api/played/{route}").json() for route in ("results", "luck"))
        assert results["value"]["graphs"]["money"][-1]["Hand"] == count
        assert max(row["Trials"] for row in luck["value"]["rows"]) == count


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
    assert reply["value"]["Loaded"] == 10 and reply["remarks"][0].startswith("other.txt was not")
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
        client.options(UPLOAD, headers={"access-control-request-method": "POST"}),
        *(client.get(f"/api/played/{route}") for route in my_hands.ALL),
    ]
    assert {reply.status_code for reply in replies} == {400 if "host" in headers else 403}
    assert not any("access-control-allow-origin" in reply.headers for reply in replies)
    assert not any(tmp_path.iterdir())


def test_private_answers_are_not_cached_and_an_upload_states_its_length(page):
    assert page.get("/api/played/overview").headers["cache-control"] == "no-store"
    assert page.post(UPLOAD, content=iter([b"[]\n"])).status_code == 411
