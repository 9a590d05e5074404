"""Who will win: Hold'em equity of hands and ranges."""

import os
from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from pokertables import progress
from pokertables.cards import problems, ranges, typed
from pokertables.cards.card import Hand, spell
from pokertables.cards.deck import STANDARD
from pokertables.cards.numbers import Notation
from pokertables.cards.typed import Typed
from pokertables.errors import MOST_SEED, PokerError, quoted, whole_number
from pokertables.kernels import range_equity
from pokertables.kernels.equity import POT
from pokertables.models import loaded
from pokertables.parsing.deals import Street
from pokertables.questions.equity_rows import equity_question
from pokertables.questions.odds import check_enough_left
from pokertables.questions.rows import answered
from pokertables.readers.reading import Names, Reading, refuse_typed_options, typed_players
from pokertables.warehouse.folder import Dir, Folder


def equity(
    players: Iterable[Typed] | pl.DataFrame | pl.LazyFrame | os.PathLike[str],
    board: Typed = "",
    dead: Typed = "",
    *,
    seed: int = 0,
    player_columns: Sequence[Names] | None = None,
    board_columns: Names | None = None,
    notation: Notation | None = None,
    street: Street | None = None,
    strict: bool = True,
    skip_unknown: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    dir: Dir = None,
) -> pl.DataFrame:
    """One row a player, over every way to finish the board. A tie among k players is worth 1/k.

    Each of two to ten `players` is two cards or a range, such as "QQ+,AK,KQo:0.5" or "random".
    Two players are always exact. More are sampled with `seed` where their ranges are too wide,
    and then the result has a StandardError. Given a frame or a file's `Path` with a deal a row,
    read as by `showdown`, it adds each player's Equity to every row.
    """
    folder = Folder.find(dir)
    reading = Reading(
        player_columns=player_columns,
        board_columns=board_columns,
        notation=notation,
        street=street,
        strict=strict,
        skip_unknown=skip_unknown,
        sheet=sheet,
        encoding=encoding,
    )
    if (rows := reading.rows(players)) is not None:
        refuse_typed_options(board=board, dead=dead)
        return pl.concat(answered(rows, equity_question(folder, reading)))
    reading.refuse("notation", "street")
    texts = typed_players(players)
    shared, buried = typed.parse(board), typed.parse(dead)
    if len(shared) > 5:
        raise PokerError(problems.board_size(len(shared)))
    holes = [ranges.exact_holding(text) for text in texts]
    held = _live_ranges(texts, holes, shared + buried)
    check_enough_left(STANDARD.size - len(shared) - len(buried), 2 * len(texts) + 5 - len(shared))
    whole_number(seed, "--seed", 0, MOST_SEED)
    tally = range_equity.tally(loaded.scorer(folder), held, shared, buried, seed)
    if not tally.deals:
        raise PokerError(f"the ranges {', '.join(map(quoted, texts))} cannot all be dealt at once")
    sampled = tally.standard_errors is not None
    is_whole = sampled or all(weight == 1 for weights in held for weight in weights.values())
    counts = np.vstack([np.full(len(texts), tally.deals), tally.totals[:2].clip(0, tally.deals)])
    columns = {
        "Player": np.arange(1, len(texts) + 1, dtype=np.int32),
        "Cards": [spell(h, "") if h else t.strip() for h, t in zip(holes, texts, strict=True)],
        **dict(
            zip(
                ("Deals", "Wins", "Ties"),
                counts.round().astype(np.int64) if is_whole else counts,
                strict=True,
            )
        ),
        "Equity": (tally.totals[2] / (POT * tally.deals)).clip(0, 1),  # Weights round.
    }
    if sampled:
        progress.say(
            f"These ranges are too wide to count exactly: sampled {tally.deals:,} deals with "
            f"--seed {seed}. StandardError is that of Equity."
        )
        columns["StandardError"] = tally.standard_errors
    return pl.DataFrame(columns)


def _live_ranges(texts: list[str], holes: list[Hand | None], gone: Hand) -> list[ranges.Range]:
    """Each player's holdings, less those that hold a card known to be elsewhere."""
    known = [hole for hole in holes if hole]
    typed.check_dealt_together(STANDARD, *known, gone)
    taken = set(gone).union(*known)
    live = []
    for text, hole in zip(texts, holes, strict=True):
        weights = {} if hole else ranges.parse_range(text)
        for term in ranges.idle_pluses(text):
            progress.say(f"{term} is {term[:-1]} alone. A run of connectors is written 76s-AKs.")
        live.append(
            {hole: 1.0} if hole else {h: w for h, w in weights.items() if taken.isdisjoint(h)}
        )
        if not live[-1]:
            cause = "the known cards leave it empty" if weights else "its weights are all 0"
            raise PokerError(f"the range {quoted(text)} has no hand: {cause}")
    return live
