"""The page in Firefox and WebKit, through WebDriver: `make test-webdriver`."""

import os
import socket
from pathlib import Path

import pytest
from benchmarks.browser import served

import dealer

pytestmark = pytest.mark.webdriver


def firefox(dead_end):
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.proxy = webdriver.Proxy({"httpProxy": dead_end, "sslProxy": dead_end})
    for name in ("proxy.failover_direct", "proxy.allow_bypass", "connectivity-service.enabled"):
        options.set_preference(f"network.{name}", False)
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(os.environ.get("GECKODRIVER", "geckodriver"))
    return webdriver.Firefox(options, service)


def webkit(dead_end):
    from selenium import webdriver

    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    for argument in ("--automation", f"--proxy=http://{dead_end}", "--ignore-host=127.0.0.1"):
        options.add_argument(argument)
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver"))


class Page:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, state):
        self.driver.get("about:blank")
        self.driver.get(f"{self.site}#{state}")
        self.find("main[aria-busy=false]")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def wait_for(self, selector, text):
        from selenium.webdriver.support.wait import WebDriverWait

        shown = "return document.querySelector(arguments[0])?.innerText ?? ''"
        WebDriverWait(self.driver, 240, 0.1).until(
            lambda driver: text in driver.execute_script(shown, selector), f"no {text!r}"
        )

    def actions(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver, duration=50)


@pytest.fixture(scope="module", params=[firefox, webkit])
def page(request, tmp_path_factory):
    """A browser's own errands go to a proxy on a port of ours, where nothing answers."""
    store = tmp_path_factory.mktemp("played")
    with socket.socket() as deaf, served("--played", str(store)) as site:
        deaf.bind(("127.0.0.1", 0))
        with request.param(f"127.0.0.1:{deaf.getsockname()[1]}") as driver:
            driver.implicitly_wait(240)
            driver.set_window_size(1280, 1000)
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
