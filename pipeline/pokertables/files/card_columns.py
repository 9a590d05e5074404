"""Which columns hold whose cards. The rules are few and closed, and docs/files.md states them.

1. Columns that the user names win.
2. Nested values are flattened first, and a rank beside its suit is one card.
3. A street's heading binds its column. Other card headings bind if some cell is cards.
4. Any other column of cards takes its role from its shape, if only one reading fits the game.
5. A column that is left over stops the run if it could have changed the answer.

Rule 6, on the rows that are skipped, is header.py.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain, islice, pairwise
from statistics import median_high
from typing import Any, Literal

import numpy as np
import polars as pl

from pokertables.cards import cells, hand_text, numbers, problems, ranges, spellings
from pokertables.cards.card import JOKER, NAMES
from pokertables.cards.cells import MOST_PLACES, Cells, as_text
from pokertables.cards.games import BOARD_SIZE, FLOP_SIZE, GAMES, HAND_SIZE, HOLDEM
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError, choose, in_callers_terms, option, quoted
from pokertables.files import clues
from pokertables.files.clues import Contents, Group, contents, grouped
from pokertables.files.reading import Reading
from pokertables.files.source import Batch

Holds = Literal["hand", "deal", "deal of ranges", "board"]
"""What each row is taken to hold."""

_USE_SHOWDOWN = "For several players a row, use showdown"


@dataclass(frozen=True)
class Flattening:
    """How a row's columns become flat fields, named like `players[1].cards`."""

    suits: Mapping[str, str] = field(default_factory=dict)
    """For a field of ranks, the field of their suits."""
    spread: Collection[str] = ()
    """Lists of texts in which each text is a player's."""

    def of(self, columns: Iterable[pl.Series], needed: Iterable[str] = ()) -> dict[str, pl.Series]:
        fields: dict[str, pl.Series] = {}
        for name, part in chain(*(_flat(each.name, each, self.spread) for each in columns)):
            while name in fields:
                name += "_"
            fields[name] = part
        for rank, suit in self.suits.items():
            if rank in fields and suit in fields:
                card = _card(pl.lit(fields[rank]), pl.lit(fields.pop(suit)))
                fields[rank] = pl.select(card).to_series()
        for name in set(needed) - fields.keys():  # The lists of this batch are shorter.
            fields[name] = pl.repeat(None, len(part), dtype=pl.String, eager=True)
        return {
            name: each if each.name == name else each.alias(name) for name, each in fields.items()
        }


class Sample:
    """What the first rows show of each field."""

    def __init__(self, fields: Mapping[str, pl.Series], reading: Reading, holds: Holds) -> None:
        self.game, self.holds = reading.game, holds
        self.notation = reading.notation or ("uci" if _uci_columns(fields) else None)
        self.rows = {name: _contents_of(column) for name, column in fields.items()}
        self.cells = {
            name: [cell for cell in column if not cell.is_empty]
            for name, column in self.rows.items()
        }
        """Those that are not empty."""

    def size(self, *names: str) -> int:
        """How many cards some columns usually hold between them, when they hold any."""

        def count(cell: Contents) -> int:
            if self.notation:
                return len(cell.integers)
            return min(self.game.hole_sizes, default=0) if cell.may_be_range else len(cell.faces)

        total = sum(median_high([*map(count, self.cells[name])] or [0]) for name in names)
        return total // 2 if self.notation == "uci" else total

    def cards(self, names: Iterable[str]) -> list[list[int]]:
        """Row by row."""
        return [
            [card for cell in row for card in (cell.integers if self.notation else cell.faces)]
            for row in zip(*(self.rows[name] for name in names), strict=True)
        ]

    def overlap(self, some: Iterable[str], others: Iterable[str]) -> float:
        """Of the rows with cards in both sets of columns, the share with the same card in both."""
        rows = zip(self.cards(some), self.cards(others), strict=False)
        shared = [bool(set(ours) & set(theirs)) for ours, theirs in rows if ours and theirs]
        return sum(shared) / max(len(shared), 1)

    @cached_property
    def spelling(self) -> tuple[bool, bool, bool] | None:
        """How most of the file's cards are spelt."""
        texts = (c.text for column in self.cells.values() for c in column[:50] if c.is_cards)
        counts = Counter(_spelling(card) for text in texts for card in re.findall(clues.CARD, text))
        return max(counts, key=counts.__getitem__, default=None)

    def unclear(self, why: str) -> PokerError:
        once, board = (
            in_callers_terms(command=" (once a player)", python=""),
            option("board_columns"),
        )
        cures = {"hand": f"{option('columns')}, and a board's with {board}", "board": board}
        cure = cures.get(self.holds, f"{option('player_columns')}{once} and {board}")
        return PokerError(f"cannot tell which columns to use: {why}. Name them with {cure}")


