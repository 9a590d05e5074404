import pytest

from browsing import PHONE, address, pick, press, settled

pytestmark = pytest.mark.browser

TURN = "me=Ah+Kh&opponent1=Qs+Qd&board=Qh+7h+2c+9s"


def marked(page, mark):
    return {cell.get_attribute("data-key") for cell in page.locator(f".next .{mark}").all()}


def test_clicks_give_odds_and_equity_and_can_be_bookmarked(visit):
    page = visit()
    pick(page, "Ah Kh Qh 7h 2c")
    press(page, "Opponent 1")
    pick(page, "Qs Qd")
    assert all(text in settled(page) for text in ("25.56%", "74.44%", "Royal Flush", "990"))
    page.click("[data-card='Ah']", force=True)
    assert address(page)["board"] == "Qh 7h 2c"
    pick(page, "9s")
    assert "15.91%" in settled(page)
    assert settled(visit(page.url.partition("#")[2])) == settled(page)
    page.go_back()
    page.wait_for_selector("text=25.56%")


def test_a_flop_follows_an_opponent(visit):
    page = visit("me=Ah+Kh&to=opponent1")
    pick(page, "Qs Qd Qh 7h 2c")
    assert address(page)["board"] == "Qh 7h 2c" and "opponent2" not in address(page)


def test_five_cards_and_dead_cards(visit):
    page = visit("size=5")
    pick(page, "7c 8d")
    assert "40.41%" in settled(page)
    press(page, "Dead cards")
    pick(page, "7d")
    assert "18,424" in settled(page)


def test_the_next_card_map_marks_the_cards_that_win(visit):
    page = visit(TURN, **PHONE)
    assert "7 of 44 cards win" in settled(page) and "23" not in page.inner_text(".facts")
    assert marked(page, "wins") == {"3h", "4h", "5h", "6h", "8h", "Th", "Jh"}
    page.tap(".next [data-key='9h']")
    assert page.inner_text(".readout") == "9 of hearts: 0.00%"


def test_the_next_card_map_on_the_flop_and_with_a_split(visit):
    page = visit("me=Ah+Kh&opponent1=Qs+Qd&board=Qh+7h+2c")
    assert "8 of 45 cards leave me ahead" in settled(page)
    page.focus(".next [data-key='3h']")
    assert page.inner_text(".readout") == "3 of hearts: 77.27%, ahead"  # Ten rivers pair the board.
    page = visit("me=Ah+Kh&opponent1=As+Kd&board=Qh+7h+2c+9s")
    assert "9 of 44 cards win" in settled(page) and len(marked(page, "ties")) == 35


@pytest.mark.parametrize(
    ("state", "verdict"),
    [
        (f"{TURN}+3d", "Opponent 1 wins the pot: Three of a Kind, queens."),
        (f"{TURN}+3h", "I win the pot: Flush, ace high."),
        (
            "me=Ah+Kd&opponent1=As+Qd&board=Ac+9s+7h+4d+2c",
            "I win the pot: Pair, aces, king kicker.",
        ),
        (
            "me=2c+3d&opponent1=2d+3c&board=As+Ks+Qs+Js+Ts",
            "Opponent 1 and I split the pot: Royal Flush.",
        ),
        (
            "game=omaha&me=Ah+Kc+Kd+3s&opponent1=7h+6h+2d+2s&board=Qh+Jh+9h+4h+8c",
            "Opponent 1 wins the pot: Flush, queen high.",
        ),
        (
            "game=omaha-hi-lo&me=Ah+2c+Kd+Ks&opponent1=As+2d+9c+9d&board=3h+7d+8s+Kc+Qh",
            "I win the high half: Three of a Kind, kings. "
            "Opponent 1 and I split the low half: eight-seven low.",
        ),
    ],
)
def test_the_river_names_the_winner_and_the_hand(visit, state, verdict):
    page = visit(state)
    settled(page)
    assert " ".join(page.locator(".verdict").all_inner_texts()) == verdict


