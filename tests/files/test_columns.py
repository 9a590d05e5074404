"""Finding which columns hold the cards."""

import pytest

from helpers import BOAT, BOTH, ROYAL, hands, refusal


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (f"{ROYAL}\n{BOAT}", []),
        (f"1 {ROYAL}\n2 {BOAT}", []),
        (f"{ROYAL},2c\n{BOAT}".replace(" ", ","), []),
        (f"hand\n{ROYAL}\n{BOAT}".replace(" ", ","), []),
        (f"{ROYAL.split()}\n{BOAT.split()}", []),
        (f"H1 H2 H3 H4 H5\n{ROYAL}\n{BOAT}".replace(" ", ","), []),
        (f"0 1 2 3 4\n{ROYAL}\n{BOAT}".replace(" ", ","), []),
        (f"ts,stack_hero,cards\n1,2,{ROYAL}\n3,4,{BOAT}", []),
        (f"position,cards\nHJ,{ROYAL}\nHJ,{BOAT}", []),
        ("river,turn,flop,hole\n2c,3c,Qh Jh Th,Ah Kh\n7s,3c,7h 8s 8c,7c 7d", ["--street", "turn"]),
        (f"a,b\n{ROYAL},2c3c4c5c7d\n{BOAT},2c3c4c5c7d", ["--columns", "A"]),
        (f"{ROYAL},2c3c4c5c7d\n{BOAT},2c3c4c5c7d", ["--columns", "1"]),
        ("a1,a2,rest\nAh,Kh,QhJhTh\n7c,7d,7h8s8c", []),
        ("1.43E+02,133.0,123,113,103\n71,72,73,84,81", ["--notation", "code"]),
        ("PreFlop,Flop,Turn\nAh Kh,Qh Jh Th,2c\n7c 7d,7h 8s 8c,7s", ["--street", "flop"]),
        ("mesa,mano\nQh Jh Th 2c,Ah Kh\n7h 8s 8c 7s,7c 7d", ["--street", "flop"]),
        ("x,hole\nQh Jh Th 2c,Ah Kh\n7h 8s 8c 7s,7c 7d", ["--street", "flop"]),
        (f"name,hand\nJD,{ROYAL}\nbob,{BOAT}", []),
        ("name,hole,board\nJD,AhKh,Qh Jh Th 2c 3c\nAl,7c7d,7h 8s 8c", []),
        ("F1,F2,F3,R,T,C1,C2\nQh,Jh,2c,3c,Th,Ah,Kh\n7h,8s,2c,7s,8c,7c,7d", ["--street", "turn"]),
        ("c1,c2,c3,c4,c5,p1,p2\nQh,Jh,Th,2c,3c,Ah,Kh\n7h,8s,8c,7s,2c,7c,7d", ["--street", "flop"]),
        ("hole,flop,r,t\nAhKh,QhJh2c,3c,Th\n7c7d,7h8s2c,7s,8c", ["--street", "turn"]),
        ("hole,f1,f2,f3,turn\nAhKh,Qh,Jh,2c,Th\n7c7d,7h,8s,2c,8c", []),
        ("Flop,,,Turn,Hole,\nQh,Jh,Th,2c,Ah,Kh\n7h,8s,8c,7s,7c,7d", ["--street", "flop"]),
        ("hand1,hand2,card3,card4,card5\nAh,Kh,Qh,Jh,Th\n7c,7d,7h,8s,8c", []),
        ("hero,card3,card4,card5,card6,card7\nAhKh,Qh,Jh,Th,2c,3c\n7c7d,7h,8s,8c,2c,3c", []),
        ("mucked_cards,board\nAhKh,QhJhTh\n7c7d,7h8s8c", []),
        ("starting_hand,board,action\nAh Kh,Qh Jh Th,folded\n7c 7d,7h 8s 8c,called", []),
        ("hole,up\nAh Kh 2c,Qh Jh Th 3c\n7c 7d 2c,7h 8s 8c 3c", []),
        ("hole,flop,turn\nAhKh,QhJhTh,folded\n7c7d,7h8s8c,Mucked", []),
        (f"^x$,*,cards\n1,2,{ROYAL}\n1,2,{BOAT}", []),
        (f'{{"cards": "{ROYAL}", "ev": NaN}}\n{{"cards": "{BOAT}", "ev": 1.5}}', []),
        (f"STACK_HERO,Stack Hero,cards\n1,2,{ROYAL}\n3,AhKh won,{BOAT}", ["--columns", "cards"]),
        ("n,c1,c2,c3,c4,c5\n1,50,46,42,38,34\n2,20,21,22,27,24", ["--notation", "id"]),
        ('cards\n"[143, 133, 123, 113, 103]"\n71 72 73 84 81', ["--notation", "code"]),
        ("S1,C1,S2,C2,S3,C3,S4,C4,S5,C5\n1,1,1,13,1,12,1,11,1,10\n1,7,2,7,3,7,1,8,2,8", []),
    ],
)
def test_layouts(saved, content, options):
    assert hands(saved(content), *options) == BOTH


def test_rows_that_ended_early(saved):
    file = saved(
        "hole,board\n,Ah Kh Qh Jh Th\nAh ??,2c 3c 4c 5c 6c\nAh Kh,-\nAh Kh\nAh Kh,Qh Jh Th"
    )
    assert hands(file) == [None] * 4 + ["Royal Flush"]


def test_a_first_row_with_no_cards_is_no_header(saved):
    file = saved("Bob,BTN,\nAl,SB,2c 3c 4c 5c 7d\nCy,BB,2c 3c 4c 5c 6c")
    assert hands(file) == [None, "High Card", "Straight Flush"]


@pytest.mark.parametrize("header", ["", "deal,a,b,c,d,e\n"])
def test_a_row_number_is_no_card(saved, header):
    file = saved(f"{header}1,51,47,43,39,35\n2,0,5,10,15,20")
    assert "seems to count rows" in refusal("score", "-f", file, "--notation", "id")


def test_card_numbers_under_plain_headings_are_not_passed_over(saved):
    cards = "141,142,21,72,93,143,144"
    file = saved(f"h1,h2,f1,f2,f3,t,r\n{cards}")
    assert hands(file, "--notation", "code") == ["Four of a Kind"]
    file = saved(f"h1,h2,f1,f2,f3,x,y\n{cards}")
    assert "x, y may hold cards too" in refusal("score", "-f", file, "--notation", "code")


def test_a_board_that_is_first_dealt_after_the_sample(saved):
    early = "AhKh,,\n" * 1500
    assert hands(saved(f"hole,flop,turn\n{early}AhKh,QhJh2c,Th\n"))[-1] == "Royal Flush"
    late = saved(f"a,b,c\n{early}AhKh,QhJh2c,Th\n")
    assert "line 1502: 'QhJh2c'" in refusal("score", "-f", late)
