"""What the routes about cards answer: a query in, a public function's rows out."""

import math
import os
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal

import polars as pl
from starlette.datastructures import QueryParams

import pokertables
from pokertables import GAMES, Deck, progress
from pokertables.errors import PokerError, choose

Dir = str | os.PathLike[str] | None
Answer = Callable[[QueryParams, Dir], object]

_DECKS = {
    Deck(): "52 cards",
    Deck(short_deck=True): "Short deck",
    Deck(2): "Two decks",
    Deck(6): "Six decks",
    Deck(jokers=1): "One joker",
    Deck(jokers=2): "Two jokers",
    Deck(wild=2): "Deuces wild",
}
_CLASSES = [name for row in pokertables.GRID for name in row]
_TEXTURES = ["Suits", "Pairing", "StraightPossible", "HighRank"]
_EXTREME_FLOPS = 12
_CLASSES_A_PAGE = 25
_MEAN_EQUITY = pl.col("Equity").dot("Deals") / pl.sum("Deals")
_ROUNDING = 1e-9
"""Equal ranges add their weights in different orders."""


def choices(_query: QueryParams, _dir: Dir) -> object:
    """What the controls offer. It needs no table, so a first page is drawn at once."""
    return {
        "cards": _cards_of(Deck()),
        "classes": _CLASSES,
        "boardGames": [
            {
                "name": game.name,
                "title": game.title,
                "holeSizes": game.hole_sizes,
                "hasHandSizes": bool(game.hand_sizes),
                "isOmaha": bool(game.must_play),
                "isSplit": game.is_split,
            }
            for game in GAMES.values()
            if game.has_board
        ],
        "games": [
            {
                "name": name,
                "title": game.title,
                "cards": _cards_of(game.deck),
                "pays": [{"line": line.name, "pays": float(line.pays)} for line in game.lines],
            }
            for name, game in pokertables.machines().items()
        ],
        "decks": [
            {"name": deck.name, "title": title, "sizes": deck.hand_sizes}
            for deck, title in _DECKS.items()
        ],
    }


def _cards_of(deck: Deck) -> list[dict[str, object]]:
    cards = zip(pokertables.card_names(deck), deck.cards, strict=True)
    return [{"name": name, "isWild": deck.is_wild(face)} for name, face in cards]


# Ranges


def holdem_range(query: QueryParams, dir: Dir) -> object:
    """Its shortest text, and the weight of each class. Painting may leave it empty."""
    typed = query.get("text", "")
    if not (text := typed.strip() and pokertables.shortest_range(typed, dir=dir)):
        return {"text": "", "weights": {}, "holdings": 0, "share": 0, "cards": []}
    held, every = (pokertables.holdings(each, dir=dir) for each in (text, "random"))
    weights = every.drop("Weight").join(held, ["Hole", "Class"], "left").fill_null(0)
    by_class = weights.group_by("Class").agg(pl.mean("Weight"))
    return _size(held) | {"text": text, "weights": dict(by_class.rows())}


def omaha_range(query: QueryParams, dir: Dir) -> object:
    """Its share of each shape, too."""
    size, classes = _omaha_classes(query.get("text", ""), os.fspath(dir or ""))
    shares = classes.with_columns(Share=pl.col("Weight") / pl.sum("Weight"))
    return size | {
        name: shares.group_by(name).agg(pl.sum("Share")).sort("Share", name).rows()[::-1]
        for name in ("Suits", "Pairing")
    }


@lru_cache(maxsize=8)
def _omaha_classes(text: str, dir: str) -> tuple[dict[str, object], pl.DataFrame]:
    """A range's size; and each class in it, with one Hole that it has. No text is every hand."""
    held = pokertables.holdings(text if text.strip() else "*", game="omaha", dir=dir)
    classes = held.group_by("Class").agg(pl.first("Hole"), pl.sum("Weight"))
    return _size(held), classes.join(pokertables.scan("OmahaHoleCards", dir=dir).collect(), "Class")


def _size(held: pl.DataFrame) -> dict[str, object]:
    """How much of all hands some holdings are, and the cards that every one of them has."""
    first, weight = pokertables.card_names(held["Hole"][0]), float(held["Weight"].sum())
    return {
        "holdings": weight,
        "share": weight / math.comb(Deck().size, len(first)),
        "cards": [card for card in first if held["Hole"].str.contains(card, literal=True).all()],
    }


