"""Splitting pots, and counting many known deals at once."""

import random
from fractions import Fraction

import numpy as np
import pytest

import plain
import pokertables
from pokertables.cards import games
from pokertables.cards.card import BLANK, NAMES
from pokertables.kernels import pots
from pokertables.kernels.equity import of_known_deals
from pokertables.questions.spots import rules_of
from pokertables.warehouse.folder import Folder


def plain_shares(halves):
    """By half and player."""
    won = [[own == max(half) > 0 for own in half] for half in halves]
    pots_won = sum(map(any, won))
    return [[Fraction(own, pots_won * sum(half)) if own else 0 for own in half] for half in won]


@pytest.mark.parametrize("halves", [1, 2])
@pytest.mark.parametrize("players", [2, 3, 11])
def test_every_way_to_settle_agrees_with_a_plain_split(players, halves):
    chance = np.random.default_rng(players)
    strengths = chance.integers(0, 3, (halves, players, 300), dtype=np.int16) ** 2 // 2
    strengths[0] += 1  # Everyone has a high hand.
    ways = chance.integers(-5, 50, 300, dtype=np.int32)
    by_deal = [plain_shares(deal.tolist()) for deal in strengths.transpose(2, 0, 1)]
    parts = (np.array(by_deal) * pots.POT).astype(np.int64).transpose(1, 2, 0)
    whole, low = parts.sum(axis=0), parts[1:].sum(axis=0)
    assert (pots.shares(strengths.swapaxes(0, 1)) == whole / pots.POT).all()
    assert (pots._split_deals(strengths) == [whole, *parts[1:]]).all()
    wanted = np.array([whole == pots.POT, whole % pots.POT > 0, whole, low]) @ ways
    assert (pots.records(strengths, np.arange(players)[None], ways)[0] == wanted.T).all()


@pytest.mark.parametrize(("game", "size"), [("holdem", 2), ("omaha-hi-lo", 4)])
def test_side_pots_of_many_deals_at_once(game, size):
    chance, rows = random.Random(3), 24
    holes = np.full((4, size, rows), BLANK, dtype=np.uint8)
    boards, in_pot = np.full((5, rows), BLANK, dtype=np.uint8), np.zeros((4, rows), dtype=bool)
    for row in range(rows):
        if row % 3 == 0:  # Each deal has three pots.
            cards, on_board = chance.sample(range(len(plain.DECK)), 21), (0, 3, 4, 5)[row // 3 % 4]
        holes[..., row] = np.reshape(cards[: 4 * size], (4, size))
        boards[:on_board, row] = cards[16 : 16 + on_board]
        in_pot[chance.sample(range(4), (3, 2, 2)[row % 3]), row] = True
    found = of_known_deals(rules_of(games.find(game), Folder.find()), holes, boards, in_pot)
    assert (np.isnan(found.deals) == ~in_pot).all()
    for row, seats in enumerate(in_pot.T):
        *players, board, dead = (
            [NAMES[card] for card in cards.flat if card != BLANK]
            for cards in (*holes[seats, :, row], boards[:, row], holes[~seats, :, row])
        )
        shares = found.records[seats, row, pots.PARTS] / pots.POT / found.deals[seats, row]
        wanted = pokertables.equity(players, board, dead, game=game)["Equity"]
        assert shares.tolist() == pytest.approx(wanted.to_list())
