import socket

import pytest
from starlette.testclient import TestClient

import pokertables
from helpers import refusal
from pokertables.web import server
from pokertables.web.app import create_app


@pytest.fixture(scope="module")
def client():
    return TestClient(create_app(), base_url="http://127.0.0.1:8052")


def test_routes_answer_as_the_public_functions(client):
    def get(route):
        return client.get(f"/api/{route}").json()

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
    against = {row["Class"]: row["Equity"] for row in get("starting-hands?class=AKs")["rows"]}
    assert len(against) == 169 and against["QQ"] == pytest.approx(
        pokertables.equity(["AKs", "QQ"])["Equity"][0]
    )


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("odds?cards=Ah+Ah", "Ah is repeated"),
        ("odds?size=six", "hand size"),
        ("equity?player=AhKh", "two to ten"),
        ("draw", "five cards"),
        ("return?game=pyproject.toml", "there is no game"),
        ("return?game=jacks-or-better&pay=Flush=-1", "negative"),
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


def test_it_listens_on_loopback_and_names_a_busy_port():
    with server._listen(0) as listener:
        address, port = listener.getsockname()
        assert (listener.family, address) == (socket.AF_INET, "127.0.0.1")
        assert f"cannot listen on port {port}" in refusal("serve", "--port", port, "--no-browser")
