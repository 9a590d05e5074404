"""A real server, in a process of its own."""

import json
import signal
import sys
import time
import webbrowser
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from benchmarks.browser import running_server

import dealer
from pokertables.web import secret

LONG_COUNT = "equity?player=22%2B,A2%2B&player=22%2B,A2%2B&player=22%2B,A2%2B,K2%2B&board=Qh7h2c"


def from_the_page(address):
    return {"Authorization": f"Bearer {address.partition('?secret=')[2]}"}


@contextmanager
def asking(address, route):
    with closing(HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request("GET", f"/api/{route}")
        yield connection


def answer(address, route):
    with asking(address, route) as connection:
        return json.load(connection.getresponse())


def reply_to_headers_alone(address, upload_size):
    headers = from_the_page(address) | {"Content-Length": upload_size}
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        connection.request("POST", "/api/played/upload", headers=headers)
        return connection.getresponse().read().decode()


def wait_for(address, is_wanted):
    """The tasks under way that have a length, once they are as wanted."""
    for _ in range(2400):
        if is_wanted(
            tasks := [job for job in answer(address, "progress")["value"] if job["share"]]
        ):
            return tasks
        time.sleep(0.05)
    pytest.fail(f"the tasks stayed as {tasks}")


def counts(tasks):
    return [task for task in tasks if not task["kept"]]


def stop(server):
    server.send_signal(signal.SIGINT)
    said = server.communicate(timeout=60)[1]
    assert server.returncode == 130 and "Traceback" not in said and "ERROR" not in said


def test_a_long_count_holds_nothing_up_and_stops_when_nobody_waits():
    with running_server() as (server, address):
        assert urlsplit(address).hostname == "127.0.0.1"
        with asking(address, LONG_COUNT):
            wait_for(address, counts)
            assert answer(address, "odds?cards=AhKh&size=5")["value"]["deals"] == 19_600
            seen = counts(wait_for(address, counts))
        wait_for(address, lambda tasks: seen.extend(counts(tasks)) or not counts(tasks))
        assert max(task["share"] for task in seen) < 0.8
        assert "100,000 bytes" in answer(address, "range?text=" + "AA," * 100_000)["error"]
        assert "limited to 1,073,741,824 bytes" in reply_to_headers_alone(address, 2**30 + 1)
        with asking(address, LONG_COUNT):
            wait_for(address, counts)
            if sys.platform != "win32":
                stop(server)


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot send Ctrl-C to one process")
def test_stopping_during_a_build_and_an_upload_is_quiet_and_leaves_no_files(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    history = dealer.history(3).encode()
    body = json.dumps([["a.txt", len(history)]]).encode() + b"\n" + history
    folders = "--dir", str(tmp_path / "tables"), "--played", str(tmp_path / "store")
    with running_server(*folders) as (server, at), asking(at, "starting-hands"):
        assert wait_for(at, bool)[0]["kept"]
        with closing(HTTPConnection(urlsplit(at).netloc)) as connection:
            connection.request("POST", "/api/played/upload", body, from_the_page(at))
            wait_for(at, lambda _: any(scratch.glob("*/0")))
            stop(server)
    assert not any(scratch.glob("*/0"))


@pytest.fixture
def state(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("the folder of the secret is the user's own here")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    return tmp_path / "pokertables" / "page"


def test_the_secret_is_kept_for_its_owner_and_made_again_if_damaged(state):
    first = secret.kept_secret()
    assert secret.kept_secret() == first
    assert [path.stat().st_mode & 0o777 for path in (state, state / "secret")] == [0o700, 0o600]
    (state / "secret").write_bytes(b"")
    assert len(second := secret.kept_secret()) == 48 and first != second == secret.kept_secret()


def test_a_secret_that_cannot_be_saved_serves_for_one_run(state):
    state.parent.touch()
    assert len({secret.kept_secret(), secret.kept_secret()}) == 2


def test_the_browsers_arguments_do_not_show_the_secret(state, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", (opened := []).append)
    secret.open_unseen("http://127.0.0.1:8052/?secret=sesame")
    page = state / "open.html"
    assert opened == [page.as_uri()] and page.stat().st_mode & 0o777 == 0o600