@dataclass(frozen=True)
class Layout:
    """Whose cards the columns hold: each player's, and the board's."""

    players: tuple[Group, ...]
    board: Group
    notation: Notation | None
    flattening: Flattening = field(default_factory=Flattening)
    sample: Sample | None = None
    """Kept for rule 5, which does not apply if the user named the columns."""
    excused: Collection[str] = ()
    """From rule 5: these only describe the columns in use, or the user overruled them."""

    @property
    def columns(self) -> list[str]:
        return [*chain(*self.players), *self.board]

    def __str__(self) -> str:
        def listed(names: Group) -> str:
            suits = self.flattening.suits
            return ", ".join(f"{n} with {suits[n]}" if n in suits else n for n in names)

        parts = [listed(names) for names in self.players if names]
        if len(parts) > 1:
            parts = [f"player {number}: {part}" for number, part in enumerate(parts, 1)]
        parts += [f"board: {listed(self.board)}"] * bool(self.board)
        return "; ".join(parts) + (f" (notation {self.notation})" if self.notation else "")


def find(rows: pl.DataFrame, reading: Reading, holds: Holds) -> Layout:
    """Rules 1 to 4, on the first `rows`. `check_left_over` applies rule 5 to all."""
    flattening, sample = _flattened(rows, reading, holds)
    board = _named(reading.board_columns, rows, sample) if reading.board_columns else ()
    if reading.columns is not None or reading.player_columns or (board and holds == "board"):
        players, board = _named_roles(rows, reading, sample, board)
        return Layout(players, board, sample.notation, flattening)

    names = [name for name in _card_columns(sample) if name not in board]
    overruled = [name for name in names if board and clues.is_street(name)]
    names = [name for name in names if name not in overruled]
    names, describing = _without_descriptions(sample, names, board, reading)
    if holds == "board":
        players, board = (), _board_alone(sample, names)
    elif holds == "hand":
        players, board = _hand(sample, names, board)
        _check_one_hand(sample, players[0], board)
    else:
        players, board = _deal(sample, names, board)
    return Layout(players, board, sample.notation, flattening, sample, [*overruled, *describing])


def by_headings(names: Sequence[str], notation: Notation | None) -> Layout:
    """One hand from these columns, where there are no rows to look at."""
    board = list(filter(clues.mentions_board, names))
    if all(clues.street_of(name) > 1 for name in board):  # A board starts with the flop.
        has_hole = any(map(clues.mentions_hole, names))
        board = [name for name in names if has_hole and not clues.mentions_hole(name)]
    own = tuple(name for name in names if name not in board)
    return Layout((own,), _as_dealt(board), notation or ("uci" if _uci_columns(names) else None))


# Rule 1: columns that the user names.


def _named(given: Any, rows: pl.DataFrame, sample: Sample) -> Group:
    """Columns by name in any letter case, or by number from 1. A nested one is all its fields."""
    known = list(dict.fromkeys([*rows.columns, *sample.cells]))
    if isinstance(given, str):
        given = [given] if given in known else [name.strip() for name in given.split(",")]
    found: list[str] = []
    for name in map(str, given):
        if name not in known and name.isdecimal() and 1 <= int(name) <= rows.width:
            name = rows.columns[int(name) - 1]
        elif name not in known:
            loose = {each.strip(): each for each in known}
            name = loose[choose(name, loose, "column")]
        parts = [part for part in sample.cells if part.startswith((f"{name}.", f"{name}["))]
        found += [name] if name in sample.cells else parts
    if not found:
        raise PokerError("name at least one column")
    return tuple(found)


