"""The all-in equity of every deal in a file or a frame."""

from itertools import product

import numpy as np
import polars as pl

from pokertables import progress
from pokertables.cards import problems
from pokertables.cards.card import Hands
from pokertables.kernels import heads_up
from pokertables.kernels.equity import POT, boards_left, many_deals
from pokertables.kernels.rank_sets import Floats
from pokertables.models import loaded
from pokertables.parsing.deals import Deals, count_known, known_first, read_deals
from pokertables.questions.rows import Parsed, Question, Verdict
from pokertables.readers.reading import Reading
from pokertables.warehouse.folder import Folder

_FEWEST_DEALS_WORTH_A_TABLE = 500


def equity_question(folder: Folder, reading: Reading) -> Question:
    def judge(parsed: Parsed) -> Verdict:
        deals = read_deals(
            parsed.players,
            parsed.board,
            reading.street,
            folder.deck,
            skip_unknown=reading.skip_unknown,
        )
        return _judge(deals, folder)

    return Question(reading, judge, "a player's cards are unknown", several_players=True)


def _judge(deals: Deals, folder: Folder) -> Verdict:
    for hole in deals.players:
        deals.findings.add(count_known(hole) > 2, count_known(hole), problems.hole_size)
    known = deals.known & ~deals.findings.bad
    holes = np.array([known_first(hole, 2) for hole in deals.players])
    boards, on_board = known_first(deals.board, 5), count_known(deals.board)
    equities = np.full((len(holes), len(known)), np.nan)
    seats, players = np.argsort(~deals.seated, axis=0, kind="stable"), deals.seated.sum(axis=0)
    holes = np.take_along_axis(holes, seats[:, None], axis=0)  # Those in the hand come first.
    for street, count in product(np.unique(on_board[known]), np.unique(players[known])):
        if len(rows := np.flatnonzero(known & (on_board == street) & (players == count))):
            found = _equities(holes[:count, :, rows], boards[:street, rows], folder)
            equities[seats[:count, rows], rows] = found
    columns = pl.DataFrame({f"Equity{seat}": row for seat, row in enumerate(equities, 1)})
    return Verdict(columns.fill_nan(None), known, deals.findings)


def _equities(holes: Hands, boards: Hands, folder: Folder) -> Floats:
    players, _, count = holes.shape
    if players == 2 and not len(boards) and count >= _FEWEST_DEALS_WORTH_A_TABLE:
        return _looked_up(holes, folder)
    # A log repeats a deal on every action.
    cards, place_of = np.unique(
        np.vstack([*np.sort(holes, axis=1), boards]), axis=1, return_inverse=True
    )
    scorer = loaded.scorer(folder)
    with progress.task(f"Counting deals with {len(boards)} board cards", cards.shape[1]) as task:
        seated = cards[: 2 * players].reshape(players, 2, -1)
        parts = many_deals(scorer, seated, cards[2 * players :], (), task.advance)[2]
    equities: Floats = parts[:, place_of] / (
        POT * boards_left(2 * players + len(boards), len(boards))
    )
    return equities


def _looked_up(holes: Hands, folder: Folder) -> Floats:
    matchups = loaded.table(folder, "Matchups")
    key, mirrored = heads_up.matchup_keys(*holes), heads_up.matchup_keys(*holes[::-1])
    found = matchups[np.searchsorted(matchups["MatchupKey"], np.maximum(key, mirrored))]
    halves = (
        found.select("Wins", "Losses").to_numpy().T + found["Ties"].to_numpy() / 2
    ) / boards_left(4, 0)
    equities: Floats = np.where(key >= mirrored, halves, halves[::-1])
    return equities
