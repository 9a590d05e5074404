"""The page in real Chromium: `make test-browser`."""

import pytest
from benchmarks.browser import chromium, served

pytestmark = pytest.mark.browser

VIEWS = [
    "me=Ah+Kh&board=Qh+7h+2c+9s&opponent1=Qs+Qd",
    "view=starting&class=AKs",
    "view=draw&game=double-double-bonus&cards=Ah+Kh+Qh+9s+2c",
    "view=frequencies&deck=standard&deck=wild-2",
]


@pytest.fixture(scope="module")
def site():
    with served() as address, chromium() as browser:
        yield address, browser


@pytest.fixture
def visit(site):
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


def settled(page):
    page.wait_for_selector("main[aria-busy=false]", timeout=120_000)
    return page.inner_text("#results")


def pick(page, cards):
    for card in cards.split():
        page.click(f"[data-card={card!r}]")


def test_clicks_give_odds_outs_and_equity_and_can_be_bookmarked(visit):
    page = visit()
    pick(page, "Ah Kh Qh 7h 2c")
    page.get_by_role("button", name="Opponent 1").click()
    pick(page, "Qs Qd")
    assert all(text in settled(page) for text in ("25.56%", "74.44%", "Royal Flush", "990"))
    page.click("[data-card='Ah']", force=True)
    assert "opponent2" not in page.url.replace("to=opponent2", "")
    page.get_by_role("button", name="Board", exact=True).click()
    pick(page, "9s")
    assert "Outs: 23" in settled(page)
    assert settled(visit(page.url.partition("#")[2])) == settled(page)
    page.go_back()
    page.wait_for_selector("text=25.56%")


def test_five_cards_and_dead_cards(visit):
    page = visit("size=5")
    pick(page, "7c 8d")
    assert "40.41%" in settled(page)
    page.get_by_role("button", name="Dead cards").click()
    pick(page, "7d")
    assert "18,424" in settled(page)


def test_the_keyboard_alone(visit):
    page = visit()
    settled(page)
    while not page.evaluate("document.activeElement.dataset.card"):
        page.keyboard.press("Tab")
    for key in ["Enter", "ArrowDown", "ArrowRight", "Space"]:
        page.keyboard.press(key)
        settled(page)
    assert "me=As+Kh" in page.url


def test_starting_hands(visit):
    page = visit("view=starting")
    settled(page)
    assert page.locator(".heat button").count() == 169
    page.get_by_role("button", name="AA: 85.20%").click()
    page.wait_for_selector("[aria-label='AA against KK: 81.95%']")


def test_draw_and_editable_pays(visit):
    page = visit("view=draw&cards=7c+7d+Ah+9s+2c")
    assert "54.96%" in settled(page)
    page.get_by_label("Game").select_option("jacks-or-better")
    assert "99.5439%" in settled(page)
    page.get_by_label("Full House").fill("8")
    page.keyboard.press("Tab")
    page.wait_for_selector("text=98.3927%")
    assert page.evaluate("document.activeElement.dataset.key") == "pay-Flush"
    page.keyboard.type("-")
    page.keyboard.press("Enter")
    assert "'Flush'" in page.wait_for_selector("#error").inner_text()


def test_tabbing_through_the_pays_replaces_each_and_loses_no_click(visit):
    page = visit("view=draw&game=jacks-or-better&cards=Ah+Kh+Qh+Jh")
    settled(page)
    page.get_by_label("Full House").fill("8")
    page.keyboard.press("Tab")
    page.wait_for_selector("text=98.3927%")
    page.keyboard.type("5")
    page.click("[data-card='2c']", delay=150)
    assert "97.2984%" in settled(page) and "What to hold" in settled(page)


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ("me=AhKh", "is not one card"),
        ("view=draw&cards=ah", "is not one card"),
        ("view=draw&game=Jacks-or-Better", "no game"),
        ("view=draw&game=jacks-or-better&pay=full+house%3D6", "no pay line"),
    ],
)
def test_an_address_that_the_controls_cannot_show_is_refused(visit, state, cause):
    page = visit(state)
    assert not settled(page) and cause in page.inner_text("#error")


def test_on_a_phone_the_gist_stays_in_view_and_the_keyboard_in_its_column(visit):
    page = visit("me=Ah+Kh&opponent1=Qs+Qd&board=2c", viewport={"width": 360, "height": 740})
    settled(page)
    page.get_by_label("Put back 2 of clubs").press("Enter")
    page.wait_for_selector("#headline:has-text('Equity 46.21%')")
    assert page.locator("#headline").bounding_box()["y"] < 740
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    assert page.evaluate("document.activeElement.dataset.card") == "Ah"


def test_frequencies_show_a_royal_flush(visit):
    page = visit("view=frequencies")
    assert "1 in 649,740" in settled(page) and "Short deck" in settled(page)
    assert page.locator(".bar").first.bounding_box()["width"] > 40


@pytest.mark.parametrize(
    "key",
    [
        "me",
        "size",
        "view=draw&cards",
        "view=draw&game",
        "view=starting&class",
        "view=frequencies&deck",
    ],
)
def test_text_from_the_address_stays_text(visit, key):
    page = visit(f"{key}=" + "<img/src=x>+" * 5)
    settled(page)
    assert "<img" in page.inner_text("#error") and page.locator("img").count() == 0


def test_a_slow_reply_never_overwrites_a_newer_one(visit):
    page, held = visit("size=5"), []
    settled(page)
    page.route("**/api/odds?cards=7c&*", lambda route: held.append(route))
    pick(page, "7c")
    page.wait_for_selector("#progress")
    pick(page, "8d")
    newer = settled(page)
    held[0].continue_()
    page.wait_for_timeout(300)
    assert "19,600" in newer and settled(page) == newer


def test_a_build_shows_progress(visit, tmp_path):
    with served("--dir", str(tmp_path)) as address:
        page = visit("view=starting", at=address)
        page.wait_for_selector("#progress:has-text('Building')")
        settled(page)
        assert page.is_hidden("#progress")


@pytest.mark.parametrize("state", VIEWS)
def test_a_phone_in_the_dark(visit, state):
    page = visit(state, viewport={"width": 320, "height": 640}, color_scheme="dark")
    assert settled(page) and page.is_hidden("#error")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.get_attribute("html", "data-theme") == "dark"
    page.click("#theme")
    assert page.get_attribute("html", "data-theme") == "light"