def _named_roles(
    rows: pl.DataFrame, reading: Reading, sample: Sample, board: Group
) -> tuple[tuple[Group, ...], Group]:
    players: tuple[Group, ...] = ()
    if reading.columns is not None:
        names = _named(reading.columns, rows, sample)
        players, board = _hand(sample, [name for name in names if name not in board], board)
    elif reading.player_columns:
        players = tuple(_named(n, rows, sample) for n in hand_text.listed(reading.player_columns))
        if not board and reading.street != "preflop":
            board = _unnamed_board(sample, players)
    used = [*chain(*players), *board]
    if repeated := [name for name in used if used.count(name) > 1]:
        raise PokerError(f"the column {repeated[0]!r} is named twice")
    if not sample.notation and sample.holds != "deal of ranges":
        numbers.refuse_bare(sample.cells[name][0].text for name in used if sample.cells[name])
    return players, board


def _unnamed_board(sample: Sample, players: Sequence[Group]) -> Group:
    """A board that was forgotten must not pass for a deal before the flop."""
    used = list(chain(*players))
    rest = [name for name in sample.cells if name not in used and _is_card_column(sample, name)]
    if board := _headed_board(sample, clues.in_number_order(rest)):
        return board
    rest = list(dict.fromkeys(rest + _more_numbers(sample, used)))
    is_whole_hand = sample.size(*players[0]) in sample.game.hand_sizes
    if sample.size(*rest) >= FLOP_SIZE and sample.game.has_board and not is_whole_hand:
        raise PokerError(
            f"no board is named, but there are more cards in {', '.join(rest)}: "
            f"give {option('board_columns')}, or {option('street', 'preflop')} for no board"
        )
    return ()


def _uci_columns(names: Iterable[str]) -> list[str]:
    """S1,C1,S2,C2…, if the header has them."""
    spelt = {name.strip().upper(): name for name in names}
    pairs = [(f"S{n}", f"C{n}") for n in range(1, 11) if {f"S{n}", f"C{n}"} <= spelt.keys()]
    return [spelt[name] for pair in pairs for name in pair] if len(pairs) >= HAND_SIZE else []


# Rule 2: nested values, and ranks beside their suits.


def _flattened(rows: pl.DataFrame, reading: Reading, holds: Holds) -> tuple[Flattening, Sample]:
    fields = Flattening().of(rows)
    sample = Sample(fields, reading, holds)
    spread = tuple(
        name
        for name, column in fields.items()
        if holds.startswith("deal")
        and column.dtype == pl.List(pl.String)
        and any(len(contents(first).faces) > 1 for first in column.list.first())
        and not clues.mentions_board(name)
    )
    flattening = Flattening(_suits_of_ranks(sample), spread)
    if flattening != Flattening():
        sample = Sample(flattening.of(rows), reading, holds)
    return flattening, sample


def _flat(name: str, column: pl.Series, spread: Collection[str]) -> Iterator[tuple[str, pl.Series]]:
    inner = getattr(column.dtype, "inner", None)
    if column.dtype == pl.Struct:
        column = column.alias("")  # Polars takes a name such as ^x$ for a pattern.
        if (text := _object_text(column.dtype, pl.first())) is not None:
            yield name, column.to_frame().select(text).to_series()
        else:
            for part in column.struct.unnest():
                yield from _flat(f"{name}.{part.name}", part, spread)
    elif inner is not None and (inner.is_nested() or name in spread):
        items = column.alias("").cast(pl.List(inner))
        if (text := _object_text(inner, pl.element())) is not None:
            yield name, items.list.eval(text)
        else:
            longest = items.list.len().fill_null(0).clip(0, MOST_PLACES).to_numpy().max(initial=1)
            for place in range(longest):
                item = items.list.get(place, null_on_oob=True)
                yield from _flat(f"{name}[{place + 1}]", item, spread)
    else:
        yield name, column


def _object_text(dtype: Any, value: pl.Expr) -> pl.Expr | None:
    """For a card such as {"rank": "K", "suit": "hearts"}, or a range such as {"AA": 0.5}."""
    types = {key.name: key.dtype for key in getattr(dtype, "fields", [])}
    keys = {name.lower(): name for name in types if not types[name].is_nested()}
    ranks = [keys[key] for key in ("rank", "value", "face", "number", "r", "v") if key in keys]
    suits = [keys[key] for key in ("suit", "s") if key in keys and types[keys[key]] == pl.String]
    if ranks and suits:
        return _card(value.struct.field(ranks[0]), value.struct.field(suits[0]))
    if keys and len(keys) == len(types) and all(ranges.is_range(f"{name}:1") for name in types):
        terms = (f"{name}:" + value.struct.field(name).cast(pl.String) for name in types)
        return pl.concat_str(terms, separator=",", ignore_nulls=True)
    return None


