"""From a click to the painted answer, measured inside Chromium."""

import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from benchmarks.browser import chromium, served
from benchmarks.load import store_of
from benchmarks.timing import Figure

_CLICK = """async ([selector, value]) => {
    const main = document.querySelector("main"), started = performance.now();
    const answered = new Promise((done) => new MutationObserver(
        () => main.ariaBusy === "false" && done()).observe(main, { attributes: true }));
    const control = document.querySelector(selector);
    if (value === undefined) control.click();
    else Object.assign(control, { value }).dispatchEvent(new Event("change"));
    await answered;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const error = document.querySelector("#error");
    if (!error.hidden) throw new Error(error.textContent);
    return (performance.now() - started) / 1000;
}"""
_IS_IDLE = """async () => (await (await fetch("api/progress")).json()).value.length === 0"""


def _cards(text: str) -> list[str]:
    return [f"[data-card='{card}']" for card in text.split()]


def _redealt(seat: str, text: str) -> list[str]:
    """For each card, a click that puts back the seat's first, and one that picks it."""
    return [f"[data-key={seat}] .card, {card}" for card in _cards(text)]


_PAINTED = [f"[data-class='K{low}s']" for low in "23456789T"]
_OTHERS = "3c 4d 5h 6s 7c 8d 9h Ts Jc"
_RANGES = "me-range=QQ%2B,AK&opponent1-range=22%2B,AT%2B&to=opponent1"
_OMAHA = "me=As+Ah+Ks+2h&opponent1=Jd+Td+9c+8c"
_FLOP = "board=Qh+7h+2c"
_FILTERS = [
    ("one position of a million hands", "Position", ["BTN", "SB", "BB"]),
    ("a stake that keeps the whole million", "Stake", ["NL 0.50/1.00", "", "NL 0.50/1.00"]),
]

# An address, and steps of one or two clicks. A step's last click asks a new question, and is timed.
_VIEWS = {
    "known hands, before the flop": ("me=Ah+Kh&opponent1=Qs+Qd", _redealt("opponent1", _OTHERS)),
    "known hands on a flop, with the next card": (
        f"me=Ah+Kh&opponent1=Qs+Qd&{_FLOP}",
        _redealt("board", _OTHERS),
    ),
    "Omaha, before the flop": (f"game=omaha&{_OMAHA}", _redealt("opponent1", _OTHERS)),
    "Omaha hi-lo, before the flop": (f"game=omaha-hi-lo&{_OMAHA}", _redealt("opponent1", _OTHERS)),
    "Omaha hi-lo on a flop, with the next card": (
        f"game=omaha-hi-lo&{_OMAHA}&{_FLOP}",
        _redealt("board", _OTHERS),
    ),
    "two Omaha ranges on a flop, with the next card": (
        f"game=omaha&me-range=AA$ds&opponent1-range=KQJT-T987&{_FLOP}",
        _redealt("board", _OTHERS),
    ),
    "two ranges, before the flop": (_RANGES, _PAINTED),
    "two ranges on a flop, with the next card": (f"{_RANGES}&{_FLOP}", _PAINTED),
    "two wide ranges, before the flop": (
        "me-range=30%25&opponent1-range=30%25&to=opponent1",
        _PAINTED,
    ),
    "a range over all flops": ("view=flops&range=15%25", _PAINTED),
    "a range on a flop, against another": (
        f"view=flops&range=15%25&against=30%25&{_FLOP}",
        _PAINTED,
    ),
    "two ranges on every flop": ("view=flops&range=15%25&against=30%25", _PAINTED),
    "starting hands": (
        "view=starting&class=22",
        [f".toolbar > button, [data-key='A{low}s']" for low in "23456789T"],
    ),
    "Omaha's starting hands, the next page": (
        "view=starting&game=omaha",
        ["[aria-label='Next page']"] * 9,
    ),
    "five-card draw": ("view=draw&cards=Ah+Kh+Qh+9s+2c", _cards(_OTHERS)),
    "video poker": ("view=draw&game=jacks-or-better&cards=Ah+Kh+Qh+9s+2c", _cards(_OTHERS)),
    "frequencies": ("view=frequencies", ["[data-key='Short deck'], [data-key='Short deck']"] * 9),
}


def _wait_for_warm_loops(page: Any) -> None:
    page.wait_for_timeout(2000)
    while not page.evaluate(_IS_IDLE):
        page.wait_for_timeout(200)


def _last_click(page: Any, step: str) -> float:
    return [page.evaluate(_CLICK, [selector]) for selector in step.split(", ")][-1]


def _my_hands(page: Any) -> Iterator[Figure]:
    seconds = _last_click(page, "nav a:first-child, nav a[href*='view=hands']")
    yield Figure("the page, click to picture: My hands, a million of them", seconds)
    for part in ("Results", "Sessions", "Statistics", "Hands"):
        _last_click(page, f"#results [data-key={part}]")
        for what, label, values in _FILTERS:
            menu = f"select[aria-label={label}]"
            seconds = statistics.median(page.evaluate(_CLICK, [menu, value]) for value in values)
            page.evaluate(_CLICK, [menu, ""])
            yield Figure(f"the page, filter to picture: {part}, {what}", seconds)
    yield Figure("the page, click to picture: a replay among them", _last_click(page, ".choice"))


def figures(scratch: Path) -> Iterator[Figure]:
    with served("--played", str(store_of(1_000_000, scratch))) as address, chromium() as browser:
        page = browser.new_page()
        page.goto(address)
        _wait_for_warm_loops(page)
        for view, (state, steps) in _VIEWS.items():
            page.goto(urljoin(address, f"/#{state}"))
            page.wait_for_selector("main[aria-busy=false]", timeout=300_000)
            seconds = statistics.median(_last_click(page, step) for step in steps)
            yield Figure(f"the page, click to picture: {view}", seconds)
        yield from _my_hands(page)
