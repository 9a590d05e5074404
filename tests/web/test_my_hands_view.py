import re
import webbrowser
from decimal import ROUND_HALF_UP, Decimal
from urllib.parse import urljoin, urlsplit

import pytest
from benchmarks.browser import served

import dealer
import pokertables
from browsing import PHONE, address, press, settled
from helpers import SAMPLES
from pokertables.files.rounding import percent, styled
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
        page.click("summary:has-text('set aside')")
        assert "<b>.txt, line" in page.inner_text("details[open]")

        name = next(name for name in dealer.AWKWARD_NAMES if name.startswith("<b>"))
        page.get_by_label("Player").fill(f" {name.upper()}")
        press(page, "Hands")
        page.click(".choice")
        assert name in settled(page)
        assert page.locator(":is(h2, option, .story, .note, b) b:not(.card b)").count() == 0
        press(page, "Close")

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


def cells(page, selector):
    settled(page)
    return page.locator(f"#results {selector}").all_inner_texts()


def test_the_filters_are_in_the_address_and_apply_to_every_part(visit, dealt_store):
    page = visit("view=hands")
    page.get_by_label("Game and currency").select_option("omaha USD")
    assert "each starting hand" not in settled(page)
    page.get_by_label("Game and currency").select_option("holdem USD")
    for label, value in {"Site": "PokerStars", "Stake": "NL 0.50/1.00", "Position": "BB"}.items():
        settled(page)
        page.get_by_label(label, exact=True).select_option(value)
    page.get_by_label("From").fill("2026-01-05")
    page.get_by_label("To", exact=True).fill("2026-01-06")
    filters = address(page)
    assert filters.pop("view") and len(filters) == 7
    page.reload()
    total = pokertables.results(**filters, played=dealt_store).row(0, named=True)
    assert "each starting hand" in settled(page)
    assert facts(page) == {
        "Hands": str(total["Hands"]),
        "Won (USD)": signed(total["Net"]),
        "All-in expected": signed(total["ExpectedNet"]),
        "Rake": signed(total["Rake"]).lstrip("+"),
        "Big blinds per 100": signed(total["BigBlindsPer100"]),
        "Standard error": f"{round(total['StandardError'], 2):g}",
        "Expected per 100": signed(total["ExpectedBigBlindsPer100"]),
    }
    red = f"without showdown {signed(total['NonShowdownNet'])} USD"
    assert red in page.inner_text(".graph + .readout") and page.locator("polyline").count() == 4

    press(page, "Sessions")
    assert cells(page, "td.strong") == [signed(total["Net"])]
    press(page, "Hands")
    assert len(cells(page, ".choice")) == total["Hands"]
    press(page, "Statistics")
    stats = pokertables.stats(**filters, meanings=True, played=dealt_store)
    assert cells(page, "td.strong") == list(map(percent, stats["Share"]))
    assert cells(page, "th small") == list(stats["Meaning"])
    press(page, "Luck")
    luck = pokertables.luck(**filters, played=dealt_store).select("Observed", "Expected", "Z")
    printed = ["" if n is None else styled(n, "rounded") for row in luck.rows() for n in row]
    assert cells(page, ".luck td:nth-child(n + 3)") == [n.replace("-", "−") for n in printed]

    page.get_by_label("From").fill("2030-01-01")
    assert "No hand matches" in settled(page) and page.is_hidden("#error")
    press(page, "Clear the filters")
    assert "unusual." in settled(page) and address(page) == {"view": "hands", "part": "luck"}


def test_a_session_a_cell_and_a_statistic_list_their_hands(visit):
    page = visit("view=hands&position=SB")
    settled(page)
    cell = page.locator(".grid button:not(.out)").first
    said = cell.get_attribute("aria-label")
    cell.press("Enter")
    assert f" in {len(cells(page, '.choice'))} hand" in said
    page.go_back()
    press(page, "Sessions")
    count = cells(page, ".choice td:last-child")[0]
    page.click(".choice")
    assert len(cells(page, ".choice")) == int(count)
    press(page, "Statistics")
    taken, chances = cells(page, ".choice:has-text('Steal') td:has-text(' of ')")[0].split(" of ")
    page.get_by_role("button", name="Steal", exact=True).press("Enter")
    assert len(cells(page, ".choice")) == int(chances)
    press(page, "Taken")
    assert len(cells(page, ".choice")) == int(taken)


