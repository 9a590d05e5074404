"""The quick ways to a Strength agree with the general one, refusals included."""

import random

import polars as pl
import pytest

import plain
import pokertables
from pokertables import Deck, PokerError, hand_strength
from pokertables.cards import numbers
from pokertables.cards.card import NAMES
from pokertables.kernels import scorer
from pokertables.models import kernel_inputs
from pokertables.questions import strength
from pokertables.warehouse.folder import Folder

DECKS = [Deck(), Deck(short_deck=True), Deck(decks=3), Deck(jokers=2, wild=2)]
INTEGERS = [pl.Int8, pl.Int16, pl.Int32, pl.Int64, pl.UInt8, pl.UInt16, pl.UInt32, pl.UInt64]
ANY_SEVEN = list("abcdefg")
SPLIT = ["hole1", "hole2", "flop1", "flop2", "flop3", "turn", "river"]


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


def as_numbers(hands, names, notation):
    number_of = {face: number for number, face in numbers.FACES_OF[notation].items()}
    frame = pl.DataFrame([list(map(number_of.get, hand)) for hand in hands], names, orient="row")
    if notation != "uci":
        return frame
    pairs = ((pl.col(name) // 100, pl.col(name) % 100) for name in names)
    return frame.select(part.alias(f"x{n}") for n, part in enumerate(sum(pairs, ())))


@pytest.fixture
def compare(monkeypatch):
    """Checks a frame against the same numbers as text, and says whether the quick way took it."""
    quick_way, taken = strength._of_card_numbers, []

    def watched(*arguments):
        taken.append(quick_way(*arguments))
        return taken[-1]

    def compared(frame, **options):
        def scored(given):
            return given.select(pokertables.strength(*given.columns, **options)).rows()

        expected = outcome(scored, frame.cast(pl.String))
        taken.clear()
        assert outcome(scored, frame) == expected
        return all(taken)

    monkeypatch.setattr(strength, "_of_card_numbers", watched)
    return compared


@pytest.fixture
def uncompiled(monkeypatch):
    """Each type and number of columns would be compiled apart."""
    monkeypatch.setattr(scorer, "compiled_if_worthwhile", lambda _, kernel: kernel.interpreted)


@pytest.mark.parametrize("notation", ["id", "code", "uci"])
def test_numbers_of_every_type_in_chunks_and_slices(compare, uncompiled, notation):
    chance = random.Random(4)
    frame = as_numbers([dealt(chance, 7) for _ in range(30)], ANY_SEVEN, notation)
    types = INTEGERS[notation == "code" :]  # An Int8 holds no ace's code.
    for cast in [*types, {name: chance.choice(types) for name in frame.columns}]:
        typed = frame.cast(cast)
        assert compare(pl.concat([typed[3:9], typed[11:]], rechunk=False), notation=notation)
    assert not compare(frame.cast(pl.Int128), notation=notation)
    for wrong in (-1, 0, 100, 512 + 21, 2**16 + 1, 2**32 + 1, -(2**63), None):
        for name in frame.columns[-2:]:
            spoilt = frame.with_columns(frame[name].clone().scatter(7, wrong))
            compare(spoilt, notation=notation, strict=False)


@pytest.mark.parametrize(
    ("names", "options"),
    [
        (ANY_SEVEN, {}),
        (ANY_SEVEN[:6], {"deck": Deck(short_deck=True)}),
        (ANY_SEVEN, {"deck": Deck(wild=2)}),
        (SPLIT[::-1], {}),
        (ANY_SEVEN, {"game": "stud-hi-lo"}),
        (ANY_SEVEN[:5], {"game": "2-7"}),
    ],
)
def test_numbers_with_nulls(compare, uncompiled, names, options):
    chance = random.Random(5)
    hands = [dealt(chance, len(names), options.get("deck")) for _ in range(60)]
    hands = [[face if chance.random() < 0.85 else None for face in hand] for hand in hands]
    assert compare(as_numbers(hands, names, "id")[3:], notation="id", **options)


def test_numbers_a_buffer_at_a_time(monkeypatch, uncompiled):
    monkeypatch.setattr(scorer, "_LONG_CHUNK", 1)
    chance = random.Random(7)
    frame = as_numbers([dealt(chance, 7) for _ in range(30)], ANY_SEVEN, "id")
    frame[25, "a"] = frame[26, "g"] = None
    chunked = pl.concat([frame[:4], frame[4:20], frame[20:]], rechunk=False)
    unaligned = [frame["a"], *chunked.get_columns()[1:]]
    expected = frame.select(pokertables.strength(pl.all().cast(str), notation="id").fill_null(0))
    for columns in (chunked.get_columns(), unaligned):
        found = kernel_inputs.scorer(Folder.find()).strengths_of_numbers(columns, "id", 2)
        assert found.tolist() == expected["Strength"].to_list()


@pytest.mark.parametrize(
    ("hand", "names", "options"),
    [
        ([51, 51, 51, 51, 51, 0, 1], ANY_SEVEN, {}),
        ([51, 51, None, None, None], ANY_SEVEN[:5], {}),
        ([51, 51, 50, 49, 48], ANY_SEVEN[:5], {"deck": Deck(decks=2)}),
        ([0, 20, 30, 40, 50], ANY_SEVEN[:5], {"deck": Deck(short_deck=True)}),
        (range(7), ANY_SEVEN, {"game": "2-7"}),
        (range(7), SPLIT, {"game": "razz"}),
        (range(6), ["hole1", "hole2", "hole3", *SPLIT[2:5]], {}),
    ],
)
def test_numbers_that_need_a_closer_look(compare, uncompiled, hand, names, options):
    assert not compare(as_numbers([hand], names, "id").cast(pl.Int64), notation="id", **options)


def test_many_numbers_in_the_compiled_loop(compare):
    chance = random.Random(6)
    hands = [[*dealt(chance, 6), None] for _ in range(12_345)]
    frame = as_numbers(hands, ANY_SEVEN, "id").cast(pl.Int8)
    assert compare(frame, notation="id")
    assert compare(pl.concat([frame[7:6_000], frame[1:]], rechunk=False), notation="id")
    for wrong in (frame["b"][-1], -128, 52):
        spoilt = frame.with_columns(frame["a"].clone().scatter(12_344, wrong))
        assert not compare(spoilt, notation="id")


def test_many_numbers_with_no_nulls(compare):
    chance = random.Random(8)
    frame = as_numbers([dealt(chance, 7) for _ in range(12_345)], ANY_SEVEN, "id")
    assert compare(frame, notation="id") and compare(frame, notation="id", deck=Deck(wild=2))
    for wrong in (frame["b"][-1], -1, 52, 63, 64 + frame["a"][-1]):
        spoilt = frame.with_columns(frame["a"].clone().scatter(12_344, wrong))
        assert not compare(spoilt, notation="id")
