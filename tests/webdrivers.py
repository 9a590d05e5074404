"""Firefox and WebKit, through WebDriver."""

import os
import socket
from contextlib import contextmanager
from pathlib import Path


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


@contextmanager
def driving(browser):
    """A browser's own errands go to a proxy on a port of ours, where nothing answers."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with browser(f"127.0.0.1:{deaf.getsockname()[1]}") as driver:
            driver.implicitly_wait(240)
            driver.set_window_size(1280, 1000)
            yield driver
