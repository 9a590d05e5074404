"""The quick ways to a Strength agree with the general one, refusals included."""

import random

import pytest

import plain
import pokertables
from pokertables import Deck, PokerError, hand_strength
from pokertables.cards.card import NAMES

DECKS = [Deck(), Deck(short_deck=True), Deck(decks=3), Deck(jokers=2, wild=2)]


def dealt(chance, size, deck=None):
    """Half of the hands are from two suits, for the sake of flushes."""
    suits = chance.choice([2, 4])
    return chance.sample([face for face in (deck or Deck()).cards if face % 4 < suits], size)


def outcome(work, *arguments, **options):
    try:
        return work(*arguments, **options)
    except PokerError as error:
        return str(error)


def by_score(cards, board=None, **options):
    return pokertables.score(cards, board=board, **options)["Strength"].item()


def test_one_hand_agrees_with_the_plain_evaluator():
    chance = random.Random(1)
    for _ in range(2_000):
        cards = [NAMES[face] for face in dealt(chance, chance.randint(5, 7))]
        found = [hand_strength(given) for given in (cards, " ".join(cards), "".join(cards))]
        found.append(hand_strength("".join(cards[:2]), cards[2:]))
        assert found == 4 * [plain.strength(cards)] and type(found[0]) is int


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.name)
def test_one_hand_is_checked_as_score_checks_it(deck):
    chance = random.Random(2)
    odd = ["??", "Jk", "2c", "2C", "10♥", "s10", "14s", "ace of spades", "AKs", "1h", "A", "\x1c"]
    seen = set()
    for _ in range(100):
        words = [NAMES[face] for face in dealt(chance, chance.choice([4, 5, 6, 7, 7, 8]), deck)]
        words[chance.randrange(4)] = chance.choice([*odd, *words, *12 * words[:1]])
        gap, held = chance.choice([" ", " ", "", ", "]), chance.choice([None, None, 2, 2, 3])
        given = [gap.join(words[:held]), held and gap.join(words[held:])]
        found = outcome(hand_strength, *given, deck=deck)
        assert found == outcome(by_score, *given, deck=deck), given
        seen.add(type(found))
    assert seen == {int, str}


@pytest.mark.parametrize("deck", DECKS[1:], ids=lambda deck: deck.name)
def test_one_hand_in_other_decks(deck):
    chance = random.Random(3)
    hands = [[NAMES[f] for f in dealt(chance, chance.randint(5, 7), deck)] for _ in range(60)]
    expected = pokertables.score(hands, deck=deck)["Strength"].to_list()
    assert [hand_strength(hand, deck=deck) for hand in hands] == expected


def test_one_hand_needs_no_frame(monkeypatch):
    monkeypatch.delattr("pokertables.questions.predicates.score")
    assert hand_strength("Ah Kh Qh Jh Th") == hand_strength("A♥K♥", "[Qh, Jh, 10h]") == 7462
    assert hand_strength([143, 133, 123, 113, 103], notation="code") == 7462
    assert pokertables.is_royal_flush("AhKhQhJhTh") and not pokertables.is_flush("AhKhQhJhTh")


@pytest.mark.parametrize(
    ("cards", "options", "cause"),
    [
        ("Ah Kh Qh Jh ah", {}, "Ah is repeated"),
        ("Ah Kh Qh Jh", {}, "too few known cards"),
        (None, {}, "too few known cards"),
        (12 * "2c " + "3c", {"deck": Deck(decks=8)}, "repeated too often"),
        ([1, 2, 3, 4, 5], {}, "never guessed"),
        ("Ah Kh Qh Jh Th", {"notation": "id"}, "not a card in the notation id"),
        ("Ah Kh Qh Jh Th", {"deck": {"decks": 2}}, "must be a pokertables.Deck"),
        ("Ah Kh Qh Jh Th", {"dir": ["here"]}, "is not a path"),
    ],
)
def test_one_bad_hand(cards, options, cause):
    with pytest.raises(PokerError, match=cause):
        hand_strength(cards, **options)
