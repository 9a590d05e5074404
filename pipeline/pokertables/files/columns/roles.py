"""Which card columns are whose and which the board, in a shape that the game allows."""

from collections.abc import Sequence
from itertools import accumulate

from pokertables.cards import problems
from pokertables.cards.games import BOARD_SIZE, GAMES, HAND_SIZE, HOLDEM
from pokertables.errors import PokerError
from pokertables.files.columns import headings
from pokertables.files.columns.headings import Group, grouped
from pokertables.files.columns.layout import Layout, by_name
from pokertables.files.columns.sample import Doubt, Sample

FLOP_SIZE = 3
_SEVERAL_PLAYERS = "For several players a row, use showdown"


def of_hand(sample: Sample, names: Sequence[str]) -> Layout:
    """By headings; otherwise hole cards beside three to five others are hole and board."""
    layout = by_name(names, sample.notation, not_board=_named_by_chance(sample, names))
    whole, holes = Layout((tuple(names),), (), layout.notation), sample.game.hole_sizes
    if not holes:
        return whole
    if layout.board:
        is_stud = sample.size(*layout.players[0]) == 3 and sample.game.hand_sizes
        return whole if is_stud and not any(map(headings.names_board, names)) else layout
    for groups in (grouped(names), grouped(names, by_player=False), [(n,) for n in names]):
        held = [group for group in groups if sample.size(*group) in holes]
        # In Omaha a board can be as many as the hole cards. Those then come first.
        if len(held) == 1 or (held == groups and sample.size(*held[0]) <= sample.size(*held[-1])):
            rest = headings.in_street_order(name for name in names if name not in held[0])
            if FLOP_SIZE <= sample.size(*rest) <= BOARD_SIZE and len(held) <= 2:
                return Layout((held[0],), rest, layout.notation)
    return layout


def check_hand(sample: Sample, layout: Layout) -> None:
    """The columns that look like cards may not be one hand."""
    [own], board, size = layout.players, layout.board, sample.size
    listed, groups = ", ".join(own), grouped(own)
    for name in layout.columns:
        is_lone = size(name) == 1 and "#" not in headings.stem(name)
        if is_lone and headings.names_a_label(name) and not headings.names_board(name):
            raise Doubt(f"{name} holds a card, or only a name that looks like one")
    if board:
        return _check_hole_and_board(sample, own, board)
    if layout.notation and any(sample.rows.values()) and size(*own) < HAND_SIZE:
        raise Doubt(f"only {listed} fit the notation {layout.notation}")
    if len(own) == 1 or (len(groups) == 1 and not sample.game.hand_sizes):
        return None
    if size(*own) > (most := max(sample.game.hand_sizes, default=0)):
        if not most:
            raise Doubt(f"it is not clear which of {listed} is the board")
        raise Doubt(
            f"{listed} hold {size(*own)} cards, and a hand has at most {most}. "
            f"{_SEVERAL_PLAYERS}{_other_game(sample, groups)}"
        )
    for parts in (groups, [(name,) for name in own]):
        if sum(size(*part) in HOLDEM.hole_sizes for part in parts) > 1 and layout.notation != "uci":
            raise Doubt(f"{listed} seem to hold two players' cards. {_SEVERAL_PLAYERS}")
    # A table such as 7C, or a time such as 2s, can stand beside a whole hand.
    for group in groups:
        if len(groups) > 1 and size(*group) >= HAND_SIZE:
            others = [name for name in own if name not in group]
            if len(group) == 1 or not all(map(headings.names_cards, others)):
                raise Doubt(
                    f"{listed} all look like cards, but a whole hand is in {', '.join(group)}"
                )
    return None


