"""Starting hands, Draw and Frequencies."""

import pytest

from browsing import PHONE, address, hold_back, press, settled, wait_until_dimmed

pytestmark = pytest.mark.browser

JACKS = "view=draw&game=jacks-or-better"


def pays(page):
    return [page.get_by_label(line, exact=True).input_value() for line in ("Full House", "Flush")]


def test_starting_hands(visit):
    page = visit("view=starting")
    settled(page)
    assert page.locator(".grid button").count() == 169
    press(page, "AA: 85.20%")
    page.wait_for_selector("[aria-label='AA against KK: 81.95%']")


def test_the_picked_hands_own_cell_is_against_itself(visit):
    page = visit("view=starting")
    page.click("[data-key=AKs]")
    settled(page)
    assert "Equity against a random hand\n67.04%" in settled(page)
    assert page.inner_text("[data-key=AKs] span") == "50"
    assert page.inner_text(".readout") == "AKs against AKs: 50.00%"
    page.get_by_role("button", name="Show all hands").press("Enter")
    assert page.evaluate("document.activeElement.dataset.key") == "AKs"


def test_a_matchup_needs_no_mouse(visit):
    page = visit("view=starting", **PHONE)
    for name in ("AKs", "QQ"):
        settled(page)
        page.tap(f"[data-key={name}]")
    assert "46.05%" in settled(page) and address(page)["class"] == "AKs"
    assert "AKs against QQ: 46.05%" in page.inner_text("#headline")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowUp")
    assert page.inner_text(".readout") == "AKs against KK: 34.11%"


def test_five_card_draw_gives_final_hands_and_its_limit(visit):
    page = visit("view=draw&cards=7c+7d+Ah+9s+2c")
    assert all(text in settled(page) for text in ("54.96%", "17.21%", "At most 3 cards"))
    page.locator(".choice").nth(1).click()
    assert "11.43%" in settled(page)  # A pair draws three, to three of a kind.
    assert page.locator(".choice").count() == 26
    press(page, "5")
    assert "Nothing" in settled(page) and page.locator(".choice").count() == 32


def test_video_poker_explains_its_words_and_lists_each_hold_once(visit):
    page = visit("view=draw&game=double-joker&cards=Jk+Jk+Ah+Kh+2c")
    assert all(f"{word} is " in settled(page) for word in ("Cost", "Draws", "Break-even royal"))
    assert page.locator("[data-key=holds] tbody th").count() == 3 * 2**3


def test_a_pay_counts_as_it_is_typed_and_follows_back(visit):
    page = visit(JACKS)
    assert "99.5439%" in settled(page)
    page.get_by_label("Full House").fill("8")
    assert "98.3927%" in settled(page)
    page.keyboard.press("Tab")
    page.keyboard.type("5")
    assert "97.2984%" in settled(page) and pays(page) == ["8", "5"]
    page.go_back()
    assert "98.3927%" in settled(page) and pays(page) == ["8", "6"]
    page.go_back()
    assert "99.5439%" in settled(page) and pays(page) == ["9", "6"]


def test_tabbing_through_the_pays_replaces_each_and_loses_no_click(visit):
    page = visit(f"{JACKS}&cards=Ah+Kh+Qh+Jh")
    page.get_by_label("Full House").fill("8")
    page.keyboard.press("Tab")
    page.wait_for_selector("text=98.3927%")
    page.keyboard.type("5")
    page.click("[data-card='2c']", delay=150)
    assert "97.2984%" in settled(page) and "What to hold" in settled(page)


def test_typing_in_the_game_menu(visit):
    page = visit("view=draw")
    page.get_by_label("Game").press_sequentially("Jacks", delay=60)
    assert address(page)["game"] == "jacks-or-better"


def test_another_game_and_back_keeps_the_pays_and_the_joker(visit):
    page = visit("view=draw&game=joker-poker&cards=Ah+Jk&pay=Flush%3D4")
    before = address(page)
    page.get_by_label("Game").select_option("jacks-or-better")
    assert pays(page) == ["9", "6"] and "Pick 4 more" in settled(page)
    page.get_by_label("Game").select_option("joker-poker")
    assert address(page) == before


