"""Hold'em from the flop on, where the boards are few enough to deal them all."""

import numpy as np

from pokertables.cards.card import JOKER
from pokertables.kernels.boards import Array, Groups, Lookups
from pokertables.kernels.pots import CLASH, RECORD, settle
from pokertables.loops import inner, loop

MOST_RUNOUTS = 1_176
CARDS, RANKS, SUIT, MASK = range(4)
"""What is noted of a runout: its bits, its set of ranks, its longest suit, and that suit's mask."""


@inner
def deal_runouts(every: Groups, board: Array, live: int, runouts: Array) -> int:
    """Note each way to finish the board from the `live` cards, and count them."""
    turns = 1 << board[3] if len(board) > 3 else live
    rivers = 1 << board[4] if len(board) > 4 else live
    found = 0
    for turn in range(JOKER):
        if not turns >> turn & 1:
            continue
        for river in range(JOKER if len(board) > 3 else turn):
            if rivers >> river & 1:
                _note(every, (board[0], board[1], board[2], turn, river), runouts[found])
                found += 1
    return found


@inner
def _note(every: Groups, board: tuple[int, ...], runout: Array) -> None:
    cards = ranks = lengths = masks = suit = 0
    for card in board:
        cards |= 1 << card
        ranks = 13 * ranks + card // 4
        lengths += 1 << 4 * (card % 4)
        masks |= 1 << 13 * (card % 4) + card // 4
    for other in range(4):
        if lengths >> 4 * other & 15 >= 3:
            suit = other
    runout[CARDS], runout[RANKS] = cards, every.set_of[ranks]
    runout[SUIT], runout[MASK] = suit, masks >> 13 * suit & 2**13 - 1


@inner
def score_runouts(lookups: Lookups, one: int, other: int, runouts: Array, strengths: Array) -> None:
    """The strength of two hole cards on each runout."""
    plain, cards = lookups.plain[13 * (one // 4) + other // 4], 1 << one | 1 << other
    masks = 1 << 13 * (one % 4) + one // 4 | 1 << 13 * (other % 4) + other // 4
    for place in range(len(runouts)):
        suited = runouts[place, MASK] | masks >> 13 * runouts[place, SUIT] & 2**13 - 1
        strength = max(plain[np.uint16(runouts[place, RANKS])], lookups.flush[np.uint16(suited)])
        strengths[place] = CLASH if runouts[place, CARDS] & cards else strength


@loop
def strengths_on(every: Groups, lookups: Lookups, holes: Array, board: Array, live: int) -> Array:
    """By holding and runout."""
    runouts = np.empty((MOST_RUNOUTS, 4), dtype=np.int64)
    count = deal_runouts(every, board, live, runouts)
    strengths = np.empty((len(holes), count), dtype=np.int16)
    for holding in range(len(holes)):
        one, other = holes[holding]
        score_runouts(lookups, one, other, runouts[:count], strengths[holding])
    return strengths


@loop
def seating_records(strengths: Array, seatings: Array) -> Array:
    """By seating and player. A seating is a row of `strengths` for each player."""
    records = np.zeros((*seatings.shape, RECORD))
    once = np.ones(strengths.shape[1], dtype=np.int16)
    room = np.empty((2, len(once)), dtype=np.int16)
    for seating in range(len(seatings)):
        settle(strengths, seatings[seating], once, np.int16(1), room, records[seating])
    return records


@loop
def deal_records(every: Groups, lookups: Lookups, holes: Array, boards: Array, live: int) -> Array:
    """By deal and player, where each deal has its own hole cards and board."""
    deals, players, _ = holes.shape
    records, seats = np.zeros((deals, players, RECORD)), np.arange(players)
    runouts, once = np.empty((MOST_RUNOUTS, 4), dtype=np.int64), np.ones(MOST_RUNOUTS, np.int16)
    strengths = np.empty((players, MOST_RUNOUTS), dtype=np.int16)
    room = np.empty((2, MOST_RUNOUTS), dtype=np.int16)
    for deal in range(deals):
        left = live
        for card in boards[deal]:
            left &= ~(1 << card)
        count = deal_runouts(every, boards[deal], left, runouts)
        for player in range(players):
            one, other = holes[deal, player]
            score_runouts(lookups, one, other, runouts[:count], strengths[player])
        settle(strengths, seats, once[:count], np.int16(1), room, records[deal])
    return records
