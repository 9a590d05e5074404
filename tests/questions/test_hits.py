import pytest

import pokertables
from helpers import expected, refusal, rows

KINDS = ("Made", "FlushDraw", "StraightDraw")
BOARDS = expected("boards")


def counts(*arguments):
    found = pokertables.hits(*arguments)
    return {
        kind: {label: n for label, n in found.filter(Kind=kind)["Label", "Count"].rows() if n}
        for kind in KINDS
    }


@pytest.mark.parametrize(("hole", "known"), BOARDS["flops_by_hole"].items())
def test_one_holding_over_all_flops(hole, known):
    assert counts(hole) == known


def test_every_holding_over_all_flops():
    assert counts("random") == BOARDS["all_flop_hands"]


def test_suits_and_weights_over_all_flops():
    known = BOARDS["flops_by_hole"]
    sevens, suited = (known[hole]["FlushDraw"]["Flush Draw"] for hole in ("7c 7d", "Js Ts"))
    found = counts("77:0.5,7h7s,JhTh:0.25")
    assert found["Made"]["Set"] == 3.5 * 2112
    assert found["FlushDraw"]["Flush Draw"] == 3.5 * sevens + 0.25 * suited


@pytest.mark.parametrize("spot", BOARDS["spots"][:8], ids=lambda spot: spot["board"])
def test_one_holding_on_a_board(spot):
    assert counts(spot["hole"], spot["board"]) == {kind: {spot[kind]: 1} for kind in KINDS}


def test_a_range_loses_the_cards_that_are_seen_or_dead():
    assert counts("QQ+,AKs:0.5", "Qh 7h 2c", "As") == {
        "Made": {"Set": 3, "Overpair": 3 + 6, "No Pair": 1.5},
        "FlushDraw": {"Flush Draw": 0.5, "Backdoor": 2 + 3 + 0.5, "No Draw": 7.5},
        "StraightDraw": {"No Draw": 13.5},
    }


def test_the_command_lists_every_label_best_first(saved):
    found = rows("hits", f"@{saved('KK,AKs', 'range.txt')}", "--board", "Qh 7h 2c")
    assert [row["Label"] for row in found if row["Kind"] == "FlushDraw"] == [
        "Flush Draw",
        "Backdoor",
        "No Draw",
    ]
    assert (found[0]["Label"], len(found)) == ("Royal Flush", 17 + 3 + 4)
    assert {"Kind": "Made", "Label": "Overpair", "Count": 6, "Probability": 0.6} in found


def test_a_range_file_is_never_overwritten(saved):
    path = saved("KK", "range.csv")
    assert "names the input file" in refusal("hits", f"@{path}", "-o", path)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("AK --dead 2c", "give a board too"),
        ("AK --board 2c3c", "2 board cards"),
        ("AK --board 2c3c4c5c6c7c", "three, four or five"),
        ("AK --board 2c3c4c --dead 2c", "2c is repeated"),
        ("AhKh --board Ah3c4c", "Ah is repeated"),
        ("AA --board AhAdAc", "leave it empty"),
        ("AhKhQdJd", "exactly two. In a range"),
        ("AK --short-deck", "takes the standard deck"),
        ("@nowhere.txt", "nowhere.txt"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal("hits", *arguments.split())