def _check_hole_and_board(sample: Sample, own: Group, board: Group) -> None:
    listed, held = ", ".join(board), sample.size(*own)
    if not own:
        raise Doubt(f"only the board is found ({listed})")
    _check_board(sample, board)
    if len(own) > 1 and held > max(sample.game.hole_sizes):
        raise Doubt(
            f"{', '.join(own)} hold {problems.hole_size(held, sample.game)}. {_SEVERAL_PLAYERS}"
        )
    streets = set(map(headings.street_order, filter(headings.names_board, board)))
    if streets >= {0, 1}:
        raise Doubt(f"{listed} cannot all be the board")
    is_named = streets or any(headings.names_hole(n) or headings.names_only_cards(n) for n in own)
    is_hand = sample.size(*board) == HAND_SIZE and all(map(headings.names_only_cards, board))
    if is_hand and not is_named and not board[0].endswith("3"):  # card3 follows two others.
        raise Doubt(f"{', '.join(own)} may be hole cards, or a whole hand may be in {listed}")


def _check_board(sample: Sample, board: Group) -> None:
    """A table can be called 7c, and a player River."""
    tables = [name for name in board if headings.words(name) == {"table"}]
    rivers = [name for name in board if headings.words(name) & {"turn", "river"} == {"river"}]
    if (
        0 < sample.size(*tables) < FLOP_SIZE
        or sample.size(*rivers) > 1
        or (sample.size(*rivers) and sample.size(*board) == FLOP_SIZE + 1)
        or (len(board) > 1 and sample.size(*board) > BOARD_SIZE)
    ):
        raise Doubt(f"{', '.join(board)} cannot {'all ' * (len(board) > 1)}be the board")


def _named_by_chance(sample: Sample, names: Sequence[str]) -> list[str]:
    """Joe River holds a player's cards, and not a street's."""
    return [
        name
        for group in grouped(filter(headings.names_board, names), by_player=False)
        if (size := sample.size(*group)) in sample.game.hole_sizes
        and (size < FLOP_SIZE or headings.street_order(group[0]) > 1)
        and not (headings.names_only_cards(group[0]) or headings.words(group[0]) == {"table"})
        for name in group
    ]


def board_among(sample: Sample, names: Sequence[str]) -> Group:
    headed = list(filter(headings.names_board, names))
    board = by_name(headed, None, not_board=_named_by_chance(sample, headed)).board
    _check_board(sample, board)
    return board


def of_deal(sample: Sample, names: Sequence[str], shared: Group) -> Layout:
    """A player a column, or a group of them. One group stands for ten cards: two hands of five."""
    game, size = sample.game, sample.size
    shared = shared or board_among(sample, names)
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
            if all(headings.seat(seat[0]) is not None for seat in seats):  # Share1 is player1's.
                seats = sorted(seats, key=lambda seat: headings.seat(seat[0]) or 0)
            return Layout(tuple(seats), board, sample.notation)
    # Ten cards in a run, and not three players with a turn, or hands dealt alternately.
    is_run = len(own) in (1, 9, 10) or HAND_SIZE in accumulate(map(size, own))
    is_run = sample.notation == "uci" or (is_run and len(groups) in (1, len(own)))
    if not shared and size(*own) == 2 * HAND_SIZE and is_run and game.hand_sizes:
        return Layout((tuple(own),), (), sample.notation)
    if len(names) == 1 and not shared:
        raise PokerError(
            f"only {own[0]} holds cards, and not two hands of five: "
            "give each player and the board a column, with commas between them"
        )
    if not own:
        raise Doubt("no player's cards are found")
    raise Doubt(
        f"it is not clear whose the cards are in {', '.join(names)}{_other_game(sample, groups)}"
    )


def _other_game(sample: Sample, groups: Sequence[Group]) -> str:
    """The game is never guessed, only suggested."""
    elsewhere = {size for game in GAMES.values() for size in game.hole_sizes}
    for group in groups if sample.game.has_board else ():
        if (size := sample.size(*group)) in elsewhere - set(sample.game.hole_sizes):
            return f". Or {', '.join(group)} may be {problems.hole_size(size, sample.game)}"
    return ""
