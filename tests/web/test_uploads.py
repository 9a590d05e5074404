"""Uploads that go wrong, in Chromium and in Firefox."""

import re
import shutil
import socket
import threading
import time
from contextlib import contextmanager

import pytest
import uvicorn

import dealer
import pokertables
from pokertables.web.app import create_app
from webdrivers import driving, firefox

HOLD_READING = """() => {
    const read = Blob.prototype.arrayBuffer;
    const released = new Promise((done) => (window.release = done));
    Blob.prototype.arrayBuffer = function () {
        document.querySelector("h1").textContent = "Reading";
        return released.then(() => read.call(this));
    };
}"""
CUT_OFF_UPLOADS = """() => {
    const send = fetch;
    window.fetch = (to, how) => (how.method === "POST" ? new Promise(() => {}) : send(to, how));
}"""


class Page:
    def text(self, selector):
        return self.run(f"() => document.querySelector({selector!r})?.innerText ?? ''")

    def wait_for(self, selector, text):
        deadline = time.monotonic() + 240
        while text not in (shown := self.text(selector)):
            assert time.monotonic() < deadline, shown
            time.sleep(0.05)
        return shown

    def results(self):
        """Those of Luck, of Hands, and of Results."""
        shown = []
        for part, text in {"Luck": "Trials", "Hands": "Played", "Results": "By position"}.items():
            self.wait_for("main[aria-busy=false] #results", part)
            self.click(f"#results [data-key={part}]")
            shown.append(self.wait_for("main[aria-busy=false] #results", text))
        return "".join(shown)

    def click(self, selector):
        self.run(f"() => document.querySelector({selector!r}).click()")


class Chromium(Page):
    def __init__(self, page):
        self.open, self.run, self.reload = page.goto, page.evaluate, page.reload
        self.choose, self.mouse = page.set_input_files, page.context.new_cdp_session(page)

    def give(self, path):
        """A real drop."""
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            event = {"type": kind, "x": 200, "y": 200, "data": data}
            self.mouse.send("Input.dispatchDragEvent", event)


class Firefox(Page):
    def __init__(self, driver):
        self.driver, self.open, self.reload = driver, driver.get, driver.refresh

    def run(self, function):
        return self.driver.execute_script(f"return ({function})()")

    def give(self, path):
        """WebDriver can neither drop nor choose a folder, so its files are chosen."""
        files = path.iterdir() if path.is_dir() else [path]
        self.driver.find_element("css selector", "#files").send_keys("\n".join(map(str, files)))


IN_CHROMIUM = pytest.param(Chromium, marks=pytest.mark.browser)
IN_FIREFOX = pytest.param(Firefox, marks=pytest.mark.webdriver)


@pytest.fixture(scope="module", params=[IN_CHROMIUM, IN_FIREFOX])
def browser(request):
    if request.param is Firefox:
        with driving(firefox) as driver:
            yield Firefox(driver)
    else:
        with request.getfixturevalue("site")[1].new_page() as page:
            yield Chromium(page)


@contextmanager
def serving(store, port=0):
    """In this process, so that a test can hold up a load."""
    server = uvicorn.Server(uvicorn.Config(create_app("sesame", played=store), log_level="error"))
    with socket.create_server(("127.0.0.1", port)) as listener:
        (thread := threading.Thread(target=server.run, args=[[listener]])).start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join()


def opened(browser, port):
    browser.open("about:blank")  # Or Firefox would not wait for a page with the same #.
    browser.open(f"http://127.0.0.1:{port}/?secret=sesame#view=hands")
    browser.wait_for("main[aria-busy=false]", "Drop history files")
    return browser


@pytest.fixture
def page(browser, tmp_path):
    with serving(tmp_path / "store") as port:
        yield opened(browser, port)


@pytest.fixture
def may_load(page, monkeypatch):
    """No load begins until this is set."""
    event, load = threading.Event(), pokertables.load
    monkeypatch.setattr(pokertables, "load", lambda *a, **k: event.wait() and load(*a, **k))
    yield event
    event.set()


