"""Who wins the pot. A record is a player's wins, ties and parts of the pot, over some deals.

Strengths come by half of the pot, holding and board. Each step here runs along all the boards, so
that the processor takes many at a time.
"""

import numpy as np

from pokertables.kernels.boards import Array
from pokertables.loops import compiled_if_worthwhile, inner, loop

WINS, TIES, PARTS, LOW_PARTS = range(4)
RECORD = 4

POT = 55_440
"""Parts of a pot: each half divides evenly among any number of players up to twelve."""

CLASH = 2**15 - 1
"""In place of a strength, where a holding has a card of the board. Then nobody wins."""

SCRATCH_ROWS = 3


@inner
def split(halves: Array, seats: Array, boards: int, scratch: Array, parts: Array) -> None:
    """Fill `parts`, by player and board: first of the whole pot, and then of its low half alone.

    The best hands share each half. A strength of 0 is no hand, and a low half that nobody wins
    goes with the high one.
    """
    each = scratch[len(halves)]
    for half in range(len(halves)):
        best = scratch[half]
        most_winners = _find_winners(halves[half], seats, boards, best, each)
        for winners in range(1, most_winners + 1):  # Each count of winners becomes their share.
            share = np.uint16(POT // len(halves) // winners)
            for board in range(boards):
                each[board] = share if each[board] == np.uint16(winners) else each[board]
        for player in range(len(seats)):
            own, won = halves[half, seats[player]], parts[half, player]
            for board in range(boards):
                won[board] = each[board] * (np.uint16(own[board]) == best[board])
    if len(halves) > 1:
        for player in range(len(seats)):
            whole, low, best_low = parts[0, player], parts[1, player], scratch[1]
            for board in range(boards):
                whole[board] += low[board] if best_low[board] else whole[board]


@inner
def _find_winners(strengths: Array, seats: Array, boards: int, best: Array, winners: Array) -> int:
    """Fill in each board's best strength and how many hold it, and give the most that do."""
    first = strengths[seats[0]]
    for board in range(boards):
        best[board], winners[board] = first[board], 1
    for player in range(1, len(seats)):
        own = strengths[seats[player]]
        for board in range(boards):
            strength, top = np.uint16(own[board]), best[board]
            winners[board] = winners[board] * (strength <= top) + (strength >= top)
            best[board] = max(strength, top)
    most = np.uint16(0)
    for board in range(boards):
        winners[board] *= (best[board] != 0) & (best[board] != CLASH)
        most = max(most, winners[board])
    return int(most)


@loop
def _split_deals(halves: Array) -> Array:
    parts = np.empty(halves.shape, dtype=np.uint16)
    scratch = np.empty((SCRATCH_ROWS, halves.shape[2]), dtype=np.uint16)
    split(halves, np.arange(halves.shape[1]), halves.shape[2], scratch, parts)
    return parts


def shares(strengths: Array) -> Array:
    """Of the whole pot, by player and deal, from strengths by player, half and deal."""
    halves = np.ascontiguousarray(strengths.swapaxes(0, 1), dtype=np.int16)
    whole: Array = compiled_if_worthwhile(halves[0].size, _split_deals)(halves)[0] / POT
    return whole


@inner
def settle(
    halves: Array, seats: Array, ways: Array, scratch: Array, parts: Array, record: Array
) -> None:
    """Add to the `record` of the holdings `seats`, over boards that are dealt in so many `ways`.

    A win is the whole pot, and a tie any smaller share. Deals are counted in the type of `ways`:
    where 16 bits hold them, the processor takes twice as many.
    """
    if len(seats) == 2 and len(halves) == 1:
        return _compare(halves[0, seats[0]], halves[0, seats[1]], ways, record)
    split(halves, seats, len(ways), scratch, parts)
    for player in range(len(seats)):
        for half in range(len(halves)):
            share = np.uint16(POT)
            while share:  # A player wins few different shares, so each is counted in turn.
                deals, smaller = _count_share(parts[half, player], share, ways)
                record[player, PARTS + half] += deals * share
                if half == 0:
                    record[player, WINS if share == POT else TIES] += deals
                share = smaller
    return None


@inner
def _count_share(won: Array, share: np.uint16, ways: Array) -> tuple[int, np.uint16]:
    """The deals that win just this share, and the next smaller share that any wins."""
    counted = ways.dtype.type
    deals, just_below = counted(0), np.uint16(share - 1)
    gap = just_below
    for board in range(len(ways)):
        deals = counted(deals + ways[board] * (won[board] == share))
        gap = min(gap, np.uint16(just_below - won[board]))  # A larger share wraps round.
    return deals, np.uint16(just_below - gap)


@inner
def _compare(one: Array, other: Array, ways: Array, record: Array) -> None:
    """Heads-up, wins and losses tell all, and counting them is five times as quick as splitting."""
    counted = ways.dtype.type
    won = lost = dealt = counted(0)
    for board in range(len(ways)):
        deals = ways[board] * (max(one[board], other[board]) != CLASH)
        won = counted(won + deals * (one[board] > other[board]))
        lost = counted(lost + deals * (one[board] < other[board]))
        dealt = counted(dealt + deals)
    for player, wins in enumerate((won, lost)):
        record[player, WINS] += wins
        record[player, TIES] += dealt - won - lost
        record[player, PARTS] += (wins + (dealt - won - lost) / 2) * POT


@loop
def records(halves: Array, seatings: Array, ways: Array) -> Array:
    """By seating and player. A seating names a holding for each player."""
    count, players = seatings.shape
    found = np.zeros((count, players, RECORD))
    scratch = np.empty((SCRATCH_ROWS, len(ways)), dtype=np.uint16)
    parts = np.empty((len(halves), players, len(ways)), dtype=np.uint16)
    for seating in range(count):
        settle(halves, seatings[seating], ways, scratch, parts, found[seating])
    return found


def record_uncompiled(strengths: Array, ways: Array) -> Array:
    """The record of each player of one high-only deal. Boards with the same winners go as one."""
    players = np.arange(len(strengths))
    winners = (1 << players) @ (strengths == strengths.max(axis=0))
    _, firsts, kinds = np.unique(winners, return_index=True, return_inverse=True)
    with np.errstate(over="ignore"):  # The loop wraps round on purpose.
        [found] = records.interpreted(
            strengths[None, :, firsts], players[None], np.bincount(kinds, ways)
        )
    return np.asarray(found)
