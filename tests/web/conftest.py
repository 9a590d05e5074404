"""The page in real Chromium: `make test-browser`."""

from urllib.parse import urljoin

import pytest
from benchmarks.browser import chromium, served

import dealer
import pokertables


@pytest.fixture(scope="session", autouse=True)
def own_secret(tmp_path_factory):
    """Not the user's, wherever the system lets us choose."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def dealt_store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dealt")
    dealer.save(folder / "histories")
    for seed, kind in enumerate([{}, {"site": "GGPoker", "game": "omaha"}], 10):
        all_ins = dealer.history(40, seed, wild=True, **kind)
        (folder / "histories" / f"{seed}.txt").write_text(all_ins, encoding="utf-8")
    pokertables.load(folder / "histories", played=folder / "store")
    return folder / "store"


@pytest.fixture(scope="session")
def site(dealt_store):
    with served("--played", str(dealt_store)) as address, chromium() as browser:
        yield address, browser


@pytest.fixture
def visit(site):
    """Opens a page. None may raise an error, crash the server, or ask another site for anything."""
    address, browser = site
    pages, faults = [], []

    def open_page(state="", at=address, **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: faults.append(error))
        own = urljoin(at, "/")
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.on("response", lambda reply: reply.status == 500 and faults.append(reply.url))
        page.goto(f"{at}#{state}")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []
