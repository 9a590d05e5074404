"""Which columns of a sample hold cards."""

import re
from collections.abc import Iterable
from statistics import median_high

import polars as pl

from pokertables.cards import cells, numbers, spellings
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError
from pokertables.files import cardlike
from pokertables.files.cardlike import Look

_CELLS_TO_LOOK_AT = 200
_OUR_OWN = re.compile(r"BestFive\d*(_scored)*")


def uci_columns(names: Iterable[str]) -> list[str]:
    """S1,C1,S2,C2…, if the header has them."""
    spelt = {name.strip().upper(): name for name in names}
    pairs = [(f"S{n}", f"C{n}") for n in range(1, 11) if {f"S{n}", f"C{n}"} <= spelt.keys()]
    return [spelt[name] for pair in pairs for name in pair] if len(pairs) >= 5 else []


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

    def __init__(self, sample: pl.DataFrame, notation: Notation | None, option: str) -> None:
        self.sample, self.option = sample, option
        self.looks = {c.name: looks_of(c) for c in sample if not _OUR_OWN.fullmatch(c.name)}
        self.doubtful: list[str] = []
        self.notation = notation
        headed_uci = uci_columns(self.looks) if notation in (None, "uci") else []
        if headed_uci and not self._text_columns():
            self.notation, self.names = "uci", headed_uci
        else:
            found = self._number_columns(notation) if notation else self._text_columns()
            self.names = self._with_siblings(found)
        if doubtful := [name for name in self.doubtful if name not in self.names]:
            raise self.cannot_tell(
                f"{doubtful[0]} holds cards in some rows, and other text in most"
            )
        self._refuse_loose_suits()
        if not self.names:
            raise self._no_cards()
        if len(self.names) > 1 and (out := list(filter(cardlike.names_out_of_play, self.names))):
            raise self.cannot_tell(f"{out[0]} holds cards, but they seem to be out of play")
        if self.notation in ("code", "id") and self._begins_with_a_row_number():
            raise self.cannot_tell(f"{self.names[0]} fits the notation, but seems to count rows")
        self.unseen = tuple(
            n for n, looks in self.looks.items() if not looks and n not in self.names
        )

    def size(self, *names: str) -> int:
        return usual_size([self.looks[name] for name in names], self.notation)

    def cannot_tell(self, why: str) -> PokerError:
        return PokerError(f"cannot tell which columns to use: {why}. Name them with {self.option}")

    def _refuse_loose_suits(self) -> None:
        """Else the ranks beside them could pass for card numbers."""
        if self.notation == "uci" or self._text_columns():
            return
        suits = [name for name in self.looks if cardlike.names_suit(name) or self._is_suits(name)]
        if len(suits) >= 5:
            raise PokerError(
                f"{', '.join(suits)} hold suits apart from their ranks: join each pair into one "
                "card, such as Ah, or give --notation uci if they are its suit,rank numbers"
            )

    def _is_suits(self, name: str) -> bool:
        column = self.sample[name].drop_nulls()
        return (
            column.dtype == pl.String
            and not column.is_empty()
            and column.str.to_lowercase().is_in(list(spellings.SUIT_SPELLINGS)).all()
        )

    def _begins_with_a_row_number(self) -> bool:
        first, *rest = self.names
        counted = [number for look in self.looks[first] for number in look.integers]
        counts_up = len(counted) > 1 and counted == list(range(counted[0], counted[-1] + 1))
        is_alone = cardlike.stem(first) in (None, "column")
        return counts_up and is_alone and self.size(*rest) >= 5

    def _text_columns(self) -> list[str]:
        found = [name for name in self.looks if self._share_of_cards(name) > 0]
        # Beside cards written rank first, a column of HJ or S2 is a position or a seat.
        plain = [name for name in found if not self._is_suit_first(name)]
        named = list(filter(cardlike.names_only_cards, found))
        found = [name for name in found if name in plain or name in named or not plain]
        sure = [name for name in found if name in named or self._share_of_cards(name) >= 0.5]
        # Beside a column that is named as a whole hand, initials or timings are not more cards.
        if len(named) == 1 and not cardlike.names_board(named[0]) and self.size(named[0]) >= 5:
            return [n for n in sure if n in named or self._share_of_cards(n) == 1]
        self.doubtful = [n for n in found if n not in sure and self._share_of_cards(n) >= 0.1]
        return sure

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

    def _number_columns(self, notation: Notation) -> list[str]:
        def fits(name: str, allowed: Iterable[int]) -> bool:
            looks, allowed = self.looks[name], set(allowed)
            good = sum(bool(look.integers) and set(look.integers) <= allowed for look in looks)
            return good > 0 and 2 * good >= len(looks)

        names = list(self.looks)
        if notation == "uci":
            lists = [
                n for n in names if fits(n, range(1, 14)) and len(self.looks[n][0].integers) > 1
            ]
            runs: list[list[str]] = [[] for _ in names]
            for start, run in enumerate(runs):
                for suit, rank in zip(names[start::2], names[start + 1 :: 2], strict=False):
                    if not (fits(suit, range(1, 5)) and fits(rank, range(1, 14))):
                        break
                    run += [suit, rank]
            return lists or max(runs, key=len, default=[])
        found = [name for name in names if fits(name, numbers.FACES_OF[notation])]
        # An id, a seat or a pot can fit as well, so names come first where there are any.
        lists = [name for name in found if len(self.looks[name][0].integers) > 1]
        groups = [group for group in cardlike.grouped(found) if len(group) > 1]
        named = {*lists, *(n for g in groups for n in g), *filter(cardlike.names_only_cards, found)}
        return [name for name in found if name in named] or found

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
            return not looks or is_object or (has_flop and cardlike.names_board(name))

        return [name for name in self.looks if name in found or belongs(name)]

    def _no_cards(self) -> PokerError:
        if self.notation is None:
            fits = []
            for notation in numbers.FACES_OF:
                names = self._number_columns(notation)
                held = sum(max(len(look.integers) for look in self.looks[name]) for name in names)
                if held >= (10 if notation == "uci" else 5):
                    fits.append(notation)
            if fits:
                return numbers.refusal(["uci"] if "uci" in fits else fits)
        first_cells = " ".join(map(str, self.sample.head(5).rows()))
        if len(re.findall(r"\b(?:10|[2-9TJQKA])\?", first_cells)) >= 5:
            return PokerError(
                "the suits were lost when the file was saved, and are now '?': save it as CSV UTF-8"
            )
        shown = ", ".join(list(self.looks)[:20])
        return self.cannot_tell(f"none of them looks like cards ({shown})")
