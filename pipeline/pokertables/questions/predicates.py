"""The SQL macros' twins in Python: one hand's strength, and tests of a hand or a column of them."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Protocol, cast, overload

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
        faces = {word: face for face, word in numbers.spelling(notation).items()}
    else:
        faces = spellings.short_cards() | {NAMES[JOKER]: JOKER}
    lookups = kernel_inputs.read(folder, "RankLookup", "FlushLookup")
    return OneHandScorer(folder.deck, faces, *lookups)


@lru_cache(maxsize=16)
def _categories(deck: Deck | None, dir: str | None) -> list[str | None]:
    """By Strength, in lower case."""
    return kernel_inputs.scorer(Folder.find(dir, deck)).results["Hand"].str.to_lowercase().to_list()


class Predicate(Protocol):
    @overload
    def __call__(
        self,
        cards: pl.Expr,
        *,
        notation: Notation | None = ...,
        deck: Deck | None = ...,
        dir: Dir = ...,
    ) -> pl.Expr: ...
    @overload
    def __call__(
        self,
        cards: pl.Series,
        *,
        notation: Notation | None = ...,
        deck: Deck | None = ...,
        dir: Dir = ...,
    ) -> pl.Series: ...
    @overload
    def __call__(
        self,
        cards: Cards,
        *,
        notation: Notation | None = ...,
        deck: Deck | None = ...,
        dir: Dir = ...,
    ) -> bool: ...


def _in_kind(
    cards: object,
    of_column: Callable[[pl.Expr], pl.Expr],
    of_text: Callable[[str], object],
) -> object:
    """An expression for an expression, a Series for a Series of hands, a value for one hand."""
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


def _predicate(name: str) -> Predicate:
    hand = name.removeprefix("is_").replace("_", " ")

    def holds(
        cards: object,
        *,
        notation: Notation | None = None,
        deck: Deck | None = None,
        dir: Dir = None,
    ) -> object:
        folder = str(user_path(dir)) if dir else None

        def of_column(column: pl.Expr) -> pl.Expr:
            strengths = strength(column, notation=notation, deck=deck, dir=dir)
            return (
                pl.lit(pl.Series(_categories(deck, folder)) == hand).gather(strengths).alias(name)
            )

        def of_text(text: str) -> bool:
            found = hand_strength(text, notation=notation, deck=deck, dir=dir)
            return _categories(deck, folder)[found] == hand

        return _in_kind(cards, of_column, of_text)

    holds.__name__ = holds.__qualname__ = name
    holds.__doc__ = f"Whether the best five of the cards are a {hand}, and nothing better."
    return cast(Predicate, holds)


is_royal_flush = _predicate("is_royal_flush")
is_straight_flush = _predicate("is_straight_flush")
is_four_of_a_kind = _predicate("is_four_of_a_kind")
is_full_house = _predicate("is_full_house")
is_flush = _predicate("is_flush")
is_straight = _predicate("is_straight")
is_three_of_a_kind = _predicate("is_three_of_a_kind")
is_two_pair = _predicate("is_two_pair")
is_pair = _predicate("is_pair")


def _of_each_card(
    cards: object,
    suffix: str,
    part: Callable[[int], object],
    dtype: pl.DataType,
    notation: Notation | None,
    deck: Deck | None,
) -> object:
    notation = numbers.check_notation(notation)
    parts = pl.Series([*map(part, range(JOKER)), None], dtype=dtype)

    def of_series(column: pl.Series) -> pl.Series:
        read, bad = cells.read([column], notation), deals.BadRows(len(column))
        deals.check_cards(read[0].faces, read, deck or STANDARD, bad)
        rows.raise_first(bad, [column])
        faces = pl.Series(read[0].faces.T).arr.to_list().list.filter(pl.element() <= JOKER)
        listed = faces.list.eval(pl.element().replace_strict(range(JOKER + 1), parts))
        return pl.select(pl.when(column.is_not_null()).then(listed)).to_series()

    def of_column(hands: pl.Expr) -> pl.Expr:
        listed = hands.map_batches(of_series, return_dtype=pl.List(dtype), is_elementwise=True)
        return listed.name.suffix(suffix)

    return _in_kind(
        cards, of_column, lambda text: of_series(pl.Series("Cards", [text])).to_list()[0]
    )


@overload
def card_ranks(
    cards: pl.Expr, *, notation: Notation | None = ..., deck: Deck | None = ...
) -> pl.Expr: ...
@overload
def card_ranks(
    cards: pl.Series, *, notation: Notation | None = ..., deck: Deck | None = ...
) -> pl.Series: ...
@overload
def card_ranks(
    cards: Cards, *, notation: Notation | None = ..., deck: Deck | None = ...
) -> list[int]: ...
def card_ranks(
    cards: Cards | pl.Expr | pl.Series,
    *,
    notation: Notation | None = None,
    deck: Deck | None = None,
) -> object:
    """The rank of each card in the order given: 2 to 14, or None for a joker.

    >>> card_ranks("Ah 10c 2d")
    [14, 10, 2]
    """
    return _of_each_card(cards, "_ranks", rank_of, pl.Int32(), notation, deck)


@overload
def card_suits(
    cards: pl.Expr, *, notation: Notation | None = ..., deck: Deck | None = ...
) -> pl.Expr: ...
@overload
def card_suits(
    cards: pl.Series, *, notation: Notation | None = ..., deck: Deck | None = ...
) -> pl.Series: ...
@overload
def card_suits(
    cards: Cards, *, notation: Notation | None = ..., deck: Deck | None = ...
) -> list[str]: ...
def card_suits(
    cards: Cards | pl.Expr | pl.Series,
    *,
    notation: Notation | None = None,
    deck: Deck | None = None,
) -> object:
    """The suit of each card in the order given: c, d, h or s, or None for a joker.

    >>> card_suits("Ah 10c 2d")
    ['h', 'c', 'd']
    """
    return _of_each_card(
        cards, "_suits", lambda face: SUIT_LETTERS[face % 4], pl.String(), notation, deck
    )
