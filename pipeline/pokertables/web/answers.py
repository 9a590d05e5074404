"""What the routes about cards answer: a query in, a public function's rows out."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

import polars as pl
from starlette.datastructures import QueryParams

import pokertables
from pokertables import progress
from pokertables.cards import games, hand_text, ranges
from pokertables.cards.card import NAMES, spell
from pokertables.cards.deck import STANDARD, Deck
from pokertables.cards.holdings import GRID, HOLDINGS, classes
from pokertables.errors import PokerError, choose
from pokertables.kernels.pots import parts_won
from pokertables.questions.draw import ABOUT_BEATS
from pokertables.questions.equity import By
from pokertables.questions.hits import hits_and_classes
from pokertables.questions.odds import SUPPORTED
from pokertables.questions.player_range import range_weights
from pokertables.video_poker import game_file
from pokertables.video_poker.analysis import TIE_RULE

Answer = Callable[[QueryParams, Path], object]

_DECKS = {
    STANDARD: "52 cards",
    Deck(short_deck=True): "Short deck",
    Deck(2): "Two decks",
    Deck(6): "Six decks",
    Deck(jokers=1): "One joker",
    Deck(jokers=2): "Two jokers",
    Deck(wild=2): "Deuces wild",
}
_CLASS_OF = {spell(hole, ""): name for name, holes in classes().items() for hole in holes}
_TEXTURES = ["Suits", "Pairing", "StraightPossible", "HighRank"]
_EXTREME_FLOPS = 12
_MEAN_EQUITY = pl.col("Equity").dot("Deals") / pl.sum("Deals")
_ROUNDING = 1e-9
"""Equal ranges add their weights in different orders."""


def choices(_query: QueryParams, _dir: Path) -> object:
    """What the controls offer. It needs no table, so a first page is drawn at once."""
    machines = {name: game_file.load(name) for name in game_file.shipped()}
    return {
        "cards": _cards_of(STANDARD),
        "classes": [name for row in GRID for name in row],
        "boardGames": [
            {
                "name": game.name,
                "title": game.title,
                "holeSizes": game.hole_sizes,
                "hasHandSizes": bool(game.hand_sizes),
                "hasRanges": game is games.HOLDEM,
                "isSplit": game.is_split,
            }
            for game in games.GAMES.values()
            if game.has_board
        ],
        "games": [
            {
                "name": name,
                "title": game.title,
                "cards": _cards_of(game.deck),
                "pays": [{"line": line.name, "pays": float(line.pays)} for line in game.lines],
            }
            for name, game in machines.items()
        ],
        "decks": [
            {"name": deck.name, "title": title, "sizes": deck.hand_sizes}
            for deck, title in _DECKS.items()
        ],
    }


def _cards_of(deck: Deck) -> list[dict[str, object]]:
    return [{"name": NAMES[face], "isWild": deck.is_wild(face)} for face in deck.cards]


def card_names(query: QueryParams, _dir: Path) -> object:
    return [NAMES[face] for face in hand_text.parse(query.get("text"))]


def range_contents(query: QueryParams, dir: Path) -> object:
    """What a range holds, and its shortest text. Its `cards` are those of its only holding."""
    text = query.get("text", "")
    weights = range_weights(text, dir=dir) if text.strip() else {}
    return {
        "text": ranges.write_range(weights),
        "weights": {
            name: sum(weights.get(hole, 0) for hole in holes) / len(holes)
            for name, holes in classes().items()
        },
        "holdings": sum(weights.values()),
        "share": sum(weights.values()) / len(HOLDINGS),
        "cards": [NAMES[face] for hole in weights for face in hole] if len(weights) == 1 else [],
    }


# Odds


def _game(query: QueryParams) -> games.Game:
    return games.find(query.get("game", games.HOLDEM.name))


def _hand_size(query: QueryParams) -> int:
    return int(choose(query.get("size", "7"), ["5", "7"], "hand size"))


def chances(query: QueryParams, dir: Path) -> object:
    """A split pot's are those of its high hand, which is made as in the game without a low."""
    must_play = _game(query).must_play
    high = next(name for name in SUPPORTED if games.find(name).must_play == must_play)
    cards, board, dead = map(query.get, ["cards", "board", "dead"])
    found = pokertables.outlook(cards, _hand_size(query), dead, board=board, game=high, dir=dir)
    return {
        "rows": found.odds.to_dicts(),
        "deals": found.deals,
        "best": found.best,
        "outs": found.improving,
    }


