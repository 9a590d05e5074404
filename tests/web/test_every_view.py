"""What holds for the whole page: addresses, waits, failures, rounding and small screens."""

from itertools import pairwise

import pytest
from benchmarks.browser import served

from browsing import PHONE, address, hold_back, pick, press, settled
from helpers import expected

pytestmark = pytest.mark.browser

VIEWS = [
    "me=Ah+Kh&board=Qh+7h+2c+9s&opponent1=Qs+Qd",
    "me=Ah+Kh&board=Qh+7h+2c&opponent1-range=22%2B,A2s%2B,K9s%2B,QTs%2B,ATo%2B&to=opponent1",
    "game=omaha-hi-lo&me=Ah+2c+Kd+Ks&opponent1=As+2d+9c+9d&board=3h+7d+8s+Kc+Qh",
    "game=omaha-hi-lo&hole=6&me=Ah+2c+Kd+Ks+5c+5d&opponent1=As+2d+9c+9d+Tc+Td&board=3h+7d+8s",
    "game=omaha&hole=6&me=Ah+2c+Kd+Ks+5c+5d&opponent1=As+2d+9c+9d+Tc+Td&board=3h+7d+8s",
    "game=omaha-hi-lo&me-range=AA$ds&opponent1-range=KQJT-T987&board=3h+7d+8s+2c",
    "view=flops&range=22%2B,AT%2B&against=QQ%2B&board=Qh+7h+2c",
    "view=flops&range=22%2B,AT%2B&against=QQ%2B",
    "view=hands",
    *(f"view=hands&part={part}" for part in ("sessions", "statistics", "luck", "files")),
    "view=hands&part=hands&order=all-ins&game=omaha",
    "view=hands&hand=200100000003",
    "view=starting&class=AKs",
    "view=starting&game=omaha",
    "view=draw&cards=Ah+Kh+Qh+9s+2c",
    "view=draw&game=double-double-bonus&cards=Ah+Kh+Qh+9s+2c",
    "view=frequencies&deck=standard&deck=wild-2",
]
WIDTHS = [320, 390, 561, 768, 901, 1200]
"""The narrowest of each layout, a phone and a tablet."""
ROUNDED = """async ([name, shares]) => {
    const numbers = await import("./numbers.js");
    return shares.map((share) => numbers[name](share));
}"""
MOST_OVERFLOW = """Math.max(...[...document.querySelectorAll(".panel")]
    .map((panel) => panel.scrollWidth - panel.clientWidth))"""
