"""Ranges in Odds, and the Flops view."""

from urllib.parse import quote

import pytest

import pokertables
from browsing import PHONE, address, hold_back, pick, press, settled
from pokertables.cards.card import spell
from pokertables.cards.holdings import HOLDINGS
from pokertables.files.rounding import percent

pytestmark = pytest.mark.browser

FLOP = "view=flops&range=QQ%2B,AK,77&board=Qh+7h+2c"


def painted(page):
    settled(page)
    return page.locator(".paint [aria-pressed=true]").all_inner_texts()


def cell(page, name):
    return page.locator(f"[data-class={name!r}]")


def box(page):
    return page.get_by_role("textbox", name="Range")


def test_text_grid_slider_and_address_stay_in_step(visit):
    page = visit("me=Ah+Kh")
    press(page, "Range for Opponent 1")
    box(page).press_sequentially("QQ+, AK")
    assert painted(page) == ["AA", "AKs", "AKo", "KK", "QQ"]
    assert percent(pokertables.equity(["AhKh", "QQ+,AK"])["Equity"][0]) in settled(page)
    assert page.get_by_role("slider").input_value() == "3"  # 34 of 1,326.

    cell(page, "JJ").click()
    cell(page, "AKo").press("Enter")
    assert address(page)["opponent1-range"] == box(page).input_value() == "JJ+, AKs"

    page.get_by_role("slider").fill("1")
    assert painted(page) == ["AA", "KK", "QQ"] and box(page).input_value() == "1%"
    page.go_back()
    assert len(painted(page)) == 5 and box(page).input_value() == "JJ+, AKs"
    assert settled(visit(page.url.partition("#")[2])) == settled(page)


def test_a_drag_paints_every_cell_that_it_crosses_and_keeps_other_weights(visit):
    page = visit("view=flops&board=Qh+7h+2c&range=KQo:0.5")
    settled(page)
    cell(page, "AKs").drag_to(cell(page, "A9s"))
    assert address(page)["range"] == "A9s+, KQo:0.5"
    assert cell(page, "KQo").get_attribute("aria-pressed") == "mixed"
    cell(page, "AQs").drag_to(cell(page, "AJs"))
    assert address(page)["range"] == "AKs, ATs-A9s, KQo:0.5"


def test_a_finger_paints(visit):
    page = visit("view=flops&board=Qh+7h+2c", **PHONE)
    for name in ("AA", "KK", "AKs"):
        cell(page, name).tap()
    assert address(page)["range"] == "KK+, AKs"


def swipe(page, *names):
    finger = page.context.new_cdp_session(page)
    boxes = [cell(page, name).bounding_box() for name in names]
    for step, at in enumerate(boxes):
        points = [{"x": at["x"] + 10, "y": at["y"] + 15}]
        kind = "touchMove" if step else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return finger


def test_a_swipe_over_the_grid_scrolls(visit):
    page = visit(FLOP, **PHONE)
    before = address(page)
    swipe(page, "A9o", "ATo", "AJo", "AQo", "AKo")
    page.wait_for_function("() => scrollY > 50")
    assert address(page) == before and len(painted(page)) == 6


def test_a_finger_that_sets_off_sideways_paints_any_way_and_a_double_tap_is_one(visit):
    page = visit("view=flops&board=Qh+7h+2c", **PHONE)
    settled(page)
    finger = swipe(page, "AKs", "AA", "AKo", "AJo")
    assert address(page)["range"] == "AA, AKs, AJo+"
    at = cell(page, "KK").bounding_box()
    point = {"x": at["x"] + 10, "y": at["y"] + 15}
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [point] if kind == "touchStart" else []
        event = {"type": kind, "touchPoints": points, "timestamp": 2e9 + step / 20}
        finger.send("Input.dispatchTouchEvent", event)
    assert address(page)["range"] == "KK+, AKs, AJo+"


