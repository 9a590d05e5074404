import random
import re
from itertools import permutations

import numpy as np
import pytest

from helpers import expected
from pokertables import PokerError
from pokertables.cards import omaha_ranges
from pokertables.cards.card import spell
from pokertables.cards.omaha_ranges import every_holding


def weights(text):
    return omaha_ranges.parse_range(text, lambda: np.arange(270_725) / 2707.25)


@pytest.mark.parametrize(("text", "size"), expected("omaha")["holdings"].items())
def test_known_sizes(text, size):
    assert weights(text).sum() == size


def plainly_fits(parts, hole):
    """Deal the cards to the parts in every order, and give each variable what it then meets."""

    def agrees(written, dealt, variables):
        meant = {(w, d) for w, d in zip(written, dealt, strict=True) if w in variables}
        values = {d for _, d in meant}
        is_consistent = len(meant) == len(values) == len({w for w, _ in meant})
        return (
            is_consistent
            and not values & {*written}
            and all(w in (d, "*", *variables) for w, d in zip(written, dealt, strict=True))
        )

    ranks, suits = zip(*parts, strict=True)
    return any(
        agrees(ranks, [c[0] for c in cards], "RON") and agrees(suits, [c[1] for c in cards], "wxyz")
        for cards in permutations(hole, len(parts))
    )


@pytest.mark.parametrize("seed", range(24))
def test_random_patterns_against_a_plain_matcher(seed):
    chance = random.Random(seed)
    parts = [
        (chance.choice("AKRRON***"), chance.choice("shxxyz*****"))
        for _ in range(chance.randint(2, 4))
    ]
    found = weights("".join(rank + suit.strip("*") for rank, suit in parts))
    inside, outside = np.flatnonzero(found).tolist(), np.flatnonzero(found == 0).tolist()
    for place in [p for some in (inside, outside) for p in chance.sample(some, min(len(some), 60))]:
        assert plainly_fits(parts, spell(every_holding()[:, place]).split()) == found[place]


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("QQ+", "QQ,KK,AA"),
        ("44-", "22,33,44"),
        ("T987-KQJT", "KQJT,QJT9,JT98,T987"),
        ("QsJs+", "QsJs,KsQs,AsKs"),
        ("33RR-,AA", "33RR,22RR,AA"),
        ("[2,4,6]A", "A2,A4,A6"),
        ("[Q+]s[3-]", "(As,Ks,Qs):(2,3)"),
        ("[As,K]K", "AsK,KK"),
        ("[A,K]RR", "ARR,KRR"),
        ("AA$ds", "AA:xxyy"),
        ("AA:$ss", "AA:xxyz"),
        ("A$np$ds", "A!RR:xxyy"),
        ("AA,KK:ss!Q", "AA,((KK:ss)!Q)"),
        ("A!K:Q", "(A!K):Q"),
        ("(AK)(AK)", "AxKxAyKy"),
        ("(T9)AK", "Tx9xAyKz"),
        ("(AKQJ)", "AKQJ:xxxx"),
        ("(AAKK)", "AAKK"),
        ("(AK):ss", "AK:ss"),
        ("AA@50,AAA@25,AAK", "AAK,(AA!K)@50"),
        ("(AA@50,KK):ss", "AA:ss@50,KK:ss"),
        ("ss:(AA@50,KK)", "AA:ss@50,KK:ss"),
        ("(AA,KK@50)@50%", "AA@50,KK@25"),
        ("AA@0.5,KK@50", "AA@0.5%,KK@50%"),
        ("5%-15%", "15%!5%"),
        ("100%", "random"),
        (" aa : XXYY ,\r\n kk\r\n\r\nqq-\n", "AA:xxyy,KK,QQ-"),
        ("A♠10♥", "AsTh"),
    ],
)
def test_two_spellings_of_one_range(text, same):
    assert weights(text).any()
    assert (weights(text) == weights(same)).all()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("KK,AAxx", "'AAxx' at character 4 may mean two things: write AA** or AAyy"),
        ("Axxx", "write A*** or Ayyy"),
        ("AKs", "write AxKx or KsA"),
        ("AKQJs", "write AxKxQxJx or JsAKQ"),
        ("AAds", "write AA$ds or AdsA"),
        ("AKo", "write AwKx or AKO"),
        ("(AK),QQ", "write AwKw or AK"),
        ("AAKKds", "has 5 cards: a range is of four-card hands, and $ds"),
        ("15%6h", "'15%6h' at character 1 names another tool's order"),
        ("AA$ts", "'$ts' at character 3 is not read"),
        ("AA#2", "'#' at character 3 is Monker's"),
        ("AA KK", "'K' at character 4 follows a space: put a comma"),
        ("AA,", "the end comes where a term is needed"),
        ("AA,,KK", "',' at character 4 comes where a term is needed"),
        ("", "a term is needed"),
        ("(AA,KK", "the bracket at character 1 should close"),
        ("AA)", "')' at character 3 does not belong"),
        ("AhKhQhJb", "'b' at character 8 does not belong"),
        ("[AK]", "must list single cards"),
        ("AK-AT", "out of step"),
        ("RR+", "no rank to move"),
        ("AsAs,KK", "fits no hand"),
        ("101%", "from 0% to 100%"),
        ("AA@101", "is no weight"),
        ("AA@0.5", "write 50 or 0.5%"),
        ("AA:0.5", "write a weight as in AA@50"),
        ("A!(K@50)", "cannot have weights there"),
        ("(" * 21 + "AA" + ")" * 21, "limited to 20 brackets"),
        ("AA," * 40_000, "limited to 100,000 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_a_mistake_names_its_place_and_its_cure(text, said):
    with pytest.raises(PokerError, match=re.escape(said)):
        weights(text)


def test_any_text_is_read_or_refused():
    chance, read = random.Random(1), 0
    pieces = [*"AK2RO*sxy[](),:!@+-%$ 01.\n", "$ds", "15%", "ſ", "K"]
    for _ in range(2000):
        try:
            read += weights("".join(chance.choices(pieces, k=chance.randint(1, 7)))).max() <= 1
        except PokerError:
            continue
    assert read > 50


@pytest.mark.parametrize(
    ("text", "is_hand"),
    [
        ("As Ks Qs Js", True),
        ("[As,Ks,Qs,Js]", True),
        ("As-Ks-Qs-Js-2c", True),
        ("AsKs", False),
        ("AsKs,AdKd", False),
        ("AsKsQsJs-", False),
        ("AsKsQsJs,AdKdQdJd", False),
    ],
)
def test_cards_are_a_hand_or_a_range(text, is_hand):
    assert bool(omaha_ranges.exact_holding(text)) == is_hand