def test_an_opponent_who_is_left_out_gets_a_note(visit):
    for state in ("me=Ah+Kh&opponent2=4c", "me=Ah+Kh&opponent1=Qs+Qd&opponent2=4c"):
        assert "Opponent 2 has 1 of 2 cards, and is left out" in settled(visit(state))


def test_omaha_and_hi_lo(visit):
    page = visit("me=As+Ah")
    page.get_by_label("Game").select_option("omaha")
    press(page, "My cards")
    pick(page, "Ks Kh")
    press(page, "Opponent 1")
    pick(page, "Jd Td 9c 8c")
    assert "61.48%" in settled(page)  # 667,649 wins and 86 ties in 1,086,008 boards.
    press(page, "5 cards")
    assert "Pick your 5 cards" in settled(page)
    page = visit("game=omaha-hi-lo&me=As+Ah+2s+3h&opponent1=Kd+Kc+Qd+Jc")
    assert all(text in settled(page) for text in ("69.38%", "High", "Low", "Scoops"))
    press(page, "Range for Opponent 2")
    assert "standard error" in settled(page)


@pytest.mark.parametrize("state", [f"{TURN}+3d&opponent2-range=AK", "me=Ah&board=Qh+7h+2c"])
def test_five_cards_and_back_lose_nothing(visit, state):
    page = visit(state)
    before = address(page)
    press(page, "Five cards")
    press(page, "Seven cards")
    assert address(page) == before | {"size": "7"}


def test_cards_that_a_game_has_no_place_for_wait_until_they_are_picked(visit):
    page = visit("game=omaha&me=As+Ah+Ks+Kh")
    page.get_by_label("Game").select_option("holdem")
    assert page.locator(".aside .card").count() == 2
    pick(page, "Kh")
    page.get_by_label("Game").select_option("omaha")
    assert (address(page)["me"], address(page)["board"]) == ("As Ah Ks", "Kh")


def test_cards_set_aside_outlast_changes_to_the_rest_of_their_seat(visit):
    page = visit("game=omaha&me=Ah+Kh+As+Ks")
    page.get_by_label("Game").select_option("holdem")
    press(page, "Put back King of hearts")
    assert page.locator("[data-key=me] button.card").count() == 1
    pick(page, "Th")
    page.get_by_label("Game").select_option("omaha")
    assert address(page)["me"] == "Ah Th As Ks"


def test_five_cards_picked_as_one_hand_are_hole_cards_and_a_flop_and_stay_so(visit):
    page = visit("size=5")
    pick(page, "Ah Kh Qh 7h 2c")
    press(page, "Put back King of hearts")
    pick(page, "Th")
    press(page, "Seven cards")
    assert (address(page)["me"], address(page)["board"]) == ("Ah Th", "Qh 7h 2c")
    pick(page, "9s")
    press(page, "Five cards")
    press(page, "Put back 7 of hearts")
    pick(page, "3d")
    press(page, "Seven cards")
    assert (address(page)["me"], address(page)["board"]) == ("Ah Th", "Qh 2c 3d 9s")


def test_each_hand_names_the_kickers_that_tell_it_from_the_others(visit):
    page = visit("me=Ah+Jd&opponent1=As+Td&opponent2=Ad+Kd&opponent3=9d+8d&board=Ac+Qs+9h+4c+2c")
    settled(page)
    assert page.locator(".plays small").all_inner_texts() == [
        "Pair, aces, queen and jack kickers",
        "Pair, aces, queen and ten kickers",
        "Pair, aces, king kicker",
        "Pair, nines",
    ]


def test_a_double_click_puts_back_one_card(visit):
    page = visit(TURN)
    page.get_by_label("Put back Queen of hearts").dblclick()
    assert address(page)["board"] == "7h 2c 9s"


def test_the_keyboard_alone(visit):
    page = visit()
    settled(page)
    while not page.evaluate("document.activeElement.dataset.card"):
        page.keyboard.press("Tab")
    for key in ["Enter", "ArrowDown", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    assert address(page)["me"] == "As Kh"
