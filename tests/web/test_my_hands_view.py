import re
import webbrowser
from decimal import ROUND_HALF_UP, Decimal
from urllib.parse import urljoin, urlsplit

import pytest
from benchmarks.browser import served

import dealer
import pokertables
from browsing import PHONE, address, press, settled
from pokertables.files.rounding import percent
from pokertables.web.secret import open_unseen

pytestmark = pytest.mark.browser

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def facts(page):
    names, values = (page.locator(f"#results {tag}").all_inner_texts() for tag in ("dt", "dd"))
    return dict(zip(names, values, strict=True))


def signed(number):
    cents = Decimal(str(number)).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{cents:+,}".replace("-", "−") if cents else "0.00"


def outcome(page, text):
    said = page.wait_for_selector(f".outcome:has-text({text!r})", timeout=240_000).inner_text()
    settled(page)
    return said


def test_files_are_picked_or_dropped_and_names_stay_text(visit, tmp_path, saved):
    with served("--played", str(tmp_path / "store")) as at:
        page = visit("view=hands", at=at)
        settled(page)
        assert all(text in page.inner_text("main") for text in ("HandHistory", "PokerCraft"))

        page.evaluate(DROP, ["notes.txt", "nothing here"])
        outcome(page, "found no hand")
        cut_off = dealer.history(1, 9).split("*** SUMMARY")[0]
        page.evaluate(DROP, ["<b>.txt", f"{dealer.history(60, wild=True)}\n\n{cut_off}"])
        assert "Set aside 1 hand." in outcome(page, "Loaded 60 new hands from 1 file.")
        page.click("summary")
        assert "<b>.txt, line" in page.inner_text("details")

        name = next(name for name in dealer.AWKWARD_NAMES if name.startswith("<b>"))
        page.get_by_label("Player").fill(name)
        assert f"{name} at PokerStars" in settled(page)
        assert page.locator(":is(h2, option, td, .note) b:not(.card b)").count() == 0

        page.set_input_files("#files", saved(dealer.history(60, wild=True), "again.txt"))
        assert "Skipped 60 repeats" in outcome(page, "Loaded 0 new hands")
        dealer.save(tmp_path / "folder", 60, seed=1)
        page.set_input_files("#folder", tmp_path / "folder")
        outcome(page, "Loaded 60 new hands from 4 files")
        assert "120 hands loaded" in page.inner_text("#controls")


def test_too_large_an_upload_is_refused_before_it_is_sent(visit, tmp_path):
    with (big := tmp_path / "big.txt").open("wb") as file:
        file.truncate(2**30 + 1)
    page, sent = visit("view=hands"), []
    settled(page)
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    page.set_input_files("#files", big)
    assert outcome(page, "at most 1 GiB") and not sent


def test_the_figures_are_those_of_player_stats_and_luck(visit, dealt_store):
    heroes = pokertables.scan("PlayerStats", played=dealt_store).filter("IsHero", Site="GGPoker")
    page = visit("view=hands")
    for stats in heroes.collect().to_dicts():
        key = " ".join(stats[name] for name in ("Player", "Site", "Game", "Currency"))
        page.get_by_label("Game and currency").select_option(key)
        assert ("each starting hand" in settled(page)) == (stats["Game"] == "holdem")
        assert facts(page) == {
            "Hands": str(stats["Hands"]),
            "Won (USD)": signed(stats["Net"]),
            "All-in expected": signed(stats["ExpectedNet"]),
            "Big blinds per 100": signed(stats["BigBlindsPer100"]),
            "Expected per 100": signed(stats["ExpectedBigBlindsPer100"]),
            "VPIP": percent(stats["Vpip"]),
            "PFR": percent(stats["Pfr"]),
        }
        assert f"won {signed(stats['Net'])} USD" in page.inner_text(".graph + .readout")
    luck = pokertables.luck(played=dealt_store)
    shown = page.locator(".luck td.strong").all_inner_texts()
    assert shown == ["" if z is None else signed(z) for z in luck["Z"]]
    assert "unusual." in page.inner_text("[data-key=luck] .verdict")


def test_the_graph_is_read_by_key_and_in_big_blinds(visit):
    page = visit("view=hands")
    press(page, "Big blinds")
    page.get_by_role("slider").press("Home")
    said = page.inner_text(".graph + .readout")
    assert said.startswith("After hand 1, ") and said.endswith(" bb")


def test_an_all_in_opens_in_odds_with_its_equity(visit):
    page = visit("view=hands&row=Hero+GGPoker+omaha+USD", **PHONE)
    settled(page)
    row = page.locator("tr:has(a.deal)").first
    equity = row.locator("td:has-text('%')").inner_text()
    row.locator("a").tap()
    page.wait_for_selector("main.odds")
    assert address(page)["game"] == "omaha" and equity in page.inner_text("#headline")


def test_hands_with_no_hero_show_the_player_with_most(visit, tmp_path, saved):
    watched = re.sub("Dealt to .*\n", "", dealer.history(30))
    pokertables.load(saved(watched, "watched.txt"), played=tmp_path / "store")
    with served("--played", str(tmp_path / "store")) as at:
        page = visit("view=hands", at=at)
        assert "Ada at PokerStars" in settled(page) and page.is_hidden("#error")
        assert "no hero" in page.inner_text("#controls") and "all hands of Ada" in settled(page)


def test_an_unknown_player_is_no_error(visit):
    page = visit("view=hands&player=Nobody")
    assert "Nobody in these hands is called “Nobody”" in settled(page) and page.is_hidden("#error")


def test_only_a_browser_that_was_given_the_secret_sees_hands_even_after_a_restart(
    site, dealt_store, monkeypatch
):
    page = site[1].new_page()
    with served("--played", str(dealt_store)) as at:
        page.goto(bookmark := urljoin(at, "/#view=hands"))
        assert not settled(page) and "serve printed" in page.inner_text("#error")
        monkeypatch.setattr(webbrowser, "open", page.goto)
        open_unseen(at)
        page.get_by_role("link", name="My hands").click()
        assert "Ada at" in settled(page) and page.url == bookmark and not page.context.cookies()
        page.goto("about:blank")
    with served("--played", str(dealt_store), "--port", str(urlsplit(at).port)):
        page.goto(bookmark)
        assert "Ada at" in settled(page)
    page.close()
