"""Whose the cards are in each card column: a player's, or the board's (rule 4)."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

from pokertables.cards import problems
from pokertables.cards.card import NAMES
from pokertables.cards.cells import MOST_PLACES
from pokertables.cards.games import BOARD_SIZE, FLOP_SIZE, GAMES, HAND_SIZE, HOLDEM
from pokertables.errors import PokerError
from pokertables.files import clues
from pokertables.files.clues import Group, grouped
from pokertables.files.sample import Sample

Roles = tuple[tuple[Group, ...], Group]
"""Each player's columns, and the board's."""

_USE_SHOWDOWN = "For several players a row, use showdown"


def repeating(sample: Sample, names: list[str], board: Group) -> list[str]:
    """The columns that only repeat cards from others: a best five, or the winner's."""
    groups = _groupings(names)
    fives = [g for g in groups if sample.size(*g) == HAND_SIZE and not clues.mentions_board(g[0])]
    others = [name for name in names if name not in chain(*fives)] + list(board)
    repeats = {name for name in names if re.match(r"(?i)best.?(five|5|hand)", name)}
    repeats.update(*(group for group in fives if sample.overlap(group, others) > 0.5))
    own = [name for name in names if name not in repeats and not clues.mentions_board(name)]
    echoes = [n for n in own if sample.overlap([n], set(own) - {n}) == 1 and sample.size(n) > 1]
    # A player who always wins repeats the winner's cards too, so then the heading must tell.
    repeats.update(filter(clues.names_a_result, echoes) if len(echoes) > 1 else echoes)
    return [name for name in names if name in repeats and len(repeats) < len(names)]


def classes_of_players(sample: Sample, names: Sequence[str]) -> list[str]:
    """The columns that give only the class of a player's own cards, as AKs beside AhKh."""
    exact = [g for g in _groupings(names) if all(c.is_cards for n in g for c in sample.cells[n])]
    held = [[sorted(NAMES[face][0] for face in row) for row in sample.cards(g)] for g in exact]
    classes = [
        name
        for name, column in sample.rows.items()
        if any(cell.may_be_range for cell in column)
        and [sorted(cell.text.upper().rstrip("SO")) for cell in column] in held
    ]
    players = [name for name in names if name not in classes and not clues.mentions_board(name)]
    return classes if len(players) > 1 else []


def as_dealt(board: Iterable[str]) -> Group:
    """Columns in the order of their streets. A runout follows the flop and the turn."""
    return tuple(sorted(board, key=lambda n: clues.street_of(n) or 2.5 * ("runout" in n.lower())))


def headed_board(sample: Sample, names: Sequence[str]) -> Group:
    """The columns that their headings give to the board. Beside those, T and R are streets too."""
    board = list(filter(clues.mentions_board, names))
    initials = [n for n in names if n not in board and clues.street_of(n) and sample.size(n) < 2]
    return as_dealt(board and board + initials)


def in_clear_order(sample: Sample, board: Group) -> Group:
    """Refuse a board unless each of its columns starts at the place where its street is dealt."""
    filled = [name for name in board if sample.size(name)]
    for name, end in zip(filled, accumulate(map(sample.size, filled)), strict=True):
        start, street = end - sample.size(name), clues.street_of(name)
        in_flop = start == 0 or (start < FLOP_SIZE and end == start + 1)
        is_placed = (in_flop or start >= FLOP_SIZE, in_flop, start == 3, start == 4)[street]
        is_short = sample.size(*board) < FLOP_SIZE and not clues.is_street(name)  # As Mr Board is.
        if not is_placed or is_short or (start and end > BOARD_SIZE):
            listed = f"{', '.join(board)} cannot {'all ' * (len(board) > 1)}be the board"
            raise sample.unclear(f"{listed}, in the order of the deal")
    return board


def board_alone(sample: Sample, names: Sequence[str]) -> Roles:
    """A row is a board, for players who are typed."""
    board = headed_board(sample, names)
    if not board and any(sample.size(*group) in HOLDEM.hole_sizes for group in grouped(names)):
        raise sample.unclear(f"{', '.join(names)} may hold a player's cards, and not only a board")
    return (), in_clear_order(sample, board or as_dealt(names))


def hand(sample: Sample, names: Sequence[str], board: Group) -> Roles:
    """A row is hole cards and a board, or else one whole hand."""
    game, size = sample.game, sample.size
    headed = headed_board(sample, names) if game.has_board and not board else ()
    own = tuple(name for name in names if name not in headed)
    if board or not game.has_board or any(clues.street_of(name) <= 1 for name in headed):
        return (own,), board or in_clear_order(sample, headed)  # A board starts with the flop.
    hole = tuple(filter(clues.mentions_hole, own))
    if game.must_play and len(names) > 1 and not hole and size(*names) not in game.hole_sizes:
        raise sample.unclear(f"{game.title}'s board may come first or last in {', '.join(names)}")
    groups = [hole] if game.must_play else [hole, *_groupings(own)]
    fitting = {
        group: rest
        for group in groups
        for rest in [as_dealt(name for name in names if name not in group)]
        if size(*group) in game.hole_sizes and FLOP_SIZE <= size(*rest) <= BOARD_SIZE
    }
    if len(fitting) > 1:
        raise sample.unclear(f"{', '.join(own)} seem to hold two players' cards. {_USE_SHOWDOWN}")
    hole, board = next(iter(fitting.items()), (own + headed, ()))
    return (hole,), in_clear_order(sample, board) if sample.street else board


def _groupings(names: Sequence[str]) -> list[Group]:
    """Each set of columns that may belong together."""
    return [*grouped(names), *grouped(names, by_player=False), *((name,) for name in names)]


def check_one_hand(sample: Sample, own: Group, board: Group) -> None:
    """Refuse columns that hold less than one player's hand, or more."""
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
            doubt = f"a whole hand may be in {', '.join(group)}"
            raise sample.unclear(f"{listed} all look like cards, but {doubt}")


def deal(sample: Sample, names: Sequence[str], shared: Group) -> Roles:
    """A row is a deal: a column or a group of them for each player, or one for ten cards."""
    game, size = sample.game, sample.size
    shared = shared or in_clear_order(sample, headed_board(sample, names))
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
        raise PokerError(
            f"there are not two players in {', '.join(names or shared)}: a row must be a deal, "
            "with every player's cards. For one player a row, use score"
        )
    advice = _other_game(sample, groups)
    raise sample.unclear(f"it is not clear whose the cards are in {', '.join(names)}{advice}")


def _other_game(sample: Sample, groups: Sequence[Group]) -> str:
    """Suggest the game that fits these columns. It is never guessed."""
    game = sample.game
    elsewhere = {size for other in GAMES.values() for size in other.hole_sizes}
    for group in groups if game.has_board else ():
        if (size := sample.size(*group)) in elsewhere - set(game.hole_sizes):
            return f". Or {', '.join(group)} may be {problems.hole_size(size, game)}"
    return ""