# Odds


def _game(query: QueryParams) -> str:
    return choose(query.get("game", next(iter(GAMES))), GAMES, "game")


def _hand_size(query: QueryParams) -> int:
    return int(choose(query.get("size", "7"), ["5", "7"], "hand size"))


def chances(query: QueryParams, dir: Dir) -> object:
    """A split pot's are those of its high hand, which is made as in the game without a low."""
    wanted = GAMES[_game(query)].must_play, ("high",)
    high = next(name for name, game in GAMES.items() if (game.must_play, game.rankings) == wanted)
    cards, board, dead = map(query.get, ["cards", "board", "dead"])
    found = pokertables.outlook(cards, _hand_size(query), dead, board=board, game=high, dir=dir)
    return {
        "rows": found.odds.to_dicts(),
        "deals": found.deals,
        "best": found.best,
        "outs": found.improving,
    }


def _equity(query: QueryParams, dir: Dir, by: Literal["next-card"] | None = None) -> pl.DataFrame:
    players, board, dead = query.getlist("player"), query.get("board"), query.get("dead")
    with progress.collected_remarks():  # The page tells of sampling itself, from StandardError.
        return pokertables.equity(players, board, dead, by=by, game=_game(query), dir=dir)


def next_cards(query: QueryParams, dir: Dir) -> object:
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


def river(query: QueryParams, dir: Dir) -> object:
    """Each player's hand and share, and who takes each part of the pot."""
    shares, board = _equity(query, dir), query.get("board")
    hands = pokertables.score(query.getlist("player"), board=board, game=_game(query), dir=dir)
    halves = {"": "HighEquity", "Low": "LowEquity"} if "LowEquity" in shares else {"": "Equity"}
    pots = [
        {"half": half, "winners": winners}
        for half, column in halves.items()
        if (winners := shares["Player"].filter(shares[column] > 0).to_list())
    ]
    return {"rows": hands.hstack(shares.select("Player", Share="Equity")).to_dicts(), "pots": pots}


# Flops


def hits(query: QueryParams, dir: Dir) -> object:
    """The rows of `hits`. Each has its Classes, with the share of each that bears the label."""
    board, dead = query.get("board"), query.get("dead")
    rows, by_class = pokertables.hits_and_classes(query.get("range", ""), board, dead, dir=dir)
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


def class_equities(query: QueryParams, dir: Dir) -> object:
    """The `range`'s equity `against` another, in all and by class."""
    mine, theirs = query.get("range", ""), query.get("against", "")
    board, dead = query.get("board"), query.get("dead")
    rows = pokertables.equity([mine, theirs], board, dead, by="holding", dir=dir).filter(Player=1)
    classes = rows.join(pokertables.holdings(mine, dir=dir), "Hole").group_by("Class")
    return {
        "equity": rows.select(_MEAN_EQUITY).item(),
        "classes": dict(classes.agg(_MEAN_EQUITY).rows()),
    }


def flop_equities(query: QueryParams, dir: Dir) -> object:
    """The same on each texture, and on the best and the worst flops."""
    ranges = (query.get(key, "") for key in ("range", "against"))
    flops = pokertables.equity_by_real_flop(*ranges, dir=dir)
    flops = flops.with_columns(Share=pl.col("Deals") / pl.sum("Deals"))
    textures = {
        name: flops.group_by(Texture=name)
        .agg(_MEAN_EQUITY, pl.sum("Share"))
        .sort("Texture" if name == "HighRank" else "Share", descending=True)
        .to_dicts()
        for name in _TEXTURES
    }
    ranked = flops.sort("Equity", descending=True, maintain_order=True).select("Flop", "Equity")
    return {
        "equity": flops.select(_MEAN_EQUITY).item(),
        "textures": textures,
        "best": ranked.head(_EXTREME_FLOPS).to_dicts(),
        "worst": ranked.reverse().head(_EXTREME_FLOPS).to_dicts(),
    }


# Starting hands


@cache
def _build_starting_hands(dir: str) -> None:
    """All in one wait, or the first pick would bring another."""
    pokertables.build(["HoleCards", "MatchupClasses", "HoleCardOdds"], dir=dir)


def starting_hands(query: QueryParams, dir: Dir) -> object:
    """Each class's equity against a random hand, or the given class's against each."""
    picked = query.get("class") and choose(query["class"], _CLASSES, "class of hole cards")
    _build_starting_hands(os.fspath(dir or ""))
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


