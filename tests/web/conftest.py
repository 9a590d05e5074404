"""The page in real Chromium: `make test-browser`."""

import pytest
from benchmarks.browser import chromium, served


@pytest.fixture(scope="session")
def site():
    with served() as address, chromium() as browser:
        yield address, browser


@pytest.fixture
def visit(site):
    """Opens a page. None may raise an error, or ask another site for anything."""
    address, browser = site
    pages, faults = [], []

    def open_page(state="", at=address, **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(at) or faults.append(request.url))
        page.goto(f"{at}#{state}")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []
