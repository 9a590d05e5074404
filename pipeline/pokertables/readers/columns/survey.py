"""Which columns of a sample hold cards."""

import re
from collections.abc import Iterable
from statistics import median_high

import polars as pl

from pokertables.cards import spellings
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError
from pokertables.parsing import cells
from pokertables.readers.columns import cardlike, numeric
from pokertables.readers.columns.cardlike import Look

_CELLS_TO_LOOK_AT = 200
_OUR_OWN = re.compile(r"BestFive\d*(_scored)*")


def looks_of(column: pl.Series) -> list[Look]:
    """How the column's first cells look, leaving out the empty ones."""
    try:
        texts = cells.as_text(column.alias("").drop_nulls())  # Polars takes ^x$ for a pattern.
    except PokerError:
        return [Look(0, 1, False, ())]
    telling = [text for text in texts.unique() if not cardlike.look(text).is_empty]
    return list(map(cardlike.look, texts.filter(texts.is_in(telling)).head(_CELLS_TO_LOOK_AT)))


def usual_size(columns: Iterable[list[Look]], notation: Notation | None) -> int:
    """How many cards some columns usually hold between them, when they hold any."""
    total = 0
    for looks in filter(None, columns):
        total += median_high(len(look.integers) if notation else look.cards for look in looks)
    return total // 2 if notation == "uci" else total


def size_in(sample: pl.DataFrame, names: Iterable[str], notation: Notation | None) -> int:
    return usual_size((looks_of(sample[name]) for name in names), notation)


class Survey:
    """What a sample shows of each column."""

    def __init__(
        self, sample: pl.DataFrame, notation: Notation | None, option: str, *, one_hand: bool
    ) -> None:
        self.sample, self.option, self.notation = sample, option, notation
        self.looks = {c.name: looks_of(c) for c in sample if not _OUR_OWN.fullmatch(c.name)}
        texts, doubtful = self._text_columns(one_hand)
        headed_uci = numeric.uci_columns(self.looks) if notation in (None, "uci") else []
        if headed_uci and not texts:
            self.notation, self.names = "uci", headed_uci
        else:
            found = numeric.card_columns(self.looks, notation) if notation else texts
            self.names = self._with_siblings(found)
        if not notation and (doubtful := [name for name in doubtful if name not in self.names]):
            raise self.cannot_tell(
                f"{doubtful[0]} holds cards in some rows, and other text in most"
            )
        if not texts and self.notation != "uci":
            numeric.refuse_loose_suits(sample)
        if not self.names:
            raise self._no_cards()
        if doubt := self._doubt():
            raise self.cannot_tell(doubt)
        self.unseen = tuple(
            n for n, looks in self.looks.items() if not looks and n not in self.names
        )

    def size(self, *names: str) -> int:
        return usual_size([self.looks[name] for name in names], self.notation)

    def cannot_tell(self, why: str) -> PokerError:
        return PokerError(f"cannot tell which columns to use: {why}. Name them with {self.option}")

    def _doubt(self) -> str | None:
        """Why the columns that were found may be too many, or too few."""
        own = [name for name in self.names if not cardlike.names_board(name)]
        if len(own) > 1 and (out := list(filter(cardlike.names_out_of_play, own))):
            return f"{out[0]} holds cards, but they seem to be out of play"
        first, *rest = self.names
        is_spare = cardlike.stem(first) in (None, "column") and self.size(*rest) >= 5
        if self.notation in ("code", "id") and is_spare and numeric.counts_rows(self.looks[first]):
            return f"{first} fits the notation, but seems to count rows"
        if more := numeric.more_cards(self.sample, self.looks, self.names, self.notation):
            return f"{', '.join(more)} may hold cards too, besides {', '.join(self.names)}"
        return None

    def _text_columns(self, one_hand: bool) -> tuple[list[str], list[str]]:
        """Those that hold cards, and those that do only now and then."""
        found = [name for name in self.looks if self._share_of_cards(name) > 0]
        # Beside cards written rank first, a column of HJ or S2 is a position or a seat.
        plain = [name for name in found if not self._is_suit_first(name)]
        named = list(filter(cardlike.names_only_cards, found))
        found = [name for name in found if name in plain or name in named or not plain]
        sure = [name for name in found if name in named or self._share_of_cards(name) >= 0.5]
        # Beside columns that are named as a whole hand, initials or timings are not more cards.
        if one_hand and self._is_whole_hand(named):
            return [n for n in sure if n in named or self._share_of_cards(n) == 1], []
        return sure, [n for n in found if n not in sure and self._share_of_cards(n) >= 0.1]

    def _is_whole_hand(self, names: list[str]) -> bool:
        board = list(filter(cardlike.names_board, names))
        if not board:
            return len(names) == 1 and self.size(*names) >= 5
        most = {name: max(look.cards for look in self.looks[name]) for name in names}
        return (sum(most.values()), sum(most[name] for name in board)) == (7, 5)

    def _share_of_cards(self, name: str) -> float:
        looks, is_named = self.looks[name], cardlike.names_only_cards(name)
        alone = len(self.looks) == 1
        cards = sum(
            k.is_cards or (is_named and k.cards > 1) or (alone and k.is_class) for k in looks
        )
        return cards / max(len(looks), 1)

    def _is_suit_first(self, name: str) -> bool:
        texts = cells.as_text(self.sample[name].drop_nulls().head(_CELLS_TO_LOOK_AT))
        cards = [text.strip().lower() for text in texts if cardlike.look(text).is_cards]
        return bool(cards) and all(re.fullmatch(spellings.SUIT_FIRST, text) for text in cards)

    def _with_siblings(self, found: list[str]) -> list[str]:
        """Add the columns that belong with these, though the sample shows no cards in them."""
        stems = {cardlike.stem(name) for name in found} - {None, "column"}
        has_flop = any(cardlike.street_order(name) == 1 for name in found)

        def belongs(name: str) -> bool:
            looks = self.looks[name]
            if cardlike.stem(name) in stems:
                return True
            if cardlike.stem(name) == "column" and len(found) > 1 and not self.notation:
                texts = cells.as_text(self.sample[name].drop_nulls())
                return bool(looks) and all(map(cardlike.is_near_miss, texts))
            if not cardlike.names_only_cards(name):
                return False
            is_object = self.sample[name].dtype == pl.Struct  # To be refused, not passed over.
            return not looks or ((has_flop or is_object) and cardlike.names_board(name))

        return [name for name in self.looks if name in found or belongs(name)]

    def _no_cards(self) -> PokerError:
        if self.notation is None:
            numeric.refuse_bare_numbers(self.looks)
        first_cells = " ".join(map(str, self.sample.head(5).rows()))
        if len(re.findall(r"\b(?:10|[2-9TJQKA])\?", first_cells)) >= 5:
            return PokerError(
                "the suits were lost when the file was saved, and are now '?': save it as CSV UTF-8"
            )
        shown = ", ".join(list(self.looks)[:20])
        return self.cannot_tell(f"none of them looks like cards ({shown})")
