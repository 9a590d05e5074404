"""The equity of every row of a file or a frame: of its deal, or of typed players on its board."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

import numpy as np
import polars as pl

from pokertables.cards import cells, omaha_ranges, problems, ranges
from pokertables.cards.card import BAD, BLANK, JOKER, Hand
from pokertables.cards.deals import Mask, count_known, known_first, stack
from pokertables.errors import PokerError
from pokertables.files.reading import Reading, Rows
from pokertables.files.source import ROWS_AT_A_TIME
from pokertables.kernels.equity import Tally, of_known_deals, tally
from pokertables.questions import spots
from pokertables.questions.rows import Answers, Parsed, Question, answered
from pokertables.questions.showdown import skipping_advice
from pokertables.warehouse.folder import Folder

Counter = Callable[[tuple[str, ...], Hand], Tally]
"""Counts players as they were written, on a board."""


def with_equity(
    rows: Rows, typed: Sequence[str], dead: Hand, folder: Folder, reading: Reading, seed: int
) -> Iterator[pl.DataFrame]:
    """Each row is a board for the `typed` players, or a whole deal if there are none."""

    @lru_cache(maxsize=10_000)
    def count(texts: tuple[str, ...], board: Hand) -> Tally:
        found = tally(spots.seated(texts, board, dead, reading.game, folder), seed)
        spots.remark_on(found, texts, seed)
        return found

    def of_boards(parsed: Parsed) -> Answers:
        height = parsed.board[0].faces.shape[1]
        texts = [pl.repeat(player, height, eager=True) for player in typed]
        unseen = replace(parsed, players=[cells.read([text.clear(height)], None) for text in texts])
        return _answer(unseen, texts, np.ones((len(texts), height), bool), count, reading, folder)

    def of_deals(parsed: Parsed) -> Answers:
        texts = [parsed.text(player) for player in range(len(parsed.players))]
        is_range = _ranged_cells(texts, parsed, reading) & (len(texts) > 1)
        players = [
            cells.read([text.set(pl.Series(ranged), None)], None) if ranged.any() else cards
            for cards, text, ranged in zip(parsed.players, texts, is_range, strict=True)
        ]
        return _answer(replace(parsed, players=players), texts, is_range, count, reading, folder)

    if typed:
        spots.seated(typed, (), dead, reading.game, folder)  # A fault of theirs is no row's.
        question = Question(reading, "board", of_boards, "")
    else:
        why = "a player's cards are unknown" + skipping_advice(reading)
        question = Question(reading, "deal of ranges", of_deals, why)
    return _with_error_if_sampled(answered(rows, question))


def _ranged_cells(texts: list[pl.Series], parsed: Parsed, reading: Reading) -> Mask:
    """By player and row, which cells are ranges. So is a mistyped one, for its parser to name."""
    if reading.notation:
        return np.zeros((len(texts), len(texts[0])), dtype=np.bool_)
    if not reading.game.must_play:
        firsts = [text.str.extract(ranges.PATTERNS["term"], 0) for text in texts]
        return np.array(
            [
                ranges.are_ranges(t) | ranges.are_ranges(f)
                for t, f in zip(texts, firsts, strict=True)
            ]
        )
    faces = list(map(stack, parsed.players))
    is_joined = np.array([t.str.contains(omaha_ranges.JOINED).fill_null(False) for t in texts])
    is_one_cell = np.array([[len(player) == 1] for player in parsed.players])
    found: Mask = is_one_cell & (is_joined | [(each == BAD).any(axis=0) for each in faces])
    # AsKs is likelier a hand that lacks cards, unless it plays against a range.
    held = np.array(list(map(count_known, faces)))
    is_short = is_one_cell & (held > 0) & (held < min(reading.game.hole_sizes))
    found |= is_short & found.any(axis=0)
    return found


def _answer(
    parsed: Parsed,
    texts: list[pl.Series],
    is_range: Mask,
    count: Counter,
    reading: Reading,
    folder: Folder,
) -> Answers:
    """Rows of known cards are counted together, and each row with a range on its own.

    `parsed` has each range as an empty cell.
    """
    game, deals = reading.game, parsed.deals(reading, folder.deck)
    sizes = np.array(list(map(count_known, deals.players)))
    for held in sizes:
        is_wrong = (held > 1) & ~np.isin(held, game.hole_sizes)
        deals.bad.add(is_wrong, held, lambda count: problems.hole_size(count, game))
    seated, ranged = deals.seated | is_range, is_range.any(axis=0)
    is_told = (is_range | (sizes > 1)) == seated
    known = np.where(ranged, is_told.all(axis=0) & (seated.sum(axis=0) > 1), deals.known)
    known &= ~deals.bad.mask

    in_pot = deals.seated & known & ~ranged
    holes = np.array([known_first(hole, max(game.hole_sizes)) for hole in deals.players])
    holes = np.where(in_pot[:, None], holes, BLANK)
    counted = of_known_deals(spots.rules_of(game, folder), holes, deals.board, in_pot)
    records, counts = counted.records, counted.deals
    errors, refusals = np.full(len(known), np.nan), cells.no_problems(len(known))
    for row in np.flatnonzero(known & ranged).tolist():
        seats = np.flatnonzero(seated[:, row])
        board = tuple(card for card in deals.board[:, row].tolist() if card < JOKER)
        try:
            found = count(tuple(texts[seat][row] for seat in seats), board)
        except PokerError as error:
            refusals[row] = str(error)
            if reading.strict:
                break
            continue
        records[seats, row], counts[seats, row] = found.records, found.deals
        if found.standard_errors is not None:
            errors[row] = np.nanmax(found.standard_errors)
    deals.bad.add_texts(refusals.is_not_null().to_numpy(), refusals)
    columns = {
        f"{name}{seat}": column
        for name, shares in spots.equities(records, counts, game).items()
        for seat, column in enumerate(shares, 1)
    }
    totals = np.fmax.reduce(counts, axis=0)  # Weights in a range make fractions of a deal.
    columns |= {"Deals": np.where(totals > 0, totals, np.nan), "StandardError": errors}
    return Answers(pl.DataFrame(columns).fill_nan(None), known, deals.bad)


def _with_error_if_sampled(results: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Drop an empty StandardError, unless the rows are too many to wait for the last."""
    held, rows = [], 0
    for result in results:
        held.append(result)
        if (rows := rows + result.height) > ROWS_AT_A_TIME:
            yield from chain(held, results)
            return
    whole = pl.concat(held)
    name = [name for name in whole.columns if name.startswith("StandardError")][-1]
    yield whole if whole[name].count() else whole.drop(name)
