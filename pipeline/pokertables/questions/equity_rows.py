"""The all-in equity of every deal in a file or a frame."""

from functools import lru_cache

import numpy as np
import polars as pl

from pokertables.cards import cells, problems
from pokertables.cards.card import BLANK, JOKER, Hand
from pokertables.cards.deals import Deals, Mask, count_known, known_first, read_deals
from pokertables.cards.games import GAMES
from pokertables.errors import PokerError
from pokertables.files.reading import Reading
from pokertables.kernels.equity import Tally, of_known_deals, tally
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

        in_pot = deals.seated & known & ~ranged
        holes = np.array([known_first(hole, max(game.hole_sizes)) for hole in deals.players])
        holes = np.where(in_pot[:, None], holes, BLANK)
        counted = of_known_deals(spots.rules_of(game, folder), holes, deals.board, in_pot)
        records, counts = counted.records, counted.deals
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