def _card(rank: pl.Expr, suit: pl.Expr) -> pl.Expr:
    ranks, suits = (part.cast(pl.String).str.strip_chars() for part in (rank, suit))
    return pl.concat_str(ranks.str.strip_suffix(".0"), suits, separator=" ", ignore_nulls=True)


def _suits_of_ranks(sample: Sample) -> dict[str, str]:
    """Paired by heading, as rank1 and suit1 are, or else by the side on which the ranks stand."""

    def holding(known: Collection[str]) -> list[str]:
        return [
            name
            for name, column in sample.cells.items()
            if _most(cell.text.lower().removesuffix(".0") in known for cell in column)
        ]

    def card_of(name: str) -> str:
        return re.sub(r"rank|value|face|suit|card|[\W_]|(?<![a-z])[rsv](?![a-z])", "", name.lower())

    suits = holding(spellings.SUIT_SPELLINGS)
    if len(suits) < 2 and not any(map(clues.mentions_cards, suits)):  # It may be C for call.
        return {}
    ranks, names = holding({"1", *spellings.RANK_SPELLINGS}), list(sample.cells)
    undealt = [name for name in names if not sample.cells[name]]
    suits += [name for name in undealt if "suit" in clues.words(name)]
    by_heading = {card_of(name): name for name in undealt + ranks if name not in suits}
    if pairs := {by_heading[card_of(s)]: s for s in suits if card_of(s) in by_heading}:
        return pairs
    before, after = (
        {rank: suit for rank, suit in pairwise(side) if rank in ranks and suit in suits}
        for side in (names, names[::-1])
    )
    return {} if len(suits) < 2 or len(before) == len(after) else max(before, after, key=len)


# Rule 3: which columns hold cards.


def _card_columns(sample: Sample) -> list[str]:
    found = [name for name in sample.cells if _is_card_column(sample, name)]
    if sample.notation:
        found += _number_columns(sample, sample.notation)
    elif not any(cell.is_cards or cell.is_range for name in found for cell in sample.cells[name]):
        _refuse_other_writing(sample)
    names = [name for name in sample.cells if name in found or _is_sibling(sample, name, found)]
    if not names:
        raise sample.unclear(f"none looks like cards ({', '.join(list(sample.cells)[:20])})")
    own = [name for name in names if not clues.mentions_board(name)]
    if len(own) > 1 and (out := list(filter(clues.names_out_of_play, own))):
        raise sample.unclear(f"{out[0]} holds cards, but they seem to be out of play")
    if sample.notation in ("code", "id"):
        _check_numbers(sample, names)
    return names if sample.notation == "uci" else clues.in_number_order(names)


def _is_card_column(sample: Sample, name: str) -> bool:
    column, is_label = sample.cells[name], clues.names_a_label(name)
    is_alone = len(sample.cells) == 1
    if clues.is_street(name) or (clues.names_only_cards(name) and not column):
        return True
    if sample.notation:
        return False
    chance = _by_chance(sample, name)
    cards = [c for c in column if c.is_cards and not (c.text.isalpha() and chance(c.text))]
    if is_alone or clues.names_only_cards(name):
        cards = [cell for cell in column if cell.is_cards or len(cell.faces) > 1]
    if cards and (is_alone or (clues.mentions_cards(name) and not is_label)):
        return True
    # 22 and 15% could be anything, so they count only beside plainer ranges or under a player.
    takes_ranges = sample.holds == "deal of ranges" or is_alone
    is_likely = clues.names_a_player(name) or (not is_label and any(c.is_range for c in column))
    if takes_ranges and is_likely and _most(c.may_be_range or c.is_cards for c in column):
        return True
    is_lone = all(len(cell.faces) == 1 for cell in cards)  # A table can be called 7c.
    return bool(cards) and 2 * len(cards) >= len(column) and not (is_lone and is_label)


