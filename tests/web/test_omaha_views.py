"""Omaha ranges in Odds, and Omaha's list in Starting hands."""

import pytest
from benchmarks.browser import served

import pokertables
from browsing import PHONE, address, pick, press, settled
from pokertables.files.rounding import percent

pytestmark = pytest.mark.browser

TURN = "game=omaha&me=As+Ah+Ks+Kh&board=Qs+9d+8d+2c"
LIST = "view=starting&game=omaha"


def box(page):
    return page.get_by_role("textbox", name="Range")


def on_the_turn(*players):
    return percent(pokertables.equity(players, "Qs9d8d2c", game="omaha")["Equity"][0])


def listed(page):
    settled(page)
    return [link.split()[-1] for link in page.locator(".ranked a").all_inner_texts()]


def test_a_seat_is_random_until_a_range_is_typed_and_the_address_keeps_it(visit):
    page = visit(TURN)
    press(page, "Range for Opponent 1")
    assert on_the_turn("AsAhKsKh", "random") in settled(page)
    box(page).press_sequentially("QQ$ds")
    assert on_the_turn("AsAhKsKh", "QQ$ds") in settled(page) and "sampled" not in settled(page)
    assert page.inner_text("output") == "864 holdings, 0.319%"  # 6 pairs of queens, by 12 × 12.
    assert "Double-Suited 100.00%" in page.inner_text(".shapes")
    assert settled(visit(page.url.partition("#")[2])) == settled(page)
    page.get_by_role("link", name="List its hands").click()
    page.wait_for_selector(".ranked")
    assert "78 classes" in settled(page)  # Two of the 12 other ranks, or one of them twice.


def test_only_four_cards_in_a_box_count_as_a_hand(visit):
    page = visit(f"{TURN}&opponent1-range=JdTd&to=opponent1")
    assert on_the_turn("AsAhKsKh", "JdTd") in settled(page)
    box(page).fill("")
    assert on_the_turn("AsAhKsKh", "random") in settled(page)
    box(page).fill("JdTd9c8c")
    assert on_the_turn("AsAhKsKh", "JdTd9c8c") in settled(page)
    assert "of 40 cards win" in settled(page)


def test_a_mistake_is_shown_in_the_parsers_words_and_undone_alone(visit):
    page = visit(f"{TURN}&opponent1-range=QQ&to=opponent1")
    settled(page)
    box(page).fill("QQ,JJ$dss")
    with pytest.raises(pokertables.PokerError) as refusal:
        pokertables.holdings("QQ,JJ$dss", game="omaha")
    assert str(refusal.value) in page.wait_for_selector("#error").inner_text()
    assert box(page).get_attribute("aria-invalid") == "true"
    press(page, "Dead cards")
    pick(page, "3c")
    settled(page)
    press(page, "Undo")
    page.wait_for_selector("#error", state="hidden")
    assert (address(page)["opponent1-range"], address(page)["dead"]) == ("QQ,JJ$ds", "3c")


def test_a_sampled_answer_says_so_on_a_phone_too(visit):
    page = visit("game=omaha&me-range=AA&opponent1-range=KQJT-T987", **PHONE)
    assert "were sampled" in settled(page) and "sampled" in page.inner_text("#headline")


def test_a_seat_keeps_a_range_for_each_game(visit):
    page = visit("board=Qs+9d+8d+2c&opponent1-as=range&opponent1-range=AKs&to=opponent1")
    page.get_by_label("Game").select_option("omaha")
    assert box(page).input_value() == ""
    box(page).fill("AA$ds")
    for game, text in [("omaha-hi-lo", "AA$ds"), ("holdem", "AKs"), ("omaha", "AA$ds")]:
        page.get_by_label("Game").select_option(game)
        settled(page)
        assert box(page).input_value() == text and page.is_hidden("#error")
    press(page, "5 cards")
    assert page.inner_text(".chip") == "random" and "set aside" in page.inner_text("#controls")
    press(page, "4 cards")
    assert box(page).input_value() == "AA$ds"


def test_the_list_is_paged_and_filtered_and_a_row_opens_in_odds(visit):
    ranking = pokertables.scan("OmahaRanking").collect()
    classes = ranking["Class"].to_list()
    page = visit(LIST)
    assert listed(page) == classes[:25] and "16,432 classes" in settled(page)
    page.get_by_label("Next page").first.dblclick()
    assert listed(page) == classes[50:75] and address(page)["page"] == "3"

    box(page).fill("JdTd9c8c")
    assert listed(page) == ["(JT)(98)"] and "page" not in address(page)
    equity, top = map(percent, ranking.filter(Class="(JT)(98)")["Equity", "TopShare"].row(0))
    assert all(text in settled(page) for text in (equity, top, "Double-Suited, Unpaired"))
    page.click("td.strong")
    page.wait_for_selector("main.odds")
    assert address(page)["me"] == "Jd Td 9c 8c" and equity in settled(page)
    page.go_back()
    page.wait_for_selector(".ranked")
    assert listed(page) == ["(JT)(98)"]


def test_the_list_by_keyboard(visit):
    page = visit(LIST, viewport={"width": 320, "height": 600})
    settled(page)
    page.get_by_label("Last page").first.press("Enter")
    assert listed(page)[-1] == "2222"
    assert page.evaluate("document.activeElement.ariaLabel") == "Last page"
    page.get_by_label("First page").last.press("Enter")
    settled(page)
    assert 0 < page.locator(".ranked a:focus").bounding_box()["y"] < 300
    page.keyboard.press("Enter")
    page.wait_for_selector("main.odds")
    assert address(page)["me"] == "As Ah Ts Th"


def test_the_first_ranking_shows_its_progress_and_loses_no_typing(visit, tmp_path):
    with served("--dir", str(tmp_path)) as at:
        page = visit(LIST, at=at)
        building = "#progress:has-text('Building OmahaRanking') [data-key=measured]"
        page.wait_for_selector(building, timeout=120_000)
        box(page).fill("AAAA")
        assert listed(page) == ["AAAA"] and page.is_hidden("#progress")
