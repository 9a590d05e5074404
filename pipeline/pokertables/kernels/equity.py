"""Hold'em showdowns among known hands, over every way to finish the board."""

from collections.abc import Callable
from itertools import combinations
from math import comb

import numpy as np

from pokertables.cards.card import JOKER, Hand, Hands
from pokertables.kernels.outcomes import outcomes
from pokertables.kernels.rank_sets import Floats, cards_left
from pokertables.kernels.scorer import Scorer, Strengths

POT = 2520
"""Parts of a pot: it divides evenly among any number of players up to ten."""

_BOARDS_AT_A_TIME = 60_000
_SHARES = np.array([0, *(POT // winners for winners in range(1, 11))], dtype=np.int16)


def settle(strengths: Strengths) -> Strengths:
    """From each player's strengths (the first axis), their wins, ties and parts of the pot."""
    best = strengths == strengths.max(axis=0)
    winners = best.view(np.uint8).sum(axis=0, dtype=np.uint8)
    return np.array([best & (winners == 1), best & (winners > 1), best * _SHARES.take(winners)])


def boards_left(cards_gone: int, on_board: int) -> int:
    return comb(JOKER - cards_gone, 5 - on_board)


def one_deal(scorer: Scorer, holes: list[Hand], board: Hand, dead: Hand) -> Floats:
    """Wins, ties and parts of the pot (the first axis) of each player."""
    left = cards_left(scorer.deck, sum(holes, board + dead))
    strengths, weights = outcomes(scorer, [hole + board for hole in holes], left, 5 - len(board))
    totals: Floats = np.einsum("kpn,n->kp", settle(strengths), weights)
    return totals


def many_deals(
    scorer: Scorer,
    holes: Hands,
    boards: Hands,
    dead: Hand,
    advance: Callable[[int], None] = lambda _: None,
) -> Floats:
    """`one_deal` for each column of `holes` (player, card, deal) and `boards`, all one street."""
    players, _, count = holes.shape
    totals = np.empty((3, players, count))
    if len(boards) < 3:
        for deal in range(count):
            known = [tuple(hole) for hole in holes[:, :, deal].tolist()]
            totals[:, :, deal] = one_deal(scorer, known, tuple(boards[:, deal].tolist()), dead)
            advance(1)
        return totals
    # From the flop on there are few enough boards to deal them all.
    stub = JOKER - 2 * players - len(boards) - len(dead)
    picks = np.array(list(combinations(range(stub), 5 - len(boards))), dtype=np.intp).T
    step = max(_BOARDS_AT_A_TIME // picks.shape[1], 1)
    for start in range(0, count, step):
        part = slice(start, start + step)
        totals[:, :, part] = _run_out(scorer, holes[:, :, part], boards[:, part], dead, picks)
        advance(min(step, count - start))
    return totals


def stubs(gone: Hands, dead: Hand) -> Hands:
    """For each column of dealt cards, the cards still in the deck."""
    count = gone.shape[1]
    present = np.ones((count, JOKER), dtype=np.bool_)
    present[np.arange(count), gone] = False
    present[:, list(dead)] = False
    return (
        np.broadcast_to(np.arange(JOKER, dtype=np.uint8), present.shape)[present]
        .reshape(count, -1)
        .T
    )


def _run_out(scorer: Scorer, holes: Hands, boards: Hands, dead: Hand, picks: np.ndarray) -> Floats:
    count, runouts = boards.shape[1], picks.shape[1]
    hands = np.empty((7, runouts, count), dtype=np.uint8)
    hands[2 : 2 + len(boards)] = boards[:, None]
    if len(picks):
        hands[2 + len(boards) :] = stubs(np.vstack([*holes, boards]), dead)[picks]
    strengths = np.empty((len(holes), runouts, count), dtype=np.int16)
    for player, hole in enumerate(holes):
        hands[:2] = hole[:, None]
        strengths[player] = scorer.strengths(hands.reshape(7, -1)).reshape(runouts, count)
    totals: Floats = settle(strengths).sum(axis=2, dtype=np.int32).astype(np.float64)
    return totals