def test_after_the_store_is_deleted_every_panel_shows_the_new_hands(page, saved, tmp_path):
    page.give(saved(dealer.history(30, wild=True), "old.txt"))
    page.wait_for(".outcome", "Loaded 30 new hands")
    assert "After hand 30" in page.results()
    shutil.rmtree(tmp_path / "store")
    page.give(saved(dealer.history(20, 1, wild=True), "new.txt"))
    page.wait_for(".outcome", "Loaded 20 new hands")
    shown = page.results()
    with serving(shutil.copytree(tmp_path / "store", tmp_path / "copy")) as port:
        assert "After hand 20" in shown and shown == opened(page, port).results()


@pytest.fixture
def grown(page, tmp_path):
    """Gives a folder to the page in some way, and adds to one file before the page can read it."""

    def grown(give):
        (folder := tmp_path / "histories").mkdir()
        (folder / "done.txt").write_text(dealer.history(10), "utf-8")
        (folder / "live.txt").write_text(dealer.history(3, 1), "utf-8")
        page.run(HOLD_READING)
        give(folder)
        page.wait_for("h1", "Reading")
        with (folder / "live.txt").open("a", encoding="utf-8") as file:
            file.write("\n\n" + dealer.history(2, 2))
        page.run("() => release()")
        return page.wait_for(".outcome", "Loaded")

    return grown


def test_a_file_that_grows_is_loaded_with_the_rest(page, grown):
    """Chromium opens it anew, and Firefox may read it as it was when it was chosen."""
    said = grown(page.give)
    assert re.search("Loaded 1[35] new hands from 2 files", said) and "Set aside" not in said


@pytest.mark.parametrize("browser", [IN_CHROMIUM], indirect=True)
def test_a_grown_file_that_cannot_be_opened_anew_is_named(page, grown):
    said = grown(lambda folder: page.choose("#folder", folder))
    assert "Loaded 10 new hands" in said and "Left out histories/live.txt" in said


def test_every_upload_keeps_its_report(page, saved, may_load):
    page.give(saved(b"PK\3\4 and no more", "damaged.zip"))
    page.wait_for(".outcome", "damaged.zip")
    page.give(saved(dealer.history(5) + "\n\n" + dealer.history(2), "more.txt"))
    page.wait_for(".outcome", "more.txt")
    may_load.set()
    page.wait_for(".outcome", "damaged.zip cannot be opened")
    said = page.wait_for(".outcome", "Loaded 5 new hands")
    assert "damaged.zip cannot" in said and "Skipped 2 repeats" in said and "before" not in said
    page.click(".outcome button")
    assert page.text(".outcome") == ""


def test_a_reload_keeps_the_progress_and_the_report(page, saved, may_load):
    page.give(saved(dealer.history(5), "hands.txt"))
    page.wait_for("#progress:not([hidden])", "Loading your hands")
    page.reload()
    page.wait_for("#progress:not([hidden])", "Loading your hands")
    may_load.set()
    page.wait_for(".outcome", "Loaded 5 new hands")
    assert "After hand 5" in page.results()


def test_an_upload_that_a_reload_cut_off_is_named(page, saved):
    page.run(CUT_OFF_UPLOADS)
    page.give(saved(dealer.history(5), "hands.txt"))
    page.wait_for(".outcome", "Loading")
    page.reload()
    assert "hands.txt" in page.wait_for(".outcome", "cut off")


def test_try_again_sends_a_failed_upload(browser, saved, tmp_path):
    with serving(tmp_path / "store") as port:
        page = opened(browser, port)
    page.give(saved(dealer.history(5), "hands.txt"))
    page.wait_for("main[aria-busy=false] .outcome", "does not answer")
    with serving(tmp_path / "store", port):
        page.click("#error button")
        page.wait_for(".outcome", "Loaded 5 new hands")
        assert "After hand 5" in page.results() and not page.text("#error:not([hidden])")
