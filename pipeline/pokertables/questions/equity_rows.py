"""The all-in equity of every deal in a file or a frame."""

from functools import lru_cache

import numpy as np
import polars as pl

from pokertables.cards import cells, problems
from pokertables.cards.card import JOKER, Hand
from pokertables.cards.deals import Deals, Mask, count_known, known_first, read_deals
from pokertables.cards.games import BOARD_SIZE, GAMES
from pokertables.errors import PokerError
from pokertables.files.reading import Reading
from pokertables.kernels import known_hands
from pokertables.kernels.boards import Array
from pokertables.kernels.equity import Tally, tally
from pokertables.kernels.known_hands import Rules
from pokertables.kernels.pots import RECORD
from pokertables.questions import spots
from pokertables.questions.rows import Parsed, Question, Verdict
from pokertables.styles import Styles
from pokertables.warehouse.folder import Folder

STYLES: Styles = {
    f"{half}Equity{seat + 1}": "percent"
    for half in ("", "High", "Low")
    for seat in range(max(game.most_players for game in GAMES.values()))
}

# A class, a word for any cards, a weight or a share, or several holdings with commas between.
_CARD = "(?:10|[2-9tjqka])[cdhs]"
_RANGE = (
    rf"(?i)\b(?:[2-9tjqka]{{2}}[so]?|random|any)\b|[:@%]|\b{_CARD}{_CARD}\s*,\s*{_CARD}{_CARD}\b"
)


def equity_question(folder: Folder, reading: Reading, seed: int) -> Question:
    game = reading.game
    spots.check_supported(game, folder.deck, seed)

    @lru_cache(maxsize=10_000)
    def of_ranges(texts: tuple[str, ...], board: Hand) -> Tally:
        found = tally(spots.seated(texts, board, (), game, folder), seed)
        spots.remark_on(found, texts, seed)
        return found

    def judge(parsed: Parsed) -> Verdict:
        texts = [parsed.text(player) for player in range(len(parsed.players))]
        is_range = np.array([_holds_ranges(text, reading) & (len(texts) > 1) for text in texts])
        deals = _read_cards(parsed, texts, is_range, reading, folder)
        seated, ranged = deals.seated | is_range, is_range.any(axis=0)
        is_told = (is_range | (np.array(list(map(count_known, deals.players))) > 1)) == seated
        known = np.where(ranged, is_told.all(axis=0) & (seated.sum(axis=0) > 1), deals.known)
        known &= ~deals.findings.bad

        records, counts = _of_cards(deals, known & ~ranged, spots.rules_of(game, folder))
        refusals = cells.no_problems(len(known))
        for row in np.flatnonzero(known & ranged).tolist():  # Each is a whole count.
            seats, board = np.flatnonzero(seated[:, row]), deals.board[:, row].tolist()
            try:
                found = of_ranges(
                    tuple(texts[seat][row] for seat in seats),
                    tuple(card for card in board if card < JOKER),
                )
                records[seats, row], counts[seats, row] = found.records, found.deals
            except PokerError as error:
                refusals[row] = str(error)
                if reading.strict:
                    break
        deals.findings.add_texts(refusals.is_not_null().to_numpy(), refusals)
        columns = {
            f"{name}{seat}": column
            for name, shares in spots.equities(records, counts, game).items()
            for seat, column in enumerate(shares, 1)
        }
        return Verdict(pl.DataFrame(columns).fill_nan(None), known, deals.findings)

    return Question(
        reading, judge, "a player's cards are unknown", several_players=True, takes_ranges=True
    )


def _holds_ranges(texts: pl.Series, reading: Reading) -> Mask:
    if reading.notation:
        return np.zeros(len(texts), dtype=np.bool_)
    pattern = r"(?i)^\s*(?:random|any)\s*$" if reading.game.must_play else _RANGE
    return texts.str.contains(pattern).fill_null(False).to_numpy()


def _read_cards(
    parsed: Parsed, texts: list[pl.Series], is_range: Mask, reading: Reading, folder: Folder
) -> Deals:
    """With each range as an empty cell."""
    players = [
        cells.read([text.set(pl.Series(ranged), None)], None) if ranged.any() else cards
        for cards, text, ranged in zip(parsed.players, texts, is_range, strict=True)
    ]
    deals = read_deals(
        players,
        parsed.board,
        reading.street,
        folder.deck,
        skip_unknown=reading.skip_unknown,
        game=reading.game,
    )
    game = reading.game
    for held in map(count_known, deals.players):
        deals.findings.add(
            (held > 1) & ~np.isin(held, game.hole_sizes),
            held,
            lambda n: problems.hole_size(n, game),
        )
    return deals


def _of_cards(deals: Deals, known: Mask, rules: Rules) -> tuple[Array, Array]:
    """The records and the numbers of deals, by player and row. NaN stands where there are none."""
    counts = np.full(deals.seated.shape, np.nan)
    records = np.full((*counts.shape, RECORD), np.nan)
    holes = np.array([known_first(hole, max(rules.game.hole_sizes)) for hole in deals.players])
    boards = known_first(deals.board, BOARD_SIZE)
    seats = np.argsort(~deals.seated, axis=0, kind="stable")  # Those in the hand come first.
    holes = np.take_along_axis(holes, seats[:, None], axis=0)
    shapes = np.array([deals.seated.sum(axis=0), count_known(holes[0]), count_known(boards)]).T
    for players, size, on_board in pl.DataFrame(shapes[known], orient="row").unique().rows():
        rows = np.flatnonzero(known & (shapes == (players, size, on_board)).all(axis=1))
        cards = np.vstack([*np.sort(holes[:players, :size, rows], axis=1), boards[:on_board, rows]])
        # A log repeats a deal on every action.
        different, place_of = np.unique(cards.T.astype(np.int64), axis=0, return_inverse=True)
        held, shared = (part.copy() for part in np.hsplit(different, [players * size]))
        found = known_hands.records(rules, held.reshape(-1, players, size), shared)
        records[seats[:players, rows], rows] = found[place_of].swapaxes(0, 1)
        counts[seats[:players, rows], rows] = rules.boards_left(on_board, players * size)
    return records, counts
