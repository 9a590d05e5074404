"""One hand a row: which columns are its hole cards, and which the board."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from pokertables.cards.numbers import Notation
from pokertables.readers.columns import cardlike
from pokertables.readers.columns.layout import Layout, Names, by_name, checked, resolve
from pokertables.readers.columns.survey import Survey, size_in


def of_hands(sample: pl.DataFrame, columns: Names | None, notation: Notation | None) -> Layout:
    if columns is not None:
        return checked(_one_hand(sample, resolve(columns, sample.columns), notation), sample)
    survey = Survey(sample, notation, "--columns", one_hand=True)
    layout = _one_hand(sample, survey.names, survey.notation)
    if doubt := _doubt(layout, survey):
        raise survey.cannot_tell(doubt)
    return replace(layout, unseen=survey.unseen)


def _one_hand(sample: pl.DataFrame, names: Sequence[str], notation: Notation | None) -> Layout:
    """Where names do not tell, three to five cards beside a pair of them are the board."""
    layout = by_name(names, notation)
    if layout.board:
        is_stud = size_in(sample, layout.players[0], notation) == 3
        if is_stud and not any(map(cardlike.names_board, names)):
            return replace(layout, players=(tuple(names),), board=())
        return layout
    for groups in (cardlike.grouped(names), cardlike.grouped(names, by_player=False)):
        pairs = [group for group in groups if size_in(sample, group, notation) == 2]
        if len(pairs) == 1:
            rest = cardlike.in_street_order(name for name in names if name not in pairs[0])
            if 3 <= size_in(sample, rest, notation) <= 5:
                return Layout((pairs[0],), rest, notation)
    return layout


def _doubt(layout: Layout, survey: Survey) -> str | None:
    """Why the columns that look like cards may not be one hand."""
    [own], listed = layout.players, ", ".join(survey.names)
    if layout.board:
        return _doubt_of_board(own, layout.board, survey)
    if layout.notation and survey.sample.height and survey.size(*own) < 5:
        return f"only {listed} fit the notation {layout.notation}"
    if len(own) == 1:
        return None
    if (held := survey.size(*own)) > 7:
        return f"{listed} hold {held} cards, and a hand has at most seven"
    # A class such as 7C, or initials such as JD, can stand beside a whole hand.
    groups = cardlike.grouped(own)
    for group in groups:
        if len(groups) > 1 and survey.size(*group) >= 5:
            others = [name for name in own if name not in group]
            if len(group) == 1 or not all(map(cardlike.names_cards, others)):
                return f"{listed} all look like cards, but a whole hand is in {', '.join(group)}"
    return None


def _doubt_of_board(own: Sequence[str], board: Sequence[str], survey: Survey) -> str | None:
    listed = ", ".join(board)
    if not own:
        return f"only the board is found ({listed})"
    if len(own) > 1 and survey.size(*own) > 2:
        return (
            f"{', '.join(own)} hold more than two hole cards: other text that looks like cards, "
            "several players, or Omaha, which is not supported"
        )
    streets = set(map(cardlike.street_order, filter(cardlike.names_board, board)))
    if streets >= {0, 1} or (len(board) > 1 and survey.size(*board) > 5):
        return f"{listed} cannot all be the board"
    is_named = streets or any(cardlike.names_hole(n) or cardlike.names_only_cards(n) for n in own)
    is_hand = survey.size(*board) == 5 and all(map(cardlike.names_only_cards, board))
    if is_hand and not is_named and not board[0].endswith("3"):  # card3 follows two others.
        return f"{', '.join(own)} may be hole cards, or a whole hand may be in {listed}"
    return None