@pytest.mark.parametrize("is_late", [False, True])
def test_paint_does_not_outlive_the_text_that_it_was_for(visit, is_late):
    start = "view=flops&board=Qh+7h+2c"
    page = visit(start)
    for leave, wanted in [
        (lambda: press(page, "Clear"), []),
        (lambda: page.evaluate(f"location.hash = '{start}&range=QQ%2B'"), ["AA", "KK", "QQ"]),
    ]:
        box(page).fill("QQ+" if is_late else "QQ+, AKx")
        settled(page)
        if is_late:
            hold_back(page, "range?*72o*")
        cell(page, "72o").click()
        leave()
        page.wait_for_selector("[data-class='72o'][aria-pressed=false]")
        assert painted(page) == wanted and page.is_hidden("#error")


def test_one_hand_in_a_range_box_counts_as_its_cards(visit):
    board = "board=Qh+7h+2c+9s"
    typed, picked = (
        settled(visit(f"{board}&{players}"))
        for players in ("me-range=AhKh&opponent1-range=Qs+Qd", "me=Ah+Kh&opponent1=Qs+Qd")
    )
    heading = "My equity (%) after"
    assert typed.split(heading)[1] == picked.split(heading)[1] and "deals\n44" in typed


def test_an_empty_range_can_be_painted_into_and_weights_stay_short(visit):
    page = visit("view=flops&board=Qh+7h+2c&range=0%25")
    assert "paint a range" in settled(page) and page.is_hidden("#error")
    cell(page, "KK").click()
    assert address(page)["range"] == "KK"
    box(page).fill("AKs:33.3%")
    cell(page, "AA").click()
    assert address(page)["range"] == "AA, AKs:0.333"
    box(page).fill("AhKh")
    settled(page)
    assert page.inner_text("output").startswith("1 holding, ")


def test_a_solvers_whole_range_can_be_pasted(visit):
    text = ",".join(f"{spell(hole, '')}:0.{101 + n % 800}" for n, hole in enumerate(HOLDINGS))
    page = visit("me=Ah+Kh&board=Qh+7h+2c&opponent1-as=range&to=opponent1")
    box(page).fill(text)
    assert percent(pokertables.equity(["AhKh", text], "Qh7h2c")["Equity"][0]) in settled(page)
    box(page).fill(text * 8)
    settled(page)
    assert "over the limit of 100,000 bytes" in page.inner_text("#error")


def test_a_seat_keeps_its_cards_and_its_range(visit):
    page = visit("me=Ah+Kh&opponent1=Qs+Qd&opponent1-range=AA")
    against_range = settled(page)
    press(page, "Cards for Opponent 1")
    assert "46.21%" in settled(page)
    press(page, "Range for Opponent 1")
    assert settled(page) == against_range


def test_a_bar_lights_its_classes(visit):
    page = visit(FLOP)
    settled(page)
    assert page.locator(".choice").first.inner_text().split() == ["Set", "17.65%", "6"]  # Of 34.
    press(page, "Set")
    assert page.locator(".lit b").all_inner_texts() == ["QQ", "77"]
    press(page, "Flush Draw")
    page.focus("#results [data-key=AKs]")
    assert page.inner_text(".readout") == "AKs: Flush Draw 25.00%"


def test_no_board_is_all_flops(visit):
    page = visit("view=flops&range=77&board=Qh&to=board")
    assert "Pick 2 more" in settled(page)
    press(page, "All flops for Board")
    assert "Over all flops" in settled(page) and "10.78%" in settled(page)  # 2,112 of 19,600.
    pick(page, "Qh 7h 2c")
    assert "Over all flops" not in settled(page)


def test_a_second_range_gives_each_class_its_equity(visit):
    page = visit(FLOP)
    press(page, "Second range")
    box(page).fill("KQs,JJ")
    whole, one = (
        pokertables.equity([mine, "KQs,JJ"], "Qh7h2c")["Equity"][0] for mine in ("QQ+,AK,77", "AKs")
    )
    assert percent(whole) in settled(page)
    page.click("#results [data-key=AKs]")
    assert page.inner_text(".readout") == f"AKs: equity {percent(one)}"


