"""What each route answers: its query in, a public function's rows out."""

from collections.abc import Callable

import polars as pl
from starlette.datastructures import QueryParams

from pokertables.cards.card import NAMES
from pokertables.cards.deck import STANDARD, Deck
from pokertables.database.tables import scan
from pokertables.errors import choose
from pokertables.models import loaded
from pokertables.questions.draw import ABOUT_BEATS, draw
from pokertables.questions.equity import equity
from pokertables.questions.odds import outlook
from pokertables.video_poker import analysis, game_file
from pokertables.warehouse.folder import Dir, Folder

Answer = Callable[[QueryParams, Dir], object]

_DECKS = {
    "52 cards": STANDARD,
    "Short deck": Deck(short_deck=True),
    "Two decks": Deck(2),
    "Six decks": Deck(6),
    "One joker": Deck(jokers=1),
    "Two jokers": Deck(jokers=2),
    "Deuces wild": Deck(wild=2),
}


def _size(query: QueryParams) -> int:
    return int(choose(query.get("size", "7"), ["5", "7"], "hand size"))


def _game(query: QueryParams) -> tuple[str, dict[str, str]]:
    """Only a shipped game's name: a path is never opened."""
    name = choose(query.get("game", ""), game_file.shipped(), "game")
    changes = (change.rpartition("=") for change in query.getlist("pay"))
    return name, {line: pay for line, _, pay in changes}


def _cards(deck: Deck) -> list[dict[str, object]]:
    return [{"name": NAMES[face], "isWild": deck.is_wild(face)} for face in deck.cards]


def choices(_query: QueryParams, _dir: Dir) -> object:
    games = []
    for name in game_file.shipped():
        game = game_file.load(name)
        pays = [{"line": line.name, "pays": float(line.pays)} for line in game.lines]
        games.append({"name": name, "title": game.title, "cards": _cards(game.deck), "pays": pays})
    decks = [
        {"name": deck.name, "title": title, "sizes": deck.hand_sizes}
        for title, deck in _DECKS.items()
    ]
    return {"cards": _cards(STANDARD), "games": games, "decks": decks}


def odds(query: QueryParams, dir: Dir) -> object:
    found = outlook(query.get("cards"), _size(query), query.get("dead"), Folder.find(dir))
    return {
        "rows": found.odds.to_dicts(),
        "deals": found.deals,
        "best": found.best,
        "outs": found.outs,
    }


def equities(query: QueryParams, dir: Dir) -> object:
    return equity(
        query.getlist("player"), query.get("board"), query.get("dead"), dir=dir
    ).to_dicts()


def starting_hands(query: QueryParams, dir: Dir) -> object:
    """In the grid's order: each class against a random hand, or the given class against each."""
    folder = Folder.find(dir)
    grid = loaded.table(folder, "HoleCards").select("Class", "Equity")
    if not query.get("class"):
        return {"rows": grid.to_dicts()}
    picked = choose(query["class"], grid["Class"], "class of hole cards")
    against = (
        loaded.table(folder, "MatchupClasses")
        .filter(Class=picked)
        .select("Equity", Class="OpponentClass")
    )
    return {
        "rows": grid.select("Class").join(against, "Class", maintain_order="left").to_dicts(),
        "picked": grid.filter(Class=picked).row(0, named=True),
        "odds": loaded.table(folder, "HoleCardOdds").filter(Class=picked).to_dicts(),
    }


def five_card_draw(query: QueryParams, dir: Dir) -> object:
    return {"rows": draw(query.get("cards", ""), dir=dir).to_dicts(), "about": ABOUT_BEATS}


def holds(query: QueryParams, dir: Dir) -> object:
    name, pays = _game(query)
    rows = analysis.hold(name, query.get("cards"), pays, dir=dir)
    return {
        "rows": rows.to_dicts(),
        "about": f"Values are for each coin bet. {analysis.TIE_RULE}",
    }


def game_return(query: QueryParams, dir: Dir) -> object:
    name, pays = _game(query)
    return {
        "lines": analysis.analyze(name, pays, dir=dir).to_dicts(),
        "summary": analysis.analyze(name, pays, summary=True, dir=dir).row(0, named=True),
    }


def frequencies(query: QueryParams, dir: Dir) -> object:
    decks = {deck.name: deck for deck in _DECKS.values()}
    deck, size = decks[choose(query.get("deck", STANDARD.name), decks, "deck")], _size(query)
    deck.check_hand_size(size)
    return (
        scan("HandCounts", deck=deck, dir=dir).filter(pl.col("Size") == size).collect().to_dicts()
    )


ALL: dict[str, Answer] = {
    "choices": choices,
    "odds": odds,
    "equity": equities,
    "starting-hands": starting_hands,
    "draw": five_card_draw,
    "hold": holds,
    "return": game_return,
    "frequencies": frequencies,
}
