"""The rules that find the card columns, in their order. docs/files.md states them for users."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import polars as pl

from pokertables.cards import numbers, typed
from pokertables.cards.card import rank_letter, rank_of
from pokertables.cards.games import HAND_SIZE
from pokertables.errors import PokerError, choose, in_callers_terms, option
from pokertables.readers.columns import headings, numeric, roles
from pokertables.readers.columns.fields import Fields, suits_of_ranks
from pokertables.readers.columns.headings import Group
from pokertables.readers.columns.layout import Layout
from pokertables.readers.columns.leftovers import SUIT_FIRST, Leftovers
from pokertables.readers.columns.looks import CARD, Look, is_near_miss
from pokertables.readers.columns.roles import Doubt
from pokertables.readers.columns.sample import Sample
from pokertables.readers.reading import Reading

_ANY_CARD = rf"(?<!\w)(?:{CARD})+(?!\w)"
_CUT_CARD = rf"""[\t;|,\[]["']?(?:{CARD})+["']?$|^["']?(?:{CARD})+["']?[\t;|,\]]"""


def find(rows: pl.DataFrame, reading: Reading, *, players: bool, ranges: bool) -> Layout:
    """From the first `rows`: one hand a row, or several `players`, who may hold `ranges`."""
    fields, sample = _flattened(rows, reading, players)
    try:
        board = _named(reading.board_columns, rows, sample, fields) if reading.board_columns else ()
        if reading.columns is not None:
            layout = roles.of_hand(sample, _named(reading.columns, rows, sample, fields))
        elif reading.player_columns:
            seats = [
                _named(names, rows, sample, fields)
                for names in typed.listed(reading.player_columns)
            ]
            layout = _named_deal(sample, seats, board, wants_board=reading.street != "preflop")
        else:
            return replace(_found(sample, reading, board, players, ranges), fields=fields)
    except Doubt as doubt:
        raise cannot_tell(str(doubt), players=players) from None
    _check_named(sample, layout)
    return replace(layout, fields=fields)


def cannot_tell(why: str, *, players: bool) -> PokerError:
    once = in_callers_terms(command=" (once a player)", python="")
    cure = f"{option('player_columns')}{once} and {option('board_columns')}"
    cure = cure if players else option("columns")
    return PokerError(f"cannot tell which columns to use: {why}. Name them with {cure}")


def _flattened(rows: pl.DataFrame, reading: Reading, players: bool) -> tuple[Fields, Sample]:
    plain = Fields().of(rows)
    sample = Sample(plain, reading.notation, reading.game)
    lists = [name for name in plain if players and plain[name].dtype == pl.List(pl.String)]
    spread = [
        name
        for name in lists
        if not headings.names_board(name)
        and plain[name].list.first().drop_nulls().head(1).str.contains(f"{CARD}.*{CARD}").any()
    ]
    fields = Fields(suits_of_ranks(sample), spread)
    if fields != Fields():
        sample = Sample(fields.of(rows), reading.notation, reading.game)
    return fields, sample


def _named(given: Any, rows: pl.DataFrame, sample: Sample, fields: Fields) -> Group:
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


def _named_deal(sample: Sample, seats: list[Group], board: Group, *, wants_board: bool) -> Layout:
    rest = [name for name in sample.cells if name not in chain(*seats)]
    held = [
        n for n in rest if headings.names_only_cards(n) or any(c.is_cards for c in sample.cells[n])
    ]
    layout = Layout(tuple(seats), board or roles.board_among(sample, held), sample.notation)
    # So that a forgotten board does not pass for a deal before the flop.
    if wants_board and not layout.board and sample.size(*seats[0]) not in sample.game.hand_sizes:
        unused = [name for name in rest if _share([c.is_cards for c in sample.cells[name]]) > 0.5]
        unused += numeric.more_cards(sample, layout.columns)
        if sample.size(*unused) >= 3 and sample.game.has_board:
            raise PokerError(
                f"no board is named, but there are more cards in {', '.join(unused)}: "
                f"give {option('board_columns')}, or {option('street', 'preflop')} for no board"
            )
    return layout


def _check_named(sample: Sample, layout: Layout) -> None:
    """Refuse columns of bare numbers, or a column that is named twice."""
    if repeated := {name for name in layout.columns if layout.columns.count(name) > 1}:
        raise PokerError(f"the column {repeated.pop()!r} is named twice")
    columns = [sample.cells[name] for name in layout.columns if sample.cells[name]]
    if not layout.notation and columns and all(cell.integers for cell in chain(*columns)):
        first = [number for column in columns for number in column[0].integers]
        every = [number for cell in chain(*columns) for number in cell.integers]
        is_uci = numbers.fitting(first) == ["uci"]
        raise numbers.refusal(["uci"] if is_uci else numbers.fitting(every))


def _found(sample: Sample, reading: Reading, board: Group, players: bool, ranges: bool) -> Layout:
    names = _card_columns(sample, ranges)
    own = [name for name in names if not headings.names_board(name)]
    if len(own) > 1 and (out := list(filter(headings.names_out_of_play, own))):
        raise Doubt(f"{out[0]} holds cards, but they seem to be out of play")
    best = _best_fives(sample, names)
    names = [name for name in names if name not in best]
    excused = _classes(sample, names) if ranges else []
    is_hole = not players and sample.size(*names) in sample.game.hole_sizes
    if best and is_hole and HAND_SIZE in sample.game.hand_sizes and not reading.street:
        excused, names = names, best  # With no board, the best five are the hand.
    names = [name for name in names if name not in excused]
    layout = roles.of_deal(sample, names, board) if players else roles.of_hand(sample, names)
    if not players:
        roles.check_hand(sample, layout)
    return replace(layout, leftovers=Leftovers(sample, ranges, excused))


def _card_columns(sample: Sample, ranges: bool) -> list[str]:
    """Those with cards in their cells, and their siblings. A header S1,C1,… sets the notation."""
    chance = Leftovers(sample)
    texts = [name for name in sample.cells if _holds_cards(sample, name, chance.harmless(name))]
    if (
        sample.notation in (None, "uci")
        and not texts
        and (uci := numeric.uci_columns(sample.cells))
    ):
        sample.notation = "uci"
        return uci
    suits = [name for name in sample.cells if "suit" in headings.words(name)]
    if len(suits) >= HAND_SIZE and not texts and sample.notation != "uci":
        raise PokerError(
            f"{', '.join(suits)} hold suits apart from their ranks, and not as letters: "
            f"write c, d, h or s, or give {option('notation', 'uci')} for its suit,rank numbers"
        )
    found = numeric.card_columns(sample, sample.notation) if sample.notation else texts
    found += [name for name in sample.cells if ranges and _holds_ranges(sample, name)]
    names = [name for name in sample.cells if name in found or _is_sibling(sample, name, found)]
    if not names:
        raise _no_cards(sample)
    first, *rest = names
    is_spare = "#" not in headings.stem(first) or headings.is_made_up(first)
    if (
        sample.notation in ("code", "id")
        and is_spare
        and sample.size(*rest) >= HAND_SIZE
        and numeric.counts_rows(sample.cells[first])
    ):
        raise Doubt(f"{first} fits the notation, but seems to count rows")
    if more := numeric.more_cards(sample, names):
        raise Doubt(f"{', '.join(more)} may hold cards too, besides {', '.join(names)}")
    return names


def _share(marks: Sequence[bool]) -> float:
    return sum(marks) / max(len(marks), 1)


def _holds_cards(sample: Sample, name: str, harmless: str) -> bool:
    cells = sample.cells[name]
    if headings.names_only_cards(name):
        return any(cell.is_cards or len(cell.faces) > 1 for cell in cells) or (
            len(sample.cells) == 1 and any(cell.is_range for cell in cells)
        )

    def counts(cell: Look) -> bool:
        """Cards amid other text may be a row that was cut in the wrong place."""
        is_cut = re.search(_ANY_CARD if headings.is_made_up(name) else _CUT_CARD, cell.text[:400])
        return cell.is_cards or bool(is_cut) or (len(sample.cells) == 1 and cell.is_range)

    cards = [cell.text for cell in cells if counts(cell)]
    if all(re.match(harmless, text) for text in cards):
        # Unless it is all lone cards, which may as well be a sixth or a seventh.
        is_label = headings.names_a_label(name) and all(map(str.isalpha, cards))
        is_unusual = all(re.fullmatch(f"{SUIT_FIRST}|.{{4,}}", text) for text in cards)
        return len(cards) == len(cells) and not (is_label or is_unusual)
    return 2 * len(cards) >= len(cells)


def _holds_ranges(sample: Sample, name: str) -> bool:
    """22 and 15% could be anything, so they count only beside plainer ranges or under a player."""
    cells, is_player = sample.cells[name], headings.names_only_a_player(name)
    is_likely = is_player or any(cell.is_range for cell in cells)
    is_likely &= is_player or not headings.names_a_label(name)
    return is_likely and _share([cell.may_be_range or cell.is_cards for cell in cells]) >= 0.5


def _is_sibling(sample: Sample, name: str, found: Sequence[str]) -> bool:
    """Whether it belongs with these, though the sample shows no cards in it."""
    cells = sample.cells[name]
    if headings.is_made_up(name):
        is_text = len(found) > 1 and not sample.notation
        return is_text and bool(cells) and all(is_near_miss(cell.text) for cell in cells)
    if headings.names_only_cards(name):
        has_flop = any(headings.street_order(other) == 1 for other in found)
        if not cells or (has_flop and headings.names_board(name)):
            return True
    family, *families = (re.sub(r"[ _.]?\d+", "#", n.strip().lower()) for n in (name, *found))
    return "#" in family and family in families


def _best_fives(sample: Sample, names: Sequence[str]) -> list[str]:
    """Five cards that are no board, and are so headed or share cards with the other columns."""
    groups = {*headings.grouped(names), *((name,) for name in names)}
    fives = [g for g in groups if sample.size(*g) == HAND_SIZE and not headings.names_board(g[0])]
    others = [name for name in names if name not in chain(*fives)]
    best = {name for name in names if re.match(r"(?i)best.?(five|5)", name)}
    best.update(*(group for group in fives if sample.overlap(group, others) > 0.5))
    return [name for name in names if name in best] if len(best) < len(names) else []


def _classes(sample: Sample, names: Sequence[str]) -> list[str]:
    """Columns such as AKs beside AhKh, which describe a player and are not another."""

    def ranks(cell: Look) -> list[str]:
        if cell.others:
            return sorted(cell.text.upper().rstrip("SO"))
        return sorted(rank_letter(rank_of(face)) for face in cell.faces)

    exact = [name for name in names if all(cell.is_cards for cell in sample.cells[name])]
    described = [[*map(ranks, sample.rows[name])] for name in exact]
    found = [n for n in names if n not in exact and [*map(ranks, sample.rows[n])] in described]
    return found if sum(not headings.names_board(n) for n in names) - len(found) >= 2 else []


def _no_cards(sample: Sample) -> Exception:
    if sample.notation is None:
        numeric.refuse_bare_numbers(sample)
    first_cells = " ".join(cell.text for cells in sample.cells.values() for cell in cells[:5])
    if len(re.findall(r"\b(?:10|[2-9TJQKA])\?", first_cells)) >= HAND_SIZE:
        return PokerError(
            "the suits were lost when the file was saved, and are now '?': save it as CSV UTF-8"
        )
    return Doubt(f"none of them looks like cards ({', '.join(list(sample.cells)[:20])})")