def test_a_hand_is_stepped_through_opened_in_odds_and_found_again(visit):
    page = visit("view=hands&part=hands&order=all-ins&game=omaha&currency=USD", **PHONE)
    listed = settled(page)
    page.tap(".choice")
    assert "posts" in settled(page)
    page.keyboard.press("End")
    assert "collects" in page.inner_text(".steps p")
    while not cells(page, ".felt strong:has-text('%')") or len(cells(page, ".middle .card")) > 3:
        page.keyboard.press("ArrowLeft")
    press(page, "Previous")
    press(page, "Next")
    moment, equities = settled(page), cells(page, ".felt strong:has-text('%')")
    page.get_by_role("link", name="Open in Odds").tap()
    page.wait_for_selector("main.odds")
    assert address(page)["game"] == "omaha" and all(each in settled(page) for each in equities)
    page.go_back()
    page.wait_for_selector(".felt")
    assert settled(page) == moment
    page.go_back()
    page.wait_for_selector(".choice")
    assert settled(page) == listed


@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_unknown_cards_open_in_odds_as_random_hands(visit, dealt_store, game):
    where = "PlayerCount = 6 and not WentToShowdown"
    key = pokertables.hands(game=game, where=where, limit=1, played=dealt_store)["HandKey"].item()
    page = visit(f"view=hands&hand={key}")
    page.get_by_role("link", name="Open in Odds").click()
    page.wait_for_selector("main.odds")
    assert "random" in address(page).values() and page.is_hidden("#error")
    assert "Who wins" in settled(page) and "Opponent 5" in settled(page)


@pytest.fixture
def samples(tmp_path):
    pokertables.load(SAMPLES / "histories", SAMPLES / "summaries.txt", played=tmp_path / "store")
    with served("--played", str(tmp_path / "store")) as at:
        yield at


def test_the_samples_show_pot_odds_a_cash_out_and_tournaments(visit, samples):
    page = visit("view=hands&hand=TM9000000005&step=8", at=samples)
    assert "Facing 7,000 to call: pot odds 28.81%, equity" in settled(page)
    assert cells(page, ".bet") == ["12,000", "12,000", "8,000"]
    assert cells(page, ".stack") == ["0", "17,900", "0"]
    page = visit("view=hands&part=hands&order=all-ins&game=holdem&currency=USD", at=samples)
    assert cells(page, "td.strong") == ["+18.30", "+1.20\ncashed out"]
    press(page, "Tournaments")
    assert cells(page, "td.strong") == ["26.47%"]


def test_an_unload_asks_first(visit, samples):
    page = visit("view=hands&part=files", at=samples)
    unload = page.get_by_role("button", name=re.compile("Unload .*gg.txt"))
    unload.press("Enter")
    page.keyboard.press("Enter")  # The focus is on Keep it.
    assert "3 files" in settled(page) and "Unload this file?" not in settled(page)
    unload.click()
    press(page, "Yes, unload it")
    assert "Unloaded 2 hands" in page.wait_for_selector(".unloaded p").inner_text()
    assert "2 files" in settled(page) and "2 hands loaded" in page.inner_text("#controls")
    page.click(".directions summary")
    assert all(site in page.inner_text(".directions") for site in ("Winamax", "PokerNow"))


def test_the_graph_is_read_by_key_and_in_big_blinds(visit):
    page = visit("view=hands")
    press(page, "Big blinds")
    page.get_by_role("slider").press("Home")
    said = page.inner_text(".graph + .readout")
    assert said.startswith("After hand 1, ") and said.endswith(" bb")


def test_hands_with_no_hero_show_the_player_with_most(visit, tmp_path, saved):
    watched = re.sub("Dealt to .*\n", "", dealer.history(30))
    pokertables.load(saved(watched, "watched.txt"), played=tmp_path / "store")
    with served("--played", str(tmp_path / "store")) as at:
        page = visit("view=hands", at=at)
        assert "After hand 30" in settled(page) and page.is_hidden("#error")
        assert "no hero" in page.inner_text("#controls")
        assert page.get_by_label("Player").get_attribute("placeholder") == "Ada"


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
        assert "After hand" in settled(page) and page.url == bookmark and not page.context.cookies()
        page.goto("about:blank")
    with served("--played", str(dealt_store), "--port", str(urlsplit(at).port)):
        page.goto(bookmark)
        assert "After hand" in settled(page)
    page.close()