def _by_chance(sample: Sample, name: str) -> Callable[[str], bool]:
    """Tells what only spells cards by chance in this column: Asad, HJ, or Th for Thursday."""
    others = [cell.text for cell in sample.cells.get(name, []) if not cell.is_cards]
    is_label = clues.names_a_label(name)
    has_initials = any(re.fullmatch("[A-Z]{2,3}", text) for text in others)

    def is_by_chance(text: str) -> bool:
        if not re.fullmatch("[A-Za-z0-9]{2,3}", text):
            is_word = re.fullmatch("[A-Z][a-z]+", text) or not re.match(clues.TWO_CARDS, text)
            return bool(is_word) and text.isalpha() and text.isascii()
        is_expected = (is_label or has_initials) if text.isalpha() else (is_label and bool(others))
        return is_expected or _spelling(text) != sample.spelling

    return is_by_chance


def _spelling(card: str) -> tuple[bool, bool, bool]:
    """Whether its suit is first, is a plain letter, and is a capital."""
    is_suit_first = bool(re.fullmatch(f"(?i){clues.SUIT_FIRST}", card))
    suit = card[0] if is_suit_first else card[-1]
    return is_suit_first, suit.isascii() and len(card) <= 3, suit.isupper()


def _is_sibling(sample: Sample, name: str, found: Sequence[str]) -> bool:
    """Whether it belongs with these, though the sample shows no cards in it."""
    if clues.is_made_up(name):
        marks = [cell.is_misspelt_card for cell in sample.cells[name]]
        return len(found) > 1 and not sample.notation and bool(marks) and all(marks)
    family, *families = (re.sub(r"[ _.]?\d+", "#", n.strip().lower()) for n in (name, *found))
    return "#" in family and family in families


def _fits(column: list[Contents], allowed: Iterable[int], share: float = 0.5) -> bool:
    cards = set(allowed)
    good = sum(bool(cell.integers) and cards.issuperset(cell.integers) for cell in column)
    return good > 0 and good >= share * len(column)


def _number_columns(sample: Sample, notation: Notation) -> list[str]:
    """Almost any small number could be a card, so lists and headings come first."""
    columns, suits, ranks = sample.cells, range(1, 5), range(1, 14)
    allowed = ranks if notation == "uci" else numbers.FACES_OF[notation]
    found = [name for name in columns if _fits(columns[name], allowed)]
    if notation == "uci" and (headed := _uci_columns(columns)):
        return headed
    lists = [name for name in found if len(columns[name][0].integers) > 1]
    if notation != "uci":
        siblings = [name for group in grouped(found) if len(group) > 1 for name in group]
        headed = [name for name in found if clues.names_only_cards(name) or clues.street_of(name)]
        return lists + siblings + headed or found
    runs = dict[int, list[str]]()  # By where each ends.
    for place, (suit, rank) in enumerate(pairwise(columns)):
        if _fits(columns[suit], suits) and _fits(columns[rank], ranks):
            runs[place + 2] = [*runs.pop(place, []), suit, rank]
    return lists or max(runs.values(), key=len, default=[])


def _counts_rows(column: list[Contents]) -> bool:
    found = [cell.integers for cell in column]
    return len(found) > 1 and any(found == [(n + k,) for k in range(len(found))] for n in found[0])


def _more_numbers(sample: Sample, taken: Sequence[str]) -> list[str]:
    """Other columns that may be cards too: they always fit, and never repeat a card in a row."""
    return [
        name
        for name, column in sample.cells.items()
        if sample.notation in ("code", "id")
        and name not in taken
        and _fits(column, numbers.FACES_OF[sample.notation], share=1)
        and not (_counts_rows(column) or clues.names_a_label(name))
        and not sample.overlap([name], taken)
    ]


def _check_numbers(sample: Sample, names: Sequence[str]) -> None:
    first, *rest = names
    is_plain = "#" not in clues.stem(first) or clues.is_made_up(first)
    if is_plain and sample.size(*rest) >= HAND_SIZE and _counts_rows(sample.cells[first]):
        raise sample.unclear(f"{first} fits the notation, but seems to count rows")
    if more := _more_numbers(sample, names):
        raise sample.unclear(f"{', '.join(more)} may hold cards too, besides {', '.join(names)}")


