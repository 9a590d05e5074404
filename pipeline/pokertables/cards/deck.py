"""The one description of a deck."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import ClassVar

from pokertables.cards.card import JOKER, RANKS, rank_letter, rank_of
from pokertables.cards.spellings import RANK_SPELLINGS
from pokertables.errors import PokerError, in_callers_terms, option, quoted, whole_number

MOST_DECKS = 8


@dataclass(frozen=True, init=False)
class Deck:
    """The cards that hands are dealt from. `Deck()` is the standard 52.

    Choose one of: `decks` shuffled together (up to eight), the `short_deck` (six to ace), or
    wild cards (`jokers`, a `wild` rank such as 2 or "J", or both).

    >>> Deck(jokers=1, wild="2").size
    53
    """

    most_cards: ClassVar = 7
    """How many cards a scored hand may have: the lookups hold no more."""

    decks: int
    short_deck: bool
    jokers: int
    wild: int | None

    def __init__(
        self,
        decks: int = 1,
        *,
        short_deck: bool = False,
        jokers: int = 0,
        wild: int | str | None = None,
    ) -> None:
        object.__setattr__(self, "decks", whole_number(decks, option("decks"), 1, MOST_DECKS))
        if short_deck not in (True, False):
            raise PokerError(f"short_deck is true or false, without quotes, not {short_deck!r}")
        object.__setattr__(self, "short_deck", bool(short_deck))
        object.__setattr__(self, "jokers", whole_number(jokers, option("jokers"), 0, 2))
        object.__setattr__(self, "wild", None if wild is None else parse_rank(wild))
        if (decks > 1) + self.short_deck + self.has_wilds > 1:
            raise PokerError(
                f"{self.phrase} is not supported: choose one of {option('decks')}, "
                f"{option('short_deck', True)}, "
                f"or wild cards ({option('jokers')}, {option('wild')})"
            )

    @property
    def has_wilds(self) -> bool:
        return self.jokers > 0 or self.wild is not None

    @property
    def lowest_rank(self) -> int:
        return 6 if self.short_deck else 2

    @cached_property
    def natural_ranks(self) -> tuple[int, ...]:
        return tuple(rank for rank in RANKS if rank >= self.lowest_rank and rank != self.wild)

    @cached_property
    def copies(self) -> tuple[int, ...]:
        """How many of each face the deck holds; the joker's is last."""
        plain = (self.decks * (rank_of(face) >= self.lowest_rank) for face in range(JOKER))
        return (*plain, self.jokers)

    @cached_property
    def cards(self) -> tuple[int, ...]:
        """Every card's face, once for each copy."""
        return tuple(face for face, copies in enumerate(self.copies) for _ in range(copies))

    @property
    def size(self) -> int:
        return len(self.cards)

    def is_wild(self, face: int) -> bool:
        return face == JOKER or rank_of(face) == self.wild

    @property
    def wild_count(self) -> int:
        return sum(map(self.is_wild, self.cards))

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """The sizes that HandCounts counts. Any deck scores hands of up to `most_cards`."""
        return (5,) if self.has_wilds else (5, 7)

    @property
    def options(self) -> str:
        """The command-line options that choose this deck."""
        chosen = [
            f"--decks {self.decks}" if self.decks > 1 else "",
            "--short-deck" if self.short_deck else "",
            f"--jokers {self.jokers}" if self.jokers else "",
            f"--wild {rank_letter(self.wild)}" if self.wild else "",
        ]
        return " ".join(filter(None, chosen))

    @property
    def name(self) -> str:
        """`standard`, `decks-2`, `jokers-1-wild-2`: also the name of its tables' subfolder."""
        return self.options.replace("--", "").replace(" ", "-") or "standard"

    @property
    def phrase(self) -> str:
        """The deck as the caller would choose it, for messages.

        >>> Deck(jokers=1, wild="J").phrase, Deck().phrase
        ('Deck(jokers=1, wild=11)', 'the standard deck')
        """
        if not self.options:
            return "the standard deck"
        chosen = (f"{k}={v}" for k, v in asdict(self).items() if v != getattr(STANDARD, k))
        return in_callers_terms(command=self.options, python=f"Deck({', '.join(chosen)})")

    def refuse_wilds(self, what: str) -> None:
        if self.has_wilds:
            raise PokerError(f"{what} is not supported with wild cards ({self.phrase})")

    def check_hand_size(self, size: int, sizes: tuple[int, ...] = (5, 7)) -> None:
        """For counting or dealing hands of one of `sizes`."""
        if not isinstance(size, int) or size not in sizes:
            allowed = f"{', '.join(map(str, sizes[:-1]))} or {sizes[-1]}"
            raise PokerError(f"{option('size')} must be {allowed}, not {size!r}")
        if size > 5:
            self.refuse_wilds(f"counting hands of {size} cards")


def parse_rank(text: object) -> int:
    """
    >>> parse_rank("Q"), parse_rank("deuces"), parse_rank(14)
    (12, 2, 14)
    """
    rank = (RANK_SPELLINGS | {"sixe": 6}).get(str(text).strip().lower().removesuffix("s"))
    if rank is None:
        raise PokerError(f"{quoted(text)} is not a rank: write 2 to 10, J, Q, K or A")
    return rank


STANDARD = Deck()
