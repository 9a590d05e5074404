"""Several players a row: which columns are whose, and which the board."""

from collections.abc import Sequence
from itertools import accumulate

import polars as pl

from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError
from pokertables.readers.columns import cardlike, numeric
from pokertables.readers.columns.layout import Layout, Names, by_name, checked, resolve
from pokertables.readers.columns.survey import Survey, looks_of, size_in, usual_size

_OPTIONS = "--player-columns (once a player) and --board-columns"

Seats = Sequence[tuple[str, ...]]


def of_deals(
    sample: pl.DataFrame,
    players: Sequence[Names] | None,
    board: Names | None,
    notation: Notation | None,
    *,
    wants_board: bool,
) -> Layout:
    """One group of columns stands for ten cards: two hands of five."""
    shared = resolve(board, sample.columns) if board else ()
    if not players:
        return _found(Survey(sample, notation, _OPTIONS, one_hand=False), shared)
    seats = tuple(resolve(names, sample.columns) for names in players)
    rest = [name for name in sample.columns if all(name not in seat for seat in seats)]
    layout = checked(Layout(seats, shared or _board_among(sample, rest), notation), sample)
    if wants_board and not layout.board and size_in(sample, seats[0], notation) < 5:
        _check_no_board(sample, rest, layout)
    return layout


def _board_among(sample: pl.DataFrame, names: list[str]) -> tuple[str, ...]:
    def holds_cards(name: str) -> bool:
        return cardlike.names_only_cards(name) or any(k.is_clean for k in looks_of(sample[name]))

    return by_name(list(filter(holds_cards, filter(cardlike.names_board, names))), None).board


def _check_no_board(sample: pl.DataFrame, names: list[str], layout: Layout) -> None:
    """So that a forgotten --board-columns does not pass for a deal before the flop."""
    looks = {name: looks_of(sample[name]) for name in names}
    unused = [n for n, seen in looks.items() if 2 * sum(k.is_cards for k in seen) > len(seen)]
    unused += numeric.more_cards(sample, looks, layout.columns, layout.notation)
    if usual_size((looks[name] for name in unused), layout.notation) >= 3:
        raise PokerError(
            f"no board is named, but there are more cards in {', '.join(unused)}: "
            "give --board-columns, or --street preflop for no board"
        )


def _found(survey: Survey, shared: tuple[str, ...]) -> Layout:
    shared = shared or _board_among(survey.sample, survey.names)
    own = [name for name in survey.names if name not in shared]
    groups = cardlike.grouped(own)
    singles: Seats = [(name,) for name in own]
    for grouping in (singles, groups):
        seats, board = (grouping, shared) if shared else _last_as_board(grouping, survey)
        sizes = {survey.size(*seat) for seat in seats} - {0}
        are_holes = bool(board) or (len(seats) == 2 and sizes == {2})
        if 2 <= len(seats) <= 10 and (sizes <= {5, 6, 7} or (are_holes and min(sizes) >= 2)):
            return Layout(cardlike.in_seat_order(seats), board, survey.notation, survey.unseen)
    # Ten cards in a run, and not three players with a turn, or hands dealt alternately.
    is_run = len(own) in (1, 9, 10) or 5 in accumulate(map(survey.size, own))
    is_run = survey.notation == "uci" or (is_run and len(groups) in (1, len(own)))
    if not shared and survey.size(*own) == 10 and is_run:
        return Layout((tuple(own),), (), survey.notation, survey.unseen)
    if len(survey.names) == 1 and not shared:
        raise PokerError(
            f"only {own[0]} holds cards, and not two hands of five: "
            "give each player and the board a column, with commas between them"
        )
    if not own:
        raise survey.cannot_tell("no player's cards are found; a file takes no ranges")
    raise survey.cannot_tell(f"it is not clear whose the cards are in {', '.join(survey.names)}")


def _last_as_board(seats: Seats, survey: Survey) -> tuple[Seats, tuple[str, ...]]:
    """After two or more pairs of cards, three or five are the board. Four may be two players."""
    sizes = [survey.size(*seat) for seat in seats]
    if len(seats) > 2 and set(sizes[:-1]) == {2} and sizes[-1] in (3, 5):
        return seats[:-1], seats[-1]
    return seats, ()