def _refuse_other_writing(sample: Sample) -> None:
    """The sample shows no cards as text. Say so if they are numbers, or lost their suits."""
    suits = [name for name in sample.cells if "suit" in clues.words(name)]
    if len(suits) >= HAND_SIZE:
        raise PokerError(
            f"{', '.join(suits)} hold suits apart from their ranks, and not as letters: "
            f"write c, d, h or s, or give {option('notation', 'uci')} for its suit,rank numbers"
        )
    fits: list[Notation] = []
    for notation in numbers.FACES_OF:
        names = set(_number_columns(sample, notation))
        held = sum(max(len(cell.integers) for cell in sample.cells[name]) for name in names)
        fits += [notation] * (held >= HAND_SIZE * (2 if notation == "uci" else 1))
    if fits:
        raise numbers.refusal(["uci"] if "uci" in fits else fits)
    text = " ".join(cell.text for column in sample.cells.values() for cell in column[:5])
    if len(re.findall(r"\b(?:10|[2-9TJQKA])\?", text)) >= HAND_SIZE:
        raise PokerError(
            "the suits were lost when the file was saved, and are now '?': save it as CSV UTF-8"
        )


# Rule 4: whose the cards are.


def _without_descriptions(
    sample: Sample, names: list[str], board: Group, reading: Reading
) -> tuple[list[str], list[str]]:
    """Set aside a best five or a player's own class. Beside hole cards alone, five are the hand."""
    groups = _groupings(names)
    fives = [g for g in groups if sample.size(*g) == HAND_SIZE and not clues.mentions_board(g[0])]
    others = [name for name in names if name not in chain(*fives)] + list(board)
    best = {name for name in names if re.match(r"(?i)best.?(five|5|hand)", name)}
    best.update(*(group for group in fives if sample.overlap(group, others) > 0.5))
    rest = [name for name in names if name not in best] or names
    if sample.holds == "hand":
        is_hole = sample.size(*rest, *board) in sample.game.hole_sizes and not reading.street
        if best and is_hole and sample.game.hand_sizes:
            return [name for name in names if name in best], rest
        return rest, []
    if sample.notation:
        return rest, []
    exact = [g for g in groups if all(c.is_cards for name in g for c in sample.cells[name])]
    held = [[sorted(NAMES[face][0] for face in row) for row in sample.cards(g)] for g in exact]
    classes = [
        name
        for name, column in sample.rows.items()
        if any(cell.may_be_range for cell in column)
        and [sorted(cell.text.upper().rstrip("SO")) for cell in column] in held
    ]
    players = [name for name in rest if name not in classes and not clues.mentions_board(name)]
    if len(players) < 2:
        return rest, []
    return [name for name in rest if name not in classes], classes


def _as_dealt(board: Iterable[str]) -> Group:
    return tuple(sorted(board, key=clues.street_of))


def _headed_board(sample: Sample, names: Sequence[str]) -> Group:
    """Joe River holds a player's cards, and not a street's."""
    board: list[str] = []
    for group in grouped(filter(clues.mentions_board, names), by_player=False):
        size, heading = sample.size(*group), group[0]
        is_unlike_street = size < FLOP_SIZE or clues.street_of(heading) > 1
        is_plain = clues.is_street(heading) or clues.words(heading) == {"table"}
        if is_plain or not (is_unlike_street and size in sample.game.hole_sizes):
            board += group
    if board:
        board += [n for n in names if n not in board and clues.street_of(n) and sample.size(n) < 2]
    return _checked_board(sample, board)


def _checked_board(sample: Sample, board: Sequence[str]) -> Group:
    held = {street: [n for n in board if clues.street_of(n) == street] for street in range(4)}
    whole, flop, turn, river = (sample.size(*names) for names in held.values())
    is_twice = whole >= FLOP_SIZE and flop > 0
    skips_turn = river > 0 and whole + flop + turn == FLOP_SIZE
    is_long = len(board) > 1 and whole + flop + turn + river > BOARD_SIZE
    if is_twice or skips_turn or is_long or river > 1:
        raise sample.unclear(f"{', '.join(board)} cannot {'all ' * (len(board) > 1)}be the board")
    return _as_dealt(board)


def _board_alone(sample: Sample, names: Sequence[str]) -> Group:
    board = _headed_board(sample, names)
    if not board and any(sample.size(*group) in HOLDEM.hole_sizes for group in grouped(names)):
        raise sample.unclear(f"{', '.join(names)} may hold a player's cards, and not only a board")
    return board or _checked_board(sample, names)