def test_two_ranges_and_no_board_give_textures_and_the_best_and_worst_flops(visit):
    flops = pokertables.equity(["QQ+,AK", "JJ,87s"], by="flop").filter(Player=1)
    monotone = flops.filter(Suits="Monotone")
    equity = monotone["Equity"].dot(monotone["Deals"]) / monotone["Deals"].sum()
    page = visit("view=flops&range=QQ%2B,AK&against=JJ,87s")
    settled(page)
    assert percent(equity) in page.inner_text("[data-key=textures] tr:has-text('Monotone')")
    best, worst = (
        table.locator(".choice").first for table in page.locator(".extremes table").all()
    )
    assert percent(flops["Equity"].max()) in best.inner_text()
    assert percent(flops["Equity"].min()) in worst.inner_text()

    worst.click()
    opened = flops.filter(ExampleFlop=address(page)["board"])["Equity"].item()
    assert opened == pytest.approx(flops["Equity"].min()) and percent(opened) in settled(page)


def test_a_flop_opens_at_its_listed_equity_though_a_range_names_suits(visit):
    page = visit("view=flops&range=AhKh&against=22%2B,AT%2B")
    for table, place in [(0, 0), (1, 0), (1, 11)]:
        settled(page)
        row = page.locator(".extremes table").nth(table).locator(".choice").nth(place)
        listed = row.locator("td").inner_text()
        row.click()
        assert f"The whole range\n{listed}" in settled(page) and page.is_hidden("#error")
        page.go_back()
        page.wait_for_selector(".extremes")


@pytest.mark.parametrize(
    ("ranges", "taken"),
    [("range=AhKh&against=QsQd", {"Ah", "Kh", "Qs", "Qd"}), ("range=AhKh,AhQh", {"Ah"})],
)
def test_cards_that_a_range_must_hold_are_out_of_the_deck(visit, ranges, taken):
    page = visit(f"view=flops&{ranges}&to=board")
    settled(page)
    cards = page.locator(".picker [aria-disabled=true]").all()
    assert {card.get_attribute("data-card") for card in cards} == taken


@pytest.mark.parametrize(
    ("before", "typed", "left"),
    [
        ("", "QQ+, AK, JTsx", "QQ+, AK, JTs"),
        ("22+", "QQ+, AK, xx", "QQ+, AK, "),
        ("QQ+, AK, 77", "QQ+, AKz, 77", "QQ+, AK, 77"),
        ("QQ+, AK", "QQ+, A", "QQ+, AK"),
        ("22+", "nonsense", "22+"),
    ],
)
def test_undo_takes_only_the_mistake_from_a_range(visit, before, typed, left):
    page = visit(f"view=flops&board=Qh+7h&range={quote(before)}")
    settled(page)
    box(page).fill(typed)
    page.wait_for_selector("#error")
    press(page, "Board")
    pick(page, "2c")
    settled(page)
    press(page, "Undo")
    page.wait_for_selector("#error", state="hidden")
    assert (address(page)["range"], address(page)["board"]) == (left, "Qh 7h 2c")


def test_undo_takes_back_the_step_that_failed_and_no_later_one(visit):
    page = visit("view=flops&range=AA&board=Ah+Ad+2c&to=board")
    settled(page)
    pick(page, "As")
    page.wait_for_selector("#error")
    press(page, "Dead cards")
    pick(page, "3c")
    settled(page)
    press(page, "Undo")
    assert (address(page)["board"], address(page)["dead"]) == ("Ah Ad 2c", "3c")
    assert page.is_hidden("#error")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_only_a_refused_box_looks_wrong(visit, scheme):
    page = visit(FLOP, color_scheme=scheme)
    look = "box => ['outlineColor', 'borderColor'].map((part) => getComputedStyle(box)[part])"
    box(page).focus()
    focused = box(page).evaluate(look)
    box(page).fill("x")
    wrong = page.wait_for_selector("#error").evaluate(look)[1]
    assert wrong not in focused and box(page).evaluate(look) == [wrong, wrong]


@pytest.mark.parametrize("state", ["me=2c+2d&opponent1-range", "view=flops&range=QQ&against"])
def test_four_cards_in_a_holdem_box_bring_no_advice_for_the_command_line(visit, state):
    page = visit(f"{state}=AhKhQhJh")
    settled(page)
    assert "4 hole cards" in page.inner_text("#error") and "--" not in page.inner_text("#error")