def _equity(query: QueryParams, dir: Path, by: By | None = None) -> pl.DataFrame:
    players, board, dead = query.getlist("player"), query.get("board"), query.get("dead")
    game = _game(query)
    if game is games.HOLDEM:  # Of four cards in a range box, equity itself would advise a flag.
        for text in players:
            ranges.exact_holding(text, name_game=False)
    with progress.collected_remarks():  # The page tells of sampling itself, from StandardError.
        return pokertables.equity(players, board, dead, by=by, game=game.name, dir=dir)


def equities(query: QueryParams, dir: Path) -> object:
    return _equity(query, dir).to_dicts()


def next_cards(query: QueryParams, dir: Path) -> object:
    """The first player's equity after each card, and whether it is more than any opponent's."""
    is_mine = pl.col("Player") == 1
    best_other = pl.col("Equity").filter(~is_mine).max().over("Card")
    rows = _equity(query, dir, "next-card")
    return (
        rows.with_columns(IsAhead=pl.col("Equity") - best_other > _ROUNDING)
        .filter(is_mine)
        .select("Card", "Equity", "IsAhead", IsSampled="StandardError" in rows)
        .to_dicts()
    )


def river(query: QueryParams, dir: Path) -> object:
    """Each player's hand and share, and who takes each part of the pot."""
    players, board, game = query.getlist("player"), query.get("board", ""), _game(query)
    hand_text.check_dealt_together(
        STANDARD, *map(hand_text.parse, [*players, board, query.get("dead")])
    )
    deal = pokertables.showdown(players, board, game=game.name, dir=dir).row(0, named=True)
    hands = pokertables.score(players, board=board, game=game.name, dir=dir)
    rows = hands.with_row_index("Player", 1).to_dicts()
    strengths = hands.select(r"^(Low)?Strength$").fill_null(0).to_numpy()
    taken = parts_won(strengths[..., None])[..., 0]
    pots = [
        {"half": half, "winners": _winners(rows, parts)}
        for parts, half in zip(taken, ("", "Low"), strict=False)
        if parts.any()
    ]
    return {"rows": [row | {"Share": deal[f"Share{row['Player']}"]} for row in rows], "pots": pots}


def _winners(rows: list[dict[str, Any]], parts: Iterable[int]) -> list[int]:
    return [row["Player"] for row in compress(rows, parts)]


# Flops


def hits(query: QueryParams, dir: Path) -> object:
    """The rows of `hits`. Each has its Classes, with the share of each that bears the label."""
    board, dead = query.get("board"), query.get("dead")
    rows, by_class = hits_and_classes(query.get("range", ""), board, dead, dir=dir)
    shares: dict[tuple[str, str], dict[str, float]] = {}
    for name, kind, label, share in by_class.iter_rows():
        shares.setdefault((kind, label), {})[name] = share
    return {
        "rows": [
            row | {"Classes": shares.get((row["Kind"], row["Label"]), {})}
            for row in rows.to_dicts()
        ],
        "classes": by_class["Class"].unique().to_list(),
    }


def class_equities(query: QueryParams, dir: Path) -> object:
    """The first player's equity, in all and by class."""
    holdings = _equity(query, dir, "holding").filter(Player=1)
    by_class = holdings.group_by(pl.col("Hole").replace_strict(_CLASS_OF)).agg(_MEAN_EQUITY)
    return {"equity": holdings.select(_MEAN_EQUITY).item(), "classes": dict(by_class.iter_rows())}


def flop_equities(query: QueryParams, dir: Path) -> object:
    """The first player's equity on each texture, and on the best and the worst flops."""
    flops = (
        _equity(query, dir, "flop")
        .filter(pl.col("Deals") > 0, Player=1)
        .with_columns(Share=pl.col("Deals") / pl.sum("Deals"))
    )
    textures = {
        name: flops.group_by(Texture=name)
        .agg(_MEAN_EQUITY, pl.sum("Share"))
        .sort("Texture" if name == "HighRank" else "Share", descending=True)
        .to_dicts()
        for name in _TEXTURES
    }
    ranked = flops.sort("Equity", "FlopIndex", descending=True).select("ExampleFlop", "Equity")
    return {
        "equity": flops.select(_MEAN_EQUITY).item(),
        "textures": textures,
        "best": ranked.head(_EXTREME_FLOPS).to_dicts(),
        "worst": ranked.reverse().head(_EXTREME_FLOPS).to_dicts(),
    }