def _hand(sample: Sample, names: Sequence[str], board: Group) -> tuple[tuple[Group, ...], Group]:
    """The hole cards and the board, or else one whole hand."""
    game, size = sample.game, sample.size
    headed = _headed_board(sample, names) if game.has_board and not board else ()
    own = tuple(name for name in names if name not in headed)
    if board or not game.has_board or any(clues.street_of(name) <= 1 for name in headed):
        return (own,), board or headed  # A board starts with the flop.
    hole = tuple(filter(clues.mentions_hole, own))
    if game.must_play and len(names) > 1 and not hole and size(*names) not in game.hole_sizes:
        raise PokerError(
            f"{game.title}'s board may come first or last in {', '.join(names)}: "
            f"name it with {option('board_columns')}"
        )
    groups = [hole] if game.must_play else [hole, *_groupings(own)]
    fitting = {
        group: rest
        for group in groups
        for rest in [_as_dealt(name for name in names if name not in group)]
        if size(*group) in game.hole_sizes and FLOP_SIZE <= size(*rest) <= BOARD_SIZE
    }
    if len(fitting) > 1:
        raise sample.unclear(f"{', '.join(own)} seem to hold two players' cards. {_USE_SHOWDOWN}")
    hole, board = next(iter(fitting.items()), (own + headed, ()))
    return (hole,), board


def _groupings(names: Sequence[str]) -> list[Group]:
    """Each set of columns that may belong together."""
    return [*grouped(names), *grouped(names, by_player=False), *((name,) for name in names)]


def _check_one_hand(sample: Sample, own: Group, board: Group) -> None:
    """The columns that were found may hold less than one player's hand, or more."""
    game, size, listed = sample.game, sample.size, ", ".join(own + board)
    if not own or (sample.notation and size(*own) == 1):
        raise sample.unclear(f"there is no hand in {listed}")
    most = max(game.hole_sizes if board else game.hand_sizes, default=MOST_PLACES)
    if len(own) > 1 and size(*own) > most:
        advice = _USE_SHOWDOWN + _other_game(sample, [own, *grouped(own)])
        raise sample.unclear(f"{listed} hold more than one hand. {advice}")
    if board and (any(map(clues.mentions_board, board)) or all(map(clues.mentions_hole, own))):
        return
    for group in grouped(own + board):
        others = [name for name in own + board if name not in group and size(name)]
        is_hand = size(*group) >= HAND_SIZE and (not board or clues.names_only_cards(group[0]))
        is_continued = all(map(clues.mentions_cards, others)) or group[0].endswith("3")
        if is_hand and not is_continued:  # card3 follows two others.
            whole = ", ".join(group)
            raise sample.unclear(
                f"{listed} all look like cards, but a whole hand may be in {whole}"
            )


def _deal(sample: Sample, names: Sequence[str], shared: Group) -> tuple[tuple[Group, ...], Group]:
    """A player a column, or a group of them. One group stands for ten cards: two hands of five."""
    game, size = sample.game, sample.size
    shared = shared or _headed_board(sample, names)
    own = [name for name in names if name not in shared]
    groups = grouped(own)
    has_ranges = any(cell.is_range for name in own for cell in sample.cells[name])
    for seats in ([(name,) for name in own], groups):
        board = shared
        *before, last = [size(*seat) for seat in seats] or [0]
        # After hole cards, three or five are the board. Four may be two more players.
        is_board = last in (FLOP_SIZE, BOARD_SIZE) and last not in before
        if not board and len(before) > 1 and is_board and set(before) <= set(game.hole_sizes):
            *seats, board = seats
        sizes = {size(*seat) for seat in seats} - {0}
        if board:  # More than the game allows get a better message, row by row.
            fit = all(held >= min(game.hole_sizes or HOLDEM.hole_sizes) for held in sizes)
        else:
            is_preflop = sizes <= set(game.hole_sizes) and (len(seats) == 2 or has_ranges)
            fit = is_preflop or sizes <= set(game.hand_sizes)
        if fit and 2 <= len(seats) <= game.most_players:
            if all(clues.seat(seat[0]) is not None for seat in seats):  # Share1 is player1's.
                seats = sorted(seats, key=lambda seat: clues.seat(seat[0]) or 0)
            return tuple(seats), board
    # Ten cards in a run, and not three players with a turn, or hands dealt alternately.
    is_run = len(own) in (1, 9, 10) or HAND_SIZE in accumulate(map(size, own))
    is_run = sample.notation == "uci" or (is_run and len(groups) in (1, len(own)))
    if not shared and size(*own) == 2 * HAND_SIZE and is_run and game.hand_sizes:
        return (tuple(own),), ()
    if len(own) < 2:
        raise sample.unclear(f"there are not two players in {', '.join(names or shared)}")
    raise sample.unclear(
        f"it is not clear whose the cards are in {', '.join(names)}{_other_game(sample, groups)}"
    )