WATCH_THE_BAR = """() => {
    const line = document.querySelector("#progress");
    window.seen = [];
    setInterval(() => {
        const bar = line.querySelector("[data-key=measured]");
        if (bar && !line.hidden) seen.push([bar.value, line.textContent]);
    }, 50);
}"""
IS_UNCOVERED = """() => {
    const focused = document.activeElement;
    const { left, right, top, bottom } = focused.getBoundingClientRect();
    const at = (y) => document.elementFromPoint((left + right) / 2, y);
    return focused !== document.body && [top + 2, bottom - 2].every((y) => focused.contains(at(y)));
}"""
CUT_SHORT = """[...document.querySelectorAll("select option")].filter((option) => {
    const menu = option.closest("select"), pen = new OffscreenCanvas(1, 1).getContext("2d");
    const { paddingLeft, paddingRight } = getComputedStyle(menu);
    pen.font = `${getComputedStyle(menu).fontSize} ${getComputedStyle(menu).fontFamily}`;
    const room = menu.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    const height = (chosen) => ((chosen.selected = true), menu.clientHeight);
    const isWrapped = height(option) > 1.3 * Math.min(...[...menu.options].map(height));
    return pen.measureText(option.text).width > room && !isWrapped;
}).map((option) => option.text)"""
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll(".grid button")]
    .map((cell) => parseFloat(getComputedStyle(cell).fontSize)))"""


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ("me=Ah+Kx", "'Kx' is not a card"),
        ("game=razz", "no game"),
        ("view=starting&game=omaha&page=two", "no page"),
        ("view=draw&cards=1h", "'1h' is not a card"),
        ("view=draw&game=Jacks-or-Better", "no game"),
        ("view=draw&game=jacks-or-better&pay=full+house%3D6", "no pay line"),
    ],
)
def test_an_address_that_the_controls_cannot_show_is_refused_and_repaired(visit, state, cause):
    page = visit(f"{state}&dead=2c")
    assert not settled(page) and cause in page.inner_text("#error")
    press(page, "Leave it out")
    assert settled(page) and page.is_hidden("#error") and address(page)["dead"] == "2c"


@pytest.mark.parametrize(
    "key",
    [
        "me",
        "size",
        "me=Ah+Kh&opponent1-range",
        "view=flops&range",
        "view=hands&since",
        "view=hands&hand",
        "view=hands&part=hands&statistic",
        "view=draw&cards",
        "view=draw&game",
        "view=starting&class",
        "view=starting&game=omaha&range",
        "view=frequencies&deck",
    ],
)
def test_text_from_the_address_stays_text(visit, key):
    page = visit(f"{key}=" + "<img/src=x>+" * 5)
    settled(page)
    assert "<img" in page.inner_text("#error") and page.locator("img").count() == 0


def test_an_address_may_spell_its_cards_in_any_way(visit):
    page = visit("me=AhKh&opponent1=qs,Q♦&board=10c+9c8c")
    assert address(page) == {"me": "Ah Kh", "opponent1": "Qs Qd", "board": "Tc 9c 8c"}
    assert "Who wins" in settled(page) and page.evaluate("history.length") == 2


def test_each_bookmark_has_its_own_title(visit):
    page, titles = visit(), []
    for state in VIEWS:
        page.evaluate("state => location.hash = state", state)
        settled(page)
        titles.append(page.title())
    assert len(set(titles)) == len(VIEWS)
    assert titles[0] == "Ah Kh v Qs Qd on Qh 7h 2c 9s · Odds · pokertables"


def test_the_page_rounds_as_the_command_line_does(visit):
    page = visit()
    for style, function in [("percent", "percent"), ("fine percent", "finePercent")]:
        cases = {share: text for share, text in expected("percent")[style] if share >= 0}
        shown = page.evaluate(ROUNDED, [function, [*cases]])
        assert shown == [*cases.values()]
    assert page.evaluate(ROUNDED, ["wholePercent", [0, 1e-9, 0.999, 1]]) == [
        "0",
        "<1",
        ">99",
        "100",
    ]


def test_a_slow_reply_never_overwrites_a_newer_one(visit):
    page = visit("size=5")
    settled(page)
    held = hold_back(page, "odds?*cards=7c")
    pick(page, "7c")
    page.wait_for_selector("#progress")
    pick(page, "8d")
    newer = settled(page)
    held[0].continue_()
    page.wait_for_timeout(300)
    assert "19,600" in newer and settled(page) == newer


def test_a_server_that_was_away_costs_no_work(visit):
    page = visit("me=Ah+Kh&opponent1=Qs")
    settled(page)
    page.route("**/api/**", lambda route: route.abort())
    press(page, "Opponent 1")
    pick(page, "Qd")
    assert "does not answer" in page.wait_for_selector("#error").inner_text()
    page.unroute("**/api/**")
    press(page, "Try again")
    assert "46.21%" in settled(page) and page.is_hidden("#error")


def test_a_first_use_waits_once_names_its_work_and_loses_no_click(visit, tmp_path):
    with served("--dir", str(tmp_path)) as at:
        page = visit("view=starting", at=at)
        page.evaluate(WATCH_THE_BAR)
        page.wait_for_selector("#progress:has-text('Building')")
        for name in ("AKs", "QQ"):
            page.click(f"[data-key={name}]")
        assert "46.05%" in settled(page) and page.is_hidden("#progress")
        lengths, said = zip(*page.evaluate("seen"), strict=True)
        assert sorted(lengths) == list(lengths) and lengths[0] < lengths[-1]
        assert any("Building Matchups… Each table is built once" in line for line in said)


def test_the_deck_leaves_the_browsers_keys_alone(visit):
    page = visit()
    page.evaluate("addEventListener('keydown', (event) => window.taken = event.defaultPrevented)")
    page.press("[data-card=Kh]", "ArrowLeft")
    assert page.evaluate("taken") is True
    page.press("[data-card=Kh]", "Alt+ArrowRight")
    assert page.evaluate("taken") is False


def test_on_a_phone_the_gist_stays_in_view_and_the_keyboard_in_its_column(visit):
    page = visit("me=Ah+Kh&opponent1=Qs+Qd&board=2c", viewport={"width": 360, "height": 740})
    settled(page)
    page.get_by_label("Put back 2 of clubs").press("Enter")
    page.wait_for_selector("#headline:has-text('My equity 46.21%')")
    assert page.locator("#headline").bounding_box()["y"] < 740
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    assert page.evaluate("document.activeElement.dataset.card") == "Ah"


@pytest.mark.parametrize(("width", "height"), [(375, 600), (853, 480)])
@pytest.mark.parametrize(
    ("state", "start", "there", "back"),
    [
        ("me=Ah+Kh&opponent1=Qs+Qd", "[data-card=As]", "ArrowDown", "ArrowUp"),
        ("view=flops&range=QQ&board=Qh+7h+2c", "[data-class=AA]", "ArrowDown", "ArrowUp"),
        ("view=draw&game=triple-double-bonus", ".pays input", "Tab", "Shift+Tab"),
    ],
)
def test_in_a_small_window_nothing_covers_the_focus(
    visit, width, height, state, start, there, back
):
    page = visit(state, viewport={"width": width, "height": height})
    settled(page)
    page.locator(start).first.focus()
    for key in [there] * 12 + ["scroll"] + [back] * 12:
        if key == "scroll":
            page.evaluate("scrollBy(0, 200)")
            continue
        page.keyboard.press(key)
        assert page.evaluate(IS_UNCOVERED), key


def test_an_error_does_not_cover_its_box_and_undo_returns_to_it(visit):
    page = visit("view=draw&game=jacks-or-better", viewport={"width": 375, "height": 600})
    settled(page)
    page.get_by_label("Royal Flush").press("x")
    page.wait_for_selector("#error")
    page.wait_for_function(IS_UNCOVERED)
    page.get_by_role("button", name="Undo").press("Enter")
    page.wait_for_selector("#error", state="hidden")
    assert page.evaluate("document.activeElement.dataset.key") == "pay-Royal Flush"


@pytest.mark.parametrize(
    ("state", "texts"),
    [
        ("me=Ah+Kh&opponent1=Qs+Qd", ["Wins 46.02%", "Ties 0.393%"]),
        ("game=omaha-hi-lo&me=As+Ah+2s+3h&opponent1=Kd+Kc+Qd+Jc", ["Scoops "]),
        ("view=draw&cards=7c+7d+Ah+9s+2c", ["Draws 16,215"]),
        ("view=starting&game=omaha&range=AsAhKs", ["Double-Suited, Double-Paired", "1 of 6"]),
        ("view=frequencies", ["1 in 649,740"]),
    ],
)
def test_a_phone_shows_every_figure(visit, state, texts):
    shown = settled(visit(state, **PHONE))
    assert [text for text in texts if text not in shown] == []


def test_on_a_phone_the_free_seats_are_whole_and_the_gist_has_labels(visit):
    opponents = "opponent1=Qs+Qd&opponent2=2c+2d&opponent3=3c+3d"
    page = visit(f"me=Ah+Kh&{opponents}", **PHONE)
    settled(page)
    for key in ("opponent4", "dead"):
        seat = page.locator(f"[data-key={key}]")
        box, row = seat.bounding_box(), seat.locator("..").bounding_box()
        assert box["width"] > 35 and box["x"] + box["width"] <= row["x"] + row["width"] + 1
    assert "Likeliest hand: Pair, " in page.inner_text("#headline")
    page.tap("[data-key=opponent4] .card")
    pick(page, "4c")
    assert address(page)["opponent4"] == "4c"


def test_on_a_phone_the_seat_being_filled_is_always_in_view(visit):
    page = visit(**PHONE)
    from_top_to_bottom_and_back = "As 2c Kh 3c Qd 4c Js 5c Th 6c 9d 7c 8s 8c 9h"
    for card in from_top_to_bottom_and_back.split():
        page.tap(f"[data-card='{card}']")
        settled(page)
        seat, bar = (page.locator(each).bounding_box() for each in (".seat.active", "#headline"))
        assert 0 <= seat["x"] <= 390 - seat["width"] and 0 <= seat["y"] <= bar["y"] - seat["height"]
    assert address(page)["opponent4"] == "8c 9h"


@pytest.mark.parametrize("state", VIEWS)
def test_no_width_scrolls_sideways_or_shrinks_the_grid(visit, state):
    page = visit(state)
    assert settled(page) and page.is_hidden("#error")
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(MOST_OVERFLOW) <= 0
        assert page.evaluate(SMALLEST_TEXT) >= 10


@pytest.mark.parametrize("state", ["", "view=hands", "view=draw"])
def test_no_menu_cuts_a_choice_short(visit, state):
    page = visit(state)
    settled(page)
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate(CUT_SHORT) == []


def test_the_axis_labels_never_collide(visit):
    page = visit("view=frequencies")
    settled(page)
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 700})
        boxes = [label.bounding_box() for label in page.locator(".axis span:visible").all()]
        assert boxes and all(
            left["x"] + left["width"] < right["x"] for left, right in pairwise(boxes)
        )


def test_the_theme_follows_the_system_until_it_is_chosen(visit):
    page = visit(color_scheme="dark")
    assert page.get_attribute("html", "data-theme") == "dark"
    page.click("#theme")
    assert page.get_attribute("html", "data-theme") == "light"
