"""The page in Firefox and WebKit, through WebDriver: `make test-webdriver`."""

import pytest
from benchmarks.browser import served

import dealer
from webdrivers import Page, driving, firefox, webkit

pytestmark = pytest.mark.webdriver


@pytest.fixture(scope="module", params=[firefox, webkit])
def page(request, tmp_path_factory):
    store = tmp_path_factory.mktemp("played")
    with served("--played", str(store)) as site, driving(request.param) as driver:
        yield Page(driver, site)


def test_cards_are_picked(page):
    page.open("opponent1=Qs+Qd")
    for card in ("Ah", "Kh", "Qh", "7h", "2c"):
        page.find(f"[data-card='{card}']").click()
    page.wait_for("#results", "25.56%")


def test_a_range_is_painted_by_pointer_and_by_key(page):
    from selenium.webdriver import Keys

    page.open("view=flops&board=Qh+7h+2c")
    cells = [page.find(f"[data-class={name}]") for name in ("AKs", "ATs", "KK")]
    page.actions().click_and_hold(cells[0]).move_to_element(cells[1]).release().perform()
    page.wait_for("output", "16 holdings")
    cells[2].click()
    page.wait_for("output", "22 holdings")
    page.actions().send_keys(Keys.LEFT, Keys.UP, Keys.ENTER, Keys.RIGHT, Keys.SPACE).perform()
    page.wait_for("output", "24 holdings")
    assert page.find("textarea").get_property("value") == "KK+, AQs-ATs"


def test_a_file_is_uploaded(page, saved):
    page.open("view=hands")
    page.find("#files").send_keys(str(saved(dealer.history(40), "hands.txt")))
    page.wait_for(".outcome", "Loaded 40 new hands from 1 file.")
    page.wait_for(".graph + .readout", "After hand 40")
    width = "return document.querySelector('polyline').getBoundingClientRect().width"
    assert page.driver.execute_script(width) > 500
