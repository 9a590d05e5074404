"""Who wins the pot. A record is a player's wins, ties and parts of the pot, over some deals."""

import numpy as np

from pokertables.kernels.boards import Array
from pokertables.loops import inner, loop

WINS, TIES, PARTS, LOW_PARTS = range(4)
RECORD = 4

POT = 55_440
"""Parts of a pot: each half divides evenly among any number of players up to twelve."""

CLASH = 2**15 - 1
"""In place of a strength, where a holding has a card of the board."""

Count = np.int16 | np.int32


def shares(strengths: Array) -> Array:
    """By player and deal, from strengths by player, half of the pot and deal. 0 is no hand."""
    won = (strengths == strengths.max(axis=0)) & (strengths > 0)
    winners = won.sum(axis=0)
    parts = (won / winners.clip(min=1)).sum(axis=1)
    return np.asarray(parts / (winners > 0).sum(axis=0).clip(min=1))


@inner
def settle(
    strengths: Array, seats: Array, ways: Array, sign: Count, room: Array, record: Array
) -> None:
    """Add to the `record` of the rows `seats`, over boards that are dealt in so many `ways`.

    Each step runs along all the boards, so that the processor takes many at a time. Deals
    are counted in the type of `sign`, 1 or -1: where 16 bits hold them, it takes twice as many.
    """
    if len(seats) == 2:
        return _settle_heads_up(strengths[seats[0]], strengths[seats[1]], ways, sign, record)
    boards, best, winners, counted = len(ways), room[0], room[1], type(sign)
    for board in range(boards):
        best[board] = winners[board] = 0
    for seat in seats:
        own = strengths[seat]
        for board in range(boards):
            best[board] = max(best[board], own[board])
    for seat in seats:
        own = strengths[seat]
        for board in range(boards):
            winners[board] += (own[board] == best[board]) & (best[board] != CLASH)
    most = np.int16(0)
    for board in range(boards):
        most = max(most, winners[board])
    for player, seat in enumerate(seats):
        own = strengths[seat]
        for sharing in range(1, most + 1):
            deals = counted(0)
            for board in range(boards):
                has_won = (own[board] == best[board]) & (winners[board] == np.int16(sharing))
                deals = counted(deals + has_won * ways[board])
            record[player, WINS if sharing == 1 else TIES] += sign * deals
            record[player, PARTS] += sign * deals * (POT / sharing)
    return None


@inner
def _settle_heads_up(one: Array, other: Array, ways: Array, sign: Count, record: Array) -> None:
    """Two players need only one step, which is five times as quick."""
    counted = type(sign)
    won = lost = dealt = counted(0)
    for board in range(len(ways)):
        deals = ways[board] * (max(one[board], other[board]) != CLASH)
        won = counted(won + deals * (one[board] > other[board]))
        lost = counted(lost + deals * (one[board] < other[board]))
        dealt = counted(dealt + deals)
    for player, wins in enumerate((won, lost)):
        record[player, WINS] += sign * wins
        record[player, TIES] += sign * (dealt - won - lost)
        record[player, PARTS] += sign * (wins + (dealt - won - lost) / 2) * POT


@loop
def split(halves: Array, ways: Array, owners: Array, records: Array) -> None:
    """Settle deals one by one, adding each to the record that `owners` names.

    `halves` holds strengths by half of the pot, player and deal. A low of 0 does not qualify.
    A win is the whole pot, and a tie any smaller share.
    """
    _, players, deals = halves.shape
    parts = np.zeros((2, players), dtype=np.int64)
    for deal in range(deals):
        has_low = len(halves) > 1 and halves[1, :, deal].max() > 0
        parts[:] = 0
        for half in range(1 + has_low):
            best = winners = 0
            for player in range(players):
                best = max(best, halves[half, player, deal])
            for player in range(players):
                winners += halves[half, player, deal] == best
            for player in range(players):
                if halves[half, player, deal] == best:
                    parts[half, player] = POT // (1 + has_low) // winners
        for player in range(players):
            share, owner = parts[0, player] + parts[1, player], owners[deal]
            if share:
                records[owner, player, WINS if share == POT else TIES] += ways[deal]
                records[owner, player, PARTS] += ways[deal] * share
                records[owner, player, LOW_PARTS] += ways[deal] * parts[1, player]
