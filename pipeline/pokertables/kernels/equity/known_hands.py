"""Deals in which everyone's hole cards are known, over every way to finish the board."""

from dataclasses import dataclass
from math import comb

import numpy as np

from pokertables.cards.card import JOKER, Hand, HandArray
from pokertables.cards.deck import Deck
from pokertables.cards.games import BOARD_SIZE, FLOP_SIZE, Game
from pokertables.kernels import boards, omaha
from pokertables.kernels.boards import Array
from pokertables.kernels.equity import runouts
from pokertables.kernels.pots import RECORD, split
from pokertables.kernels.preflop import Preflop
from pokertables.kernels.rank_sets import combinations
from pokertables.kernels.scorer import Scorer
from pokertables.parallel import in_parts, spans

_BOARDS_A_PART = 100_000


@dataclass(frozen=True)
class Rules:
    game: Game
    scorers: tuple[Scorer, ...]
    """One for each half of the pot."""

    @property
    def deck(self) -> Deck:
        return self.scorers[0].deck

    def boards_left(self, on_board: int, others_gone: int) -> int:
        return comb(self.deck.size - on_board - others_gone, BOARD_SIZE - on_board)

    def settle(self, holes: HandArray, full_boards: HandArray, owners: Array) -> Array:
        """The records of finished deals, added up by their `owners`, which count from 0."""
        halves = [[self._strengths(s, hole, full_boards) for hole in holes] for s in self.scorers]
        records = np.zeros((owners[-1] + 1, len(holes), RECORD))
        split(np.array(halves), np.ones(len(owners)), owners, records)
        return records

    def _strengths(self, scorer: Scorer, hole: HandArray, board: HandArray) -> Array:
        if self.game.must_play:
            return scorer.best_picks(hole, board, self.game.must_play)[1]
        return scorer.strengths(np.vstack([hole, board]))


def records(rules: Rules, holes: Array, shared: Array, dead: Hand = ()) -> Array:
    """By deal and player. `holes` is by deal, player and card, and `shared` by deal and card."""
    deals, players, size = holes.shape
    scorer, on_board = rules.scorers[0], shared.shape[1]
    if on_board < FLOP_SIZE and not rules.game.must_play:
        return _before_the_flop(scorer, holes, shared, dead)

    def count(part: slice) -> Array:
        if on_board < FLOP_SIZE:
            hands, board = map(tuple, holes[part.start].tolist()), shared[part.start].tolist()
            return omaha.record(rules.scorers, list(hands), tuple(board), dead)[None]
        if rules.game.must_play:
            return _dealt_out(rules, holes[part], shared[part], dead)
        tables, live = (boards.groups(), boards.lookups(scorer)), boards.live_bits(rules.deck, dead)
        return runouts.deal_records(*tables, holes[part], shared[part], live)

    each = rules.boards_left(on_board, players * size + len(dead))
    step = 1 if on_board < FLOP_SIZE else max(_BOARDS_A_PART // each, 1)
    return np.concatenate(in_parts(count, spans(deals, step), "Counting the deals"))


def _before_the_flop(scorer: Scorer, holes: Array, shared: Array, dead: Hand) -> Array:
    deals, players, size = holes.shape
    found = np.empty((deals, players, RECORD))
    for board in set(map(tuple, shared.tolist())):
        alike = (shared == board).all(axis=1)
        cards = holes[alike].reshape(-1, size)
        seatings = np.arange(len(cards)).reshape(-1, players)
        found[alike] = Preflop(scorer, cards, board, dead).records(seatings)
    return found


def _dealt_out(rules: Rules, holes: Array, shared: Array, dead: Hand) -> Array:
    deals = np.arange(len(holes))
    is_left = np.tile(np.array(rules.deck.copies[:JOKER], dtype=np.bool_), (len(deals), 1))
    is_left[deals[:, None], np.hstack([holes.reshape(len(deals), -1), shared])] = False
    is_left[:, list(dead)] = False
    stubs = np.nonzero(is_left)[1].astype(np.uint8).reshape(len(deals), -1)
    picks = combinations(BOARD_SIZE - shared.shape[1], stubs.shape[1])
    owners = deals.repeat(picks.shape[1])
    rest = stubs[:, picks].transpose(1, 0, 2).reshape(len(picks), len(owners))
    finished = np.vstack([shared.T.astype(np.uint8)[:, owners], rest])
    return rules.settle(holes.transpose(1, 2, 0).astype(np.uint8)[..., owners], finished, owners)