def omaha_hands(query: QueryParams, dir: Dir) -> object:
    """A page of the classes that have a holding in the `range`. Past the end is the last page."""
    _, classes = _omaha_classes(query.get("range", ""), os.fspath(dir or ""))
    ranking = pokertables.scan("OmahaRanking", dir=dir).select("Class", "Equity", "TopShare")
    rows = ranking.collect().with_row_index("Place", 1).join(classes, "Class").sort("Place")
    if not (page := query.get("page", "1")).isdecimal() or len(page) > 9:
        raise PokerError("a page is a whole number, of nine digits at most")
    pages = math.ceil(rows.height / _CLASSES_A_PAGE)
    number = min(max(int(page), 1), pages)
    shown = rows.slice((number - 1) * _CLASSES_A_PAGE, _CLASSES_A_PAGE)
    return {"rows": shown.to_dicts(), "classes": rows.height, "page": number, "pages": pages}


# Draw


def five_card_draw(query: QueryParams, dir: Dir) -> object:
    discards = int(choose(query.get("discards", "3"), "345", "limit on discards"))
    rows = pokertables.draw(query.get("cards", ""), discards, dir=dir)
    names = pokertables.scan("Hands", dir=dir).sort("HandOrder").collect()["Hand"]
    columns = zip(names, rows.columns[-len(names) :], strict=True)
    return {
        "rows": rows.to_dicts(),
        "categories": [{"Hand": name, "column": column} for name, column in columns][::-1],
        "about": pokertables.ABOUT_BEATS,
    }


def _machine(query: QueryParams) -> tuple[str, dict[str, str]]:
    """Only a shipped game's name: a path is never opened."""
    name = choose(query.get("game", ""), pokertables.machines(), "game")
    changes = (change.partition("=") for change in query.getlist("pay"))
    return name, {line: pay for line, _, pay in changes}


def pay_check(query: QueryParams, _dir: Dir) -> object:
    """Refuses a bad pay, and counts nothing."""
    name, pays = _machine(query)
    return pokertables.machines()[name].with_pays(pays).title


def holds(query: QueryParams, dir: Dir) -> object:
    name, pays = _machine(query)
    rows = pokertables.video_poker.hold(name, query.get("cards"), pays, dir=dir)
    return {
        "rows": rows.unique("Hold", maintain_order=True).to_dicts(),  # Either joker is one hold.
        "about": f"Value is the mean pay for each coin bet. {pokertables.TIE_RULE}",
    }


def game_return(query: QueryParams, dir: Dir) -> object:
    name, pays = _machine(query)
    analyze = pokertables.video_poker.analyze
    return {
        "lines": analyze(name, pays, dir=dir).to_dicts(),
        "summary": analyze(name, pays, summary=True, dir=dir).row(0, named=True),
    }


# Frequencies


def frequencies(query: QueryParams, dir: Dir) -> object:
    """`odds` need not wait for the seven-card tables, as HandCounts does, but it takes no wilds."""
    named = {deck.name: deck for deck in _DECKS}
    deck, size = named[choose(query.get("deck", Deck().name), named, "deck")], _hand_size(query)
    if size not in deck.hand_sizes:
        raise PokerError(f"a hand of {size} cards is not supported with {_DECKS[deck].lower()}")
    if deck.has_wilds:
        counts = pokertables.scan("HandCounts", deck=deck, dir=dir).filter(Size=size).collect()
    else:
        counts = pokertables.odds(size=size, deck=deck, dir=dir)
    return counts.select("Hand", "Count", "Probability").to_dicts()


TAKING_RANGES: dict[str, Answer] = {
    "range": holdem_range,
    "omaha-range": omaha_range,
    "omaha-hands": omaha_hands,
    "equity": lambda query, dir: _equity(query, dir).to_dicts(),
    "next-card": next_cards,
    "hits": hits,
    "class-equity": class_equities,
    "flop-equity": flop_equities,
}

ALL: dict[str, Answer] = TAKING_RANGES | {
    "choices": choices,
    "cards": lambda query, _: pokertables.card_names(query.get("text")),
    "odds": chances,
    "showdown": river,
    "starting-hands": starting_hands,
    "draw": five_card_draw,
    "pay": pay_check,
    "hold": holds,
    "return": game_return,
    "frequencies": frequencies,
}