# Starting hands


@cache
def _build_starting_hands(dir: Path) -> None:
    """All in one wait, or the first pick would bring another."""
    pokertables.build(["HoleCards", "MatchupClasses", "HoleCardOdds"], dir=dir)


def starting_hands(query: QueryParams, dir: Path) -> object:
    """Each class's equity against a random hand, or the given class's against each."""
    picked = query.get("class") and choose(query["class"], classes(), "class of hole cards")
    _build_starting_hands(dir)
    alone = dict(pokertables.scan("HoleCards", dir=dir).select("Class", "Equity").collect().rows())
    if not picked:
        return {"equities": alone}
    matchups, odds = (
        pokertables.scan(table, dir=dir).filter(Class=picked).collect()
        for table in ("MatchupClasses", "HoleCardOdds")
    )
    return {
        "equities": dict(matchups.select("OpponentClass", "Equity").rows()),
        "againstRandom": alone[picked],
        "odds": odds.to_dicts(),
    }


# Draw


def five_card_draw(query: QueryParams, dir: Path) -> object:
    discards = int(choose(query.get("discards", "3"), "345", "limit on discards"))
    rows = pokertables.draw(query.get("cards", ""), discards, dir=dir)
    names = pokertables.scan("Hands", dir=dir).sort("HandOrder").collect()["Hand"]
    columns = zip(names, rows.columns[-len(names) :], strict=True)
    return {
        "rows": rows.to_dicts(),
        "categories": [{"Hand": name, "column": column} for name, column in columns][::-1],
        "about": ABOUT_BEATS,
    }


def _machine(query: QueryParams) -> tuple[str, dict[str, str]]:
    """Only a shipped game's name: a path is never opened."""
    name = choose(query.get("game", ""), game_file.shipped(), "game")
    changes = (change.partition("=") for change in query.getlist("pay"))
    return name, {line: pay for line, _, pay in changes}


def holds(query: QueryParams, dir: Path) -> object:
    name, pays = _machine(query)
    rows = pokertables.video_poker.hold(name, query.get("cards"), pays, dir=dir)
    return {
        "rows": rows.unique("Hold", maintain_order=True).to_dicts(),  # Either joker is one hold.
        "about": f"Value is the mean pay for each coin bet. {TIE_RULE}",
    }


def game_return(query: QueryParams, dir: Path) -> object:
    name, pays = _machine(query)
    analyze = pokertables.video_poker.analyze
    return {
        "lines": analyze(name, pays, dir=dir).to_dicts(),
        "summary": analyze(name, pays, summary=True, dir=dir).row(0, named=True),
    }


# Frequencies


def frequencies(query: QueryParams, dir: Path) -> object:
    """`odds` need not wait for the seven-card tables, as HandCounts does, but it takes no wilds."""
    named = {deck.name: deck for deck in _DECKS}
    deck, size = named[choose(query.get("deck", STANDARD.name), named, "deck")], _hand_size(query)
    if size not in deck.hand_sizes:
        raise PokerError(f"a hand of {size} cards is not supported with {_DECKS[deck].lower()}")
    if deck.has_wilds:
        counts = pokertables.scan("HandCounts", deck=deck, dir=dir).filter(Size=size).collect()
    else:
        counts = pokertables.odds(size=size, deck=deck, dir=dir)
    return counts.select("Hand", "Count", "Probability").to_dicts()


TAKING_RANGES: dict[str, Answer] = {
    "range": range_contents,
    "equity": equities,
    "next-card": next_cards,
    "hits": hits,
    "class-equity": class_equities,
    "flop-equity": flop_equities,
}

ALL: dict[str, Answer] = TAKING_RANGES | {
    "choices": choices,
    "cards": card_names,
    "odds": chances,
    "showdown": river,
    "starting-hands": starting_hands,
    "draw": five_card_draw,
    "hold": holds,
    "return": game_return,
    "frequencies": frequencies,
}