def test_a_bad_pay_is_undone_alone(visit):
    page = visit(f"{JACKS}&cards=Ah+Kh&pay=Full+House%3D8")
    settled(page)
    page.get_by_label("Flush", exact=True).fill("-")
    assert "'Flush'" in page.wait_for_selector("#error").inner_text()
    wait_until_dimmed(page, "#results .figures:has-text('98.3927%')")
    press(page, "Undo")
    page.wait_for_selector("#error", state="hidden")
    assert address(page)["cards"] == "Ah Kh" and pays(page) == ["8", "6"]


def test_a_bad_pay_is_marked_and_undone_among_quick_edits_before_and_after_it(visit):
    page = visit(JACKS)
    for line, pay in [("Full House", "8"), ("Flush", "x"), ("Straight", "5")]:
        page.get_by_label(line, exact=True).fill(pay)
    page.click("[data-card=Ah]")
    settled(page)
    assert page.locator("label:has([aria-invalid=true])").all_inner_texts() == ["Flush"]
    press(page, "Undo")
    assert address(page)["pay"] == "Full House=8 | Straight=5" and address(page)["cards"] == "Ah"
    assert page.is_hidden("#error") and page.locator("[aria-invalid=true]").count() == 0


def test_undo_passes_over_a_half_typed_pay(visit):
    page = visit(JACKS)
    settled(page)
    royal = page.get_by_label("Royal Flush")
    royal.fill("4")
    settled(page)
    page.keyboard.type(",")
    press(page, "Undo")
    page.wait_for_selector("#error", state="hidden")
    assert royal.input_value() == "800"


def test_a_pay_box_may_be_emptied_and_takes_thousands(visit):
    page = visit(JACKS)
    page.get_by_label("Royal Flush").fill("")
    assert "99.5439%" in settled(page) and page.is_hidden("#error")
    page.keyboard.type("4,000")
    assert settled(page) == settled(visit(f"{JACKS}&pay=Royal+Flush%3D4000"))


def test_a_remark_is_on_the_page_once_and_only_while_it_holds(visit):
    page = visit(f"{JACKS}&cards=Ah+Kh+Qh+9s+2c&pay=Straight+Flush%3D1")
    assert settled(page).count("'Straight Flush' never pays") == 1
    press(page, "Restore the pays")
    assert "never pays" not in settled(page)


def test_a_joker_that_is_set_aside_outlasts_other_picks(visit):
    page = visit(f"{JACKS}&cards=Ah+Jk")
    page.click("[data-card=Kh]")
    page.get_by_label("Game").select_option("joker-poker")
    assert address(page)["cards"] == "Ah Kh Jk"


def test_the_last_games_figures_are_dimmed_until_the_next_ones_come(visit):
    page = visit(JACKS, **PHONE)
    settled(page)
    hold_back(page, "return?*")
    page.get_by_label("Game").select_option("bonus-poker")
    for place in ("#results", "#headline"):
        wait_until_dimmed(page, f"{place} .figures:has-text('99.5439%')")


def test_frequencies_show_a_royal_flush(visit):
    page = visit("view=frequencies")
    assert "1 in 649,740" in settled(page) and "Short deck" in settled(page)
    assert page.locator(".bar").first.bounding_box()["width"] > 40


def test_a_deck_stays_picked_through_a_size_that_it_lacks(visit):
    page = visit("view=frequencies&deck=standard&deck=wild-2")
    press(page, "Seven cards")
    assert "1 in 30,940" in settled(page) and "Deuces" not in settled(page)
    assert page.get_by_role("button", name="Deuces wild").is_disabled()
    assert "in five cards only" in page.inner_text("#controls")
    press(page, "Five cards")
    assert "Deuces wild" in settled(page)
