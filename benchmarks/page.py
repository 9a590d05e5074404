"""From a click to the painted answer, measured inside Chromium."""

import statistics
from collections.abc import Iterator
from pathlib import Path

from benchmarks.browser import chromium, served
from benchmarks.timing import Figure

_CLICK = """async (selector) => {
    const main = document.querySelector("main"), started = performance.now();
    const answered = new Promise((done) => new MutationObserver(
        () => main.ariaBusy === "false" && done()).observe(main, { attributes: true }));
    document.querySelector(selector).click();
    await answered;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return (performance.now() - started) / 1000;
}"""


def _cards(text: str) -> list[str]:
    return [f"[data-card='{card}']" for card in text.split()]


_VIEWS = {
    "odds and equity": ("me=Ah+Kh&opponent1=Qs+Qd", _cards("Qh 7h 2c 9s 3d Jc Tc 5s 5d 8h 8d")),
    "starting hands": ("view=starting&class=22", [f"[data-key='A{low}s']" for low in "23456789T"]),
    "five-card draw": ("view=draw&cards=Ah+Kh+Qh+9s+2c", _cards("3c 4d 5h 6s 7c 8d 9h Ts Jc")),
    "video poker": (
        "view=draw&game=jacks-or-better&cards=Ah+Kh+Qh+9s+2c",
        _cards("3c 4d 5h 6s 7c 8d 9h Ts Jc"),
    ),
    "frequencies": ("view=frequencies", ["[data-key='Short deck']"] * 9),
}


def figures(_scratch: Path) -> Iterator[Figure]:
    with served() as address, chromium() as browser:
        for view, (state, clicks) in _VIEWS.items():
            page = browser.new_page()
            page.goto(f"{address}#{state}")
            page.wait_for_selector("main[aria-busy=false]", timeout=120_000)
            seconds = statistics.median(page.evaluate(_CLICK, click) for click in clicks)
            yield Figure(f"the page, click to picture: {view}", seconds, target="100 ms")
            page.close()
