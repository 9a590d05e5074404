"""The SQL macros' twins in Python: one hand's strength, and tests of a hand or a column of them."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Protocol, TypedDict, TypeVar, Unpack, cast, overload

import polars as pl

from pokertables.cards import cells, deals, hand_text, numbers, spellings
from pokertables.cards.card import JOKER, NAMES, SUIT_LETTERS, rank_of
from pokertables.cards.deck import STANDARD, Deck
from pokertables.cards.games import HOLDEM
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError, quoted, user_path
from pokertables.kernels.scorer import OneHandScorer
from pokertables.models import kernel_inputs
from pokertables.questions import rows
from pokertables.questions.score import score
from pokertables.questions.strength import strength
from pokertables.warehouse.folder import Dir, Folder

Cards = str | Sequence[str] | Sequence[int]
Answer = TypeVar("Answer", covariant=True)


def hand_strength(
    cards: Cards,
    board: Cards | None = None,
    *,
    notation: Notation | None = None,
    deck: Deck | None = None,
    dir: Dir = None,
) -> int:
    """The Strength of one hand, or of hole cards and a `board`. Higher wins, and equal is a tie.

    It checks the cards as `score` does. For a column of hands, use `strength`.
    """
    try:
        scorer = _one_hand_scorer(notation, deck, dir)  # type: ignore[arg-type]
    except TypeError:  # An argument cannot be hashed. Uncached, it is refused by name.
        scorer = _one_hand_scorer.__wrapped__(notation, deck, dir)
    words = cards.split(" ") if isinstance(cards, str) else cards if isinstance(cards, list) else ()
    if board is None and (found := scorer.strength(words)):
        return found
    text, shared = hand_text.as_text(cards), hand_text.as_text(board)
    words_of = str.split if notation else spellings.short_words
    own = words_of(text)
    if (board is None or len(own) in HOLDEM.hole_sizes) and (
        found := scorer.strength(own + words_of(shared))
    ):
        return found
    # The rarer spellings, and every mistake.
    board = None if board is None else shared
    return int(score(text, board=board, notation=notation, deck=deck, dir=dir)["Strength"].item())


@lru_cache(maxsize=16)
def _one_hand_scorer(notation: Notation | None, deck: Deck | None, dir: Dir) -> OneHandScorer:
    """The folder is found once: that takes longer than a hand, and any holds the same rows."""
    folder, notation = Folder.find(dir, deck), numbers.check_notation(notation)
    if notation:
        faces = {word: face for face, word in enumerate(numbers.spelling(notation))}
    else:
        faces = spellings.short_cards() | {NAMES[JOKER]: JOKER}
    lookups = kernel_inputs.read(folder, "RankLookup", "FlushLookup")
    return OneHandScorer(folder.deck, faces, *lookups)


@lru_cache(maxsize=16)
def _categories(deck: Deck | None, dir: str | None) -> list[str | None]:
    """By Strength, in lower case."""
    return kernel_inputs.scorer(Folder.find(dir, deck)).results["Hand"].str.to_lowercase().to_list()


class _Keywords(TypedDict, total=False):
    notation: Notation | None
    deck: Deck | None
    dir: Dir


class OfCards(Protocol[Answer]):
    """A function that answers in kind: for an expression, a Series of hands, or one hand."""

    @overload
    def __call__(self, cards: pl.Expr, **keywords: Unpack[_Keywords]) -> pl.Expr: ...
    @overload
    def __call__(self, cards: pl.Series, **keywords: Unpack[_Keywords]) -> pl.Series: ...
    @overload
    def __call__(self, cards: Cards, **keywords: Unpack[_Keywords]) -> Answer: ...


def _in_kind(
    cards: object, of_column: Callable[[pl.Expr], pl.Expr], of_text: Callable[[str], object]
) -> Any:
    if isinstance(cards, pl.Expr):
        return of_column(cards)
    if isinstance(cards, pl.Series) or hasattr(cards, "iloc"):  # pandas
        hands = pl.DataFrame({"Cards": cards})
        if not hand_text.is_one_hand(cells.as_text(hands["Cards"].head(8)).to_list()):
            return hands.select(of_column(pl.col("Cards"))).to_series()
    try:
        return None if cards is None else of_text(hand_text.as_text(cards))
    except PokerError as error:
        if isinstance(cards, str) and cards.isidentifier() and cards.islower():
            raise PokerError(f"{error}. For a column, give pl.col({quoted(cards)})") from None
        raise


def _predicate(name: str) -> OfCards[bool]:
    hand = name.removeprefix("is_").replace("_", " ")

    def holds(
        cards: Any, *, notation: Notation | None = None, deck: Deck | None = None, dir: Dir = None
    ) -> Any:
        folder = str(user_path(dir)) if dir else None

        def of_column(column: pl.Expr) -> pl.Expr:
            strengths = strength(column, notation=notation, deck=deck, dir=dir)
            is_hand = pl.Series(_categories(deck, folder)) == hand
            return pl.lit(is_hand).gather(strengths).alias(name)

        def of_text(text: str) -> bool:
            found = hand_strength(text, notation=notation, deck=deck, dir=dir)
            return _categories(deck, folder)[found] == hand

        return _in_kind(cards, of_column, of_text)

    holds.__name__ = holds.__qualname__ = name
    holds.__doc__ = f"Whether the best five of the cards are a {hand}, and nothing better."
    return holds


is_royal_flush = _predicate("is_royal_flush")
is_straight_flush = _predicate("is_straight_flush")
is_four_of_a_kind = _predicate("is_four_of_a_kind")
is_full_house = _predicate("is_full_house")
is_flush = _predicate("is_flush")
is_straight = _predicate("is_straight")
is_three_of_a_kind = _predicate("is_three_of_a_kind")
is_two_pair = _predicate("is_two_pair")
is_pair = _predicate("is_pair")


def _of_each_card(name: str, parts: pl.Series, meaning: str) -> OfCards[list[Any]]:
    """The function `name`, which gives each card's entry among the `parts`."""

    def of_cards(cards: Any, *, notation: Notation | None = None, deck: Deck | None = None) -> Any:
        notation = numbers.check_notation(notation)

        def of_series(column: pl.Series) -> pl.Series:
            read, bad = cells.read([column], notation), deals.BadRows(len(column))
            deals.check_cards(read[0].faces, read, deck or STANDARD, bad)
            rows.raise_first(bad, [column])
            faces = pl.Series(read[0].faces.T).arr.to_list().list.filter(pl.element() <= JOKER)
            listed = faces.list.eval(pl.element().replace_strict(range(JOKER + 1), parts))
            return pl.select(pl.when(column.is_not_null()).then(listed)).to_series()

        def of_column(hands: pl.Expr) -> pl.Expr:
            listed = hands.map_batches(of_series, pl.List(parts.dtype), is_elementwise=True)
            return listed.name.suffix(name.removeprefix("card"))

        return _in_kind(
            cards, of_column, lambda text: of_series(pl.Series("Cards", [text])).to_list()[0]
        )

    of_cards.__name__ = of_cards.__qualname__ = name
    of_cards.__doc__ = f"{meaning} of each card in the order given, or None for a joker."
    return cast(OfCards[list[Any]], of_cards)


_RANKS = pl.Series([*map(rank_of, range(JOKER)), None], dtype=pl.Int32)
_SUITS = pl.Series([*(SUIT_LETTERS[face % 4] for face in range(JOKER)), None])
card_ranks: OfCards[list[int]] = _of_each_card("card_ranks", _RANKS, "The rank, 2 to 14,")
card_suits: OfCards[list[str]] = _of_each_card("card_suits", _SUITS, "The suit, c, d, h or s,")