def _other_game(sample: Sample, groups: Sequence[Group]) -> str:
    """The game is never guessed, only suggested."""
    game = sample.game
    elsewhere = {size for other in GAMES.values() for size in other.hole_sizes}
    for group in groups if game.has_board else ():
        if (size := sample.size(*group)) in elsewhere - set(game.hole_sizes):
            return f". Or {', '.join(group)} may be {problems.hole_size(size, game)}"
    return ""


# Rule 5: columns that are left over.

_BLANKS = rf"(?:[{spellings.SEPARATORS}]|\?\?|xx)*"
_LEADING_CARDS = rf"^(?:\w*[;|:])?{_BLANKS}(?:{clues.TWO_CARDS}|(?:{clues.CARD}|[🂡-🃞]){_BLANKS}$)"


def check_left_over(
    layout: Layout, fields: Mapping[str, pl.Series], used: Sequence[Cells], batch: Batch
) -> None:
    if (sample := layout.sample) is None:
        return
    for name in (name for name in fields if name not in (*layout.columns, *layout.excused)):
        column, seen = fields[name].alias(""), sample.cells.get(name, [])
        kind = getattr(column.dtype, "inner", column.dtype)
        is_text = kind in (pl.String, pl.Categorical, pl.Enum)
        if not (is_text or kind.is_numeric()):
            continue
        rows = _rows_with_new_cards(sample, name, as_text(column), used) if is_text else []
        if clues.names_a_player(name) or not clues.names_a_label(name):
            if sample.notation and not seen:
                rows += as_text(column).str.contains(r"^\W*\d{1,3}\b").arg_true()[:1]
            if sample.holds.startswith("deal") and not sample.notation:
                rows += _rows_with_ranges(sample, seen, column, is_text)
        if rows:
            cell = quoted(as_text(column[min(rows) : min(rows) + 1]).item())
            where = ": ".join(filter(None, [batch.place(min(rows)), cell]))
            raise sample.unclear(f"{name} is not in use, but may hold cards ({where})")


def _rows_with_new_cards(
    sample: Sample, name: str, text: pl.Series, used: Sequence[Cells]
) -> list[int]:
    """Where a cell begins with two cards that are not in use, or is one, spelt like them."""
    rows = text.str.contains(_LEADING_CARDS).arg_true()
    if rows.is_empty():
        return []
    leading = (
        text[rows]
        .str.extract(_LEADING_CARDS, 0)
        .str.strip_chars()
        .str.replace(r"[^\w♠-♧🂡-🃞]+$", "")
    )
    faces, at = cells.read([leading], None)[0].faces, rows.to_numpy()
    is_new = faces <= JOKER
    for place in (place for each in used for place in each.faces):
        is_new &= faces != place[at]
    is_by_chance = _by_chance(sample, name)
    new = pl.DataFrame({"row": rows, "cards": leading}).filter(np.any(is_new, axis=0))
    firsts = new.unique("cards", keep="first", maintain_order=True).iter_rows()
    return list(islice((row for row, cards in firsts if not is_by_chance(cards)), 1))


def _rows_with_ranges(
    sample: Sample, seen: list[Contents], column: pl.Series, is_text: bool
) -> list[int]:
    """Where a column is all classes or ranges; and for equity, any that is beyond doubt."""
    may_be_all = all(cell.may_be_range for cell in seen)
    if not may_be_all and not (is_text and sample.holds == "deal of ranges"):
        return []
    text = as_text(column)
    is_range = ranges.are_ranges(text) & ~text.str.contains(r"^[\d.\s]+[%x]\s*$")
    if not may_be_all or not (seen or is_range.sum() == text.count()):
        is_range &= text.str.contains("[so+]")
    return is_range.arg_true()[:1].to_list()


def _contents_of(column: pl.Series) -> list[Contents]:
    try:
        return list(map(contents, as_text(column.alias(""))))  # Polars takes ^x$ for a pattern.
    except PokerError:
        return [Contents("")] * len(column)


def _most(marks: Iterable[bool]) -> bool:
    """More than half."""
    return sum(1 if mark else -1 for mark in marks) > 0
